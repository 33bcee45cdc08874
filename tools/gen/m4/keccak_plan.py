"""A plan is the order of one Keccak round on the Cortex-M4, with its loads and stores.

Words are numbered 2 * lane + half, and columns 2 * x + half.

    a, c    an input word, a column parity       <v, >v  load v, store v
    d       theta's effect on a column           k, p    a round constant, the pointer to it
    b       a word after theta, rho and pi       t       the product in chi
    x       lane 0 before iota                   o       an output word: the next a
    s       a part of a column parity            n       a whole one: the next c

keccak_search.py finds the plan, and keccak.py turns it into code.
"""

from collections import Counter
from pathlib import Path

from tools.gen.common.keccak import PI_SOURCES, ROTATIONS, source_of

Plan = list[str]
Stored = tuple[str, int]  # a value, and whether an odd round stores it
FRAME = 56  # bytes of stack
PLAN_FILE = Path(__file__).parent / "generated/keccak_plan.txt"
WORDS = range(50)
STACK = len(WORDS)  # slots of memory are numbered through the state, and then the stack
NEXT_ROUND = {"a": "o", "c": "n"}  # the name of a value in the round that makes it


def earlier(name: str) -> str:
    return NEXT_ROUND[name[0]] + name[1:]


def _word_before(lane: int, rotation: int, half: int) -> int:
    """The one that becomes this half when the lane turns left."""
    return 2 * lane + source_of(half, rotation)[0]


def operands(step: str) -> tuple[str, str, str]:
    """The target and the two sources of an arithmetic step."""
    if "=" in step:
        target, left, right = step.replace("=", "^").split("^")
        return target, left, right
    kind, word = step[0], int(step[1:])
    lane, half = divmod(word, 2)
    if kind == "d":
        return step, f"c{(word - 2) % 10}", f"c{_word_before((lane + 1) % 5, 1, half)}"
    if kind == "b":
        source = _word_before(PI_SOURCES[lane], ROTATIONS[PI_SOURCES[lane]], half)
        return step, f"d{source % 10}", f"a{source}"
    if kind == "t":
        row = word - word % 10
        return step, f"b{row + (word + 4) % 10}", f"b{row + (word + 2) % 10}"
    if kind == "o" and lane == 0:
        return step, f"x{word}", f"k{word}"
    return step, f"b{word}", f"t{word}"


def lifetimes(plan: Plan) -> dict[Stored, int]:
    """A bit for each step of an even and an odd round during which a value needs its slot."""
    period = 2 * len(plan)
    last_load = {step[1:]: at for at, step in enumerate(plan) if step[0] == "<"}
    last_load |= {earlier(n): at + len(plan) for n, at in last_load.items() if n[0] in NEXT_ROUND}
    spans = {}
    for odd in (0, 1):
        for at, step in enumerate(plan):
            if step[0] == ">" and step != ">p":
                steps = (2 << last_load[step[1:]]) - (1 << at) << odd * len(plan)
                spans[step[1:], odd] = steps % 2**period | steps >> period
    return spans


class Memory:
    """The address of each value that the plan stores.

    Odd rounds put the state's words in their own slots, and the stack's first holds p. Any other
    value takes a slot that is vacant while it lives, or evicts those that have moved the least."""

    def __init__(self, plan: Plan) -> None:
        spans = lifetimes(plan)
        fixed = [spans.pop((f"o{w}", 1), 0) for w in WORDS] + [-1] + [0] * (FRAME // 4 - 1)
        tenants: list[list[Stored]] = [[] for _ in fixed]
        moves: Counter[Stored] = Counter()
        homeless = sorted(spans, key=lambda value: spans[value].bit_count())
        while homeless:
            name, odd = value = homeless.pop()
            moves[value] += 1
            assert moves[value] < 1000, "the frame is too small"
            lowest = STACK if name[0] == "n" and odd else 0  # the first parities find a full state
            rivals = {
                slot: [other for other in tenants[slot] if spans[other] & spans[value]]
                for slot in range(lowest, len(fixed))
                if not fixed[slot] & spans[value]
            }
            slot = min(rivals, key=lambda slot: sum(moves[other] for other in rivals[slot]))
            homeless += rivals[slot]
            tenants[slot] = [other for other in tenants[slot] if other not in rivals[slot]]
            tenants[slot].append(value)
        self._slots = {(f"o{w}", 1): w for w in WORDS} | {("p", 0): STACK, ("p", 1): STACK}
        self._slots |= {value: slot for slot, values in enumerate(tenants) for value in values}

    def address(self, name: str, round_: int) -> str:
        if name[0] in NEXT_ROUND:
            name, round_ = earlier(name), round_ - 1
        slot = self._slots[name, round_ % 2]
        return f"[r0, #{4 * slot}]" if slot < STACK else f"[sp, #{4 * (slot - STACK)}]"


def carried(plan: Plan) -> list[str]:
    """The values that a round finds in registers."""
    defined: set[str] = set()
    found: list[str] = []
    for step in plan:
        if step[0] == "<":
            defined.add(step[1:])
        elif step[0] not in ">k":
            sources = operands(step)[1:]
            found += [s for s in sources if s[0] in NEXT_ROUND and s not in {*defined, *found}]
    return found
