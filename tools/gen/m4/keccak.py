"""Keccak-f[1600] for the Cortex-M4, on bit-interleaved lanes.

Word 2 i of the state holds the even bits of lane i and word 2 i + 1 the odd ones, so that a lane
turns as two words do. No instruction is spent on turning them: each value owes a rotation, which
the barrel shifter pays when the value meets another. The plan orders one round; here it
gets its rotations, memory and registers. The first and last rounds stand apart from the loop,
because between calls all lanes owe the same.
"""

from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from tools.gen.common.keccak import PI_SOURCES, ROTATIONS, ROUND_CONSTANTS, interleaved, source_of
from tools.gen.common.thumb import words
from tools.gen.m4 import asm
from tools.gen.m4.keccak_lanes import OWED_AT_REST, absorb, extract
from tools.gen.m4.keccak_plan import (
    FRAME,
    NEXT_ROUND,
    PLAN_FILE,
    WORDS,
    Memory,
    carried,
    earlier,
    operands,
)

REGISTERS = [f"r{n}" for n in range(1, 13)] + ["lr"]  # r0 points to the state
PLAN = PLAN_FILE.read_text().partition("\n\n")[2].split()
CARRIED = carried(PLAN)


class Op(NamedTuple):
    """An instruction whose text has {0}, {1}, ... for the registers of target and sources."""

    text: str
    target: str = ""
    sources: tuple[str, ...] = ()


def arithmetic(step: str, owed: dict[str, int], anchored: set[str], last: bool) -> Iterator[Op]:
    """One step, where a value is its register turned left by owed[value].

    A result owes what one of its sources does. For the debts to repeat from round to round they
    must all derive from lane 0, which never turns: `anchored` has the values on that path."""
    target, left, right = operands(step)
    kind, word = target[0], int(target[1:])
    lane, half = divmod(word, 2)
    rest = OWED_AT_REST[half]
    debts = {left: owed[left], right: owed[right] + (kind == "d" and half == 0)}
    if kind in "sn":
        swap = right in anchored
        if swap or left in anchored:
            anchored.add(target)
    else:
        swap = lane == 0 if kind == "b" else last and kind == "o" and debts[left] != rest
    if swap:
        left, right = right, left
    shift = (debts[left] - debts[right]) % 32
    text = ("bic" if kind == "t" else "eor") + ".w {0}, {1}, {2}"
    yield Op(text + f", ror #{shift}" * (shift != 0), target, (left, right))
    owed[target] = debts[left]
    if kind == "b":
        owed[target] = (owed[target] + source_of(half, ROTATIONS[PI_SOURCES[lane]])[1]) % 32
        if last and lane % 5 < 3:  # every output of chi can take its alignment from these three
            yield from settle(target, owed, rest)


def settle(name: str, owed: dict[str, int], debt: int) -> Iterator[Op]:
    if shift := (debt - owed[name]) % 32:
        yield Op(f"ror.w {{0}}, {{1}}, #{shift}", name, (name,))
    owed[name] = debt


def constant_halves() -> list[int]:
    return [int(step[1]) for step in PLAN if step[0] == "k"]


def small_constants(round_: int) -> dict[str, int]:
    """Outside the loop, these need no load."""
    halves = {f"k{half}": interleaved(ROUND_CONSTANTS[round_], half) for half in (0, 1)}
    return {name: value for name, value in halves.items() if round_ in (0, 23) and value < 2}


def constants_behind(at: int) -> set[str]:
    """Those that this load of p is for."""
    return {step for step in takewhile("<p".__ne__, PLAN[at + 1 :]) if step[0] == "k"}


def round_constant(step: str, round_: int) -> Iterator[Op]:
    """Rounds 1 and 2 stand for the loop; its last load moves p on, and one sets its flags."""
    offset = 8 * (1 if round_ == 23 else round_) + 4 * constant_halves().index(int(step[1])) - 4
    if offset == 16:
        yield Op("ldr {0}, [{1}, #16]!", step, ("p",))
    else:
        yield Op(f"ldr{'.w' * (offset >= 0)} {{0}}, [{{1}}, #{offset}]", step, ("p",))
    if (round_, step) == (2, "k1"):
        *others, final = [interleaved(constant, 1) for constant in ROUND_CONSTANTS[2::2]]
        assert final not in others
        yield Op(f"cmp.w {{1}}, #{final:#x}", "", (step,))


def one_round(round_: int, owed: dict[str, int], memory: Memory) -> list[Op]:
    """Updates `owed` to what the next round's inputs owe."""
    last = round_ == 23
    anchors = [0] + [lane for lane in range(25) if PI_SOURCES[lane] % 5 == 1 and lane % 5]
    anchored = {f"o{w}" for w in WORDS if w // 2 in anchors}
    small = small_constants(round_)
    ops: list[Op] = []
    for at, step in enumerate(PLAN):
        name = step.lstrip("<>")
        if (last and (name[0] in "sn" or step.startswith("<o"))) or (step == ">p" and round_ != 2):
            continue
        if step in small or (step == "<p" and constants_behind(at) <= small.keys()):
            continue
        if step in ("o0", "o1") and (value := small.get(f"k{step[1]}")) is not None:
            ops.append(Op(f"eor.w {{0}}, {{1}}, #{value}", step, (f"x{step[1]}",)))
            owed[step] = owed[f"x{step[1]}"]
        elif step[0] == "<":
            ops.append(Op(f"ldr.w {{0}}, {memory.address(name, round_)}", name))
        elif step[0] == ">":
            ops.append(Op(f"str.w {{1}}, {memory.address(name, round_)}", "", (name,)))
        elif step[0] == "k":
            ops += round_constant(step, round_)
        else:
            ops += arithmetic(step, owed, anchored, last)
    if last:
        kept = [w for w in WORDS if f">o{w}" not in PLAN]
        ops += [Op(f"str.w {{1}}, [r0, #{4 * w}]", "", (f"o{w}",)) for w in kept]
    owed |= {name: owed[earlier(name)] for name in owed if name[0] in NEXT_ROUND}
    return ops


def first_parities(steady: dict[str, int], memory: Memory) -> list[Op]:
    """Leaves what a round would. Two columns share a run of loads while there are registers for
    that, and each store waits for a run, which hides it."""
    ops: list[Op] = []
    waiting: list[Op] = []
    order = iter(sorted(range(10), key=lambda c: f">n{c}" not in PLAN))
    for count in (2, 2, 2, 1, 1, 1, 1):
        columns = {c: [f"o{w}" for w in WORDS[c::10]] for c in islice(order, count)}
        ops += [Op(f"ldr.w {{0}}, {memory.address(n, -1)}", n) for n in chain(*columns.values())]
        ops += [waiting.pop()] if waiting else []
        for column, names in columns.items():
            parity = f"n{column}"
            for left, right in zip([names[0], *[parity] * 3], names[1:], strict=True):
                ops.append(Op("eor.w {0}, {1}, {2}", parity, (left, right)))
            ops += settle(parity, {parity: OWED_AT_REST[column % 2]}, steady[f"c{column}"])
            if f">{parity}" in PLAN:
                waiting.append(Op(f"str.w {{1}}, {memory.address(parity, -1)}", "", (parity,)))
    again = [step[1:] for step in PLAN if step.startswith("<n")]
    return ops + waiting + [Op(f"ldr.w {{0}}, {memory.address(n, -1)}", n) for n in again]


def allocate(parts: list[list[Op]], loop: range) -> list[str]:
    """Gives registers to consecutive rounds, the same ones at both ends of the parts in `loop`."""
    ops = [op for part in parts for op in part]
    reads: list[list[int]] = []  # for each op, the ops that made its sources
    handed: list[list[int]] = []  # for each part, the ops that made the carried values
    made: dict[str, int] = {}
    for part in parts:
        for op in part:
            reads.append([made[source] for source in op.sources])
            made[op.target] = len(reads) - 1
        handed.append([made[earlier(name)] for name in CARRIED])
        made |= {name: made[earlier(name)] for name in CARRIED}
    last_read = {maker: at for at, makers in enumerate(reads) for maker in makers}

    free = list(REGISTERS)
    register: dict[int, str] = {}
    spare: dict[int, list[str]] = {}
    for at, op in enumerate(ops):
        free += [register[maker] for maker in sorted({*reads[at]}) if last_read[maker] == at]
        if op.target:
            register[at] = free.pop(0)
            spare[at] = list(free)

    def cycles(choice: dict[int, str]) -> int:
        """Counts the cycles of the permutation that one pass of the loop applies."""
        ends = [[choice[maker] for maker in handed[p]] for p in (loop.start - 1, loop.stop - 1)]
        moves = dict(zip(*ends, strict=True))
        count = 0
        while moves:
            first, at = moves.popitem()
            while at in moves:
                at = moves.pop(at)
            count += at == first
        return count

    # Two registers that are free at once may trade their futures, which can split a cycle.
    for at in (at for at in spare if max(handed[loop.start - 1]) < at):
        for n in range(len(spare[at])):
            if cycles(register) < len(CARRIED):
                trade = {register[at]: spare[at][n], spare[at][n]: register[at]}
                trial = {k: trade.get(r, r) if k >= at else r for k, r in register.items()}
                if cycles(trial) > cycles(register):
                    register = trial
                    spare |= {k: [trade.get(r, r) for r in v] for k, v in spare.items() if k >= at}
    assert cycles(register) == len(CARRIED)
    return [
        op.text.format(register.get(at), *(register[maker] for maker in reads[at]))
        for at, op in enumerate(ops)
    ]


def permute() -> str:
    memory = Memory(PLAN)
    at_rest = {f"a{w}": OWED_AT_REST[w % 2] for w in WORDS}
    steady = at_rest | {f"c{c}": 0 for c in range(10)} | {"k0": 0, "k1": 0}
    for _ in range(3):
        one_round(0, steady, memory)
    owed = steady | at_rest
    parts = [first_parities(steady, memory)]
    for round_ in (0, 1, 2, 23):
        assert round_ == 0 or owed == steady
        parts.append(one_round(round_, owed, memory))
    assert all(owed[name] == debt for name, debt in at_rest.items())
    lines = iter(allocate(parts, loop=range(2, 4)))
    parities, first, odd, even, final = ([next(lines) for _ in part] for part in parts)
    body = ["push.w {r4-r11, lr}", "adr.w r1, .Lconstants + 4"]
    body += [f"str r1, [sp, #-{FRAME}]!", *parities, *first]
    body += ["1:", *odd, *even, "bne.w 1b", *final]
    body += [f"add.w sp, sp, #{FRAME}", "pop.w {r4-r11, pc}"]
    constants = [interleaved(c, half) for c in ROUND_CONSTANTS for half in constant_halves()]
    comment = "Every instruction is wide and aligned, as pipelined loads need."
    table = [".Lconstants:", *words(constants)]
    return asm.function("saber_m4_keccak_permute", comment, body, table)


def generate() -> dict[str, str]:
    summary = "Keccak-f[1600] for the Cortex-M4, bit-interleaved."
    text = asm.source(__name__, summary, permute(), absorb(), extract())
    return {"src/arch/armv7em/generated/keccak.S": text}
