"""Keccak-f[1600] for the Cortex-M0: three permutations of one round, and the interleaving.

The plain permutation runs two rounds a loop, between two copies of the state on the stack. The
unrolled one runs four, and has a first and a last round that reach the caller's state themselves.
The compact one runs one, mostly within the caller's state: half the code and a third of the stack.
"""

from collections.abc import Callable
from pathlib import Path

from tools.gen.common.keccak import ROUND_CONSTANTS, interleaved
from tools.gen.common.thumb import listed, words
from tools.gen.m0.asm import DIRECTORY, HIGH, RETURN, SAVE, Code, source, swap
from tools.gen.m0.keccak_round import (
    CHI_INPUTS,
    EVEN,
    ODD,
    ROW,
    Layout,
    Plan,
    Rounds,
    Word,
    inputs_of,
)

STATE_BYTES = 200
REACH = 124  # of a load or store from a low register
PLANS_FILE = Path(__file__).parent / "generated/keccak_plans.txt"  # from keccak_search.py


def _constants(stop: int = len(ROUND_CONSTANTS)) -> Code:
    """From label 8, with label 9 at those of round `stop`."""
    halves = [interleaved(constant, half) for constant in ROUND_CONSTANTS for half in (EVEN, ODD)]
    return [".balign 4", "8:", *words(halves[: 2 * stop]), "9:", *words(halves[2 * stop :])]


def _step(slot: int, rounds: int) -> Code:
    """To the next round constants, and on to label 2 if they are at label 9."""
    code = [f"ldr r5, [sp, #{slot}]", f"adds r5, #{8 * rounds}", f"str r5, [sp, #{slot}]"]
    return [*code, "adr r6, 9f", "cmp r5, r6", "beq 2f"]


def _repeat(slot: int, rounds: int) -> Code:
    return [*_step(slot, rounds), "b 1b", "2:"]


def _ascending(plan: Plan, copy: int) -> Layout:
    """As STM leaves it. The copies of the state are counted from the frame's base."""
    return lambda row: STATE_BYTES * copy + 20 * plan.rows.index(row)


def _descending(plan: Plan, copy: int) -> Layout:
    """As PUSH leaves it."""
    return lambda row: STATE_BYTES * (copy + 1) - 20 - 20 * plan.rows.index(row)


def two_rounds(plan: Plan) -> Code:
    """The frame: the lower state, the upper state, theta's slots, the constants' address."""
    rounds = Rounds(plan, 2 * STATE_BYTES, depth=STATE_BYTES)
    rounds.pushed(_ascending(plan, 1), 0)
    rounds.stored(_descending(plan, 0), 1, STATE_BYTES)
    return rounds.code


def _plain_permutation(plan: Plan) -> Code:
    slots = [plan.offset(lane, half) for lane in range(25) for half in (EVEN, ODD)]
    copy_in, copy_out = [], []
    for start in range(0, 50, 7):
        group = list(enumerate(slots[start : start + 7]))
        registers = listed(*(f"r{i}" for i, _ in group))
        copy_in += [f"ldm r7!, {registers}", *(f"str r{i}, [sp, #{at}]" for i, at in group)]
        copy_out += [*(f"ldr r{i}, [sp, #{at}]" for i, at in group), f"stm r7!, {registers}"]
    code = [*SAVE, "movs r7, r0", "bl 7f", "push {r6, r7}", f"sub sp, #{STATE_BYTES + 16}"]
    code += [*copy_in, f"add r7, sp, #{STATE_BYTES - 20}", f"ldm r7!, {ROW}"]
    code += ["1:", *two_rounds(plan), *_repeat(STATE_BYTES + 16, 2)]
    code += [f"ldr r7, [sp, #{STATE_BYTES + 20}]", *copy_out, f"add sp, #{STATE_BYTES + 24}"]
    return [*code, *RETURN, "7:", "adr r6, 8f", "bx lr", *_constants()]


class _CallersState:
    """Reaches its words through r7, which moves as seldom as it can."""

    def __init__(self, rounds: Rounds) -> None:
        self.rounds, self.at = rounds, 0

    def point(self) -> None:
        self.rounds.code += [f"ldr r7, {self.rounds.stack(self.rounds.spills + 20)}"]
        self.at = 0

    def move(self, instruction: str, registers: dict[str, Word]) -> None:
        places = {r: 8 * lane + 4 * half for r, (lane, half) in registers.items()}
        for register in sorted(places, key=lambda r: not 0 <= places[r] - self.at <= REACH):
            if not 0 <= places[register] - self.at <= REACH:
                far = STATE_BYTES - 4 - REACH
                self.rounds.code += [f"{'subs' if self.at else 'adds'} r7, #{far}"]
                self.at = far - self.at
            self.rounds.code += [f"{instruction} {register}, [r7, #{places[register] - self.at}]"]


def _first_round(rounds: Rounds, constant: int) -> None:
    """From the caller's state, at r7, to below sp."""
    state = _CallersState(rounds)
    for half in (ODD, EVEN):
        lanes = range(25) if half == ODD else range(24, -1, -1)
        for step, lane in enumerate(lanes):
            state.move("ldr", {f"r{lane % 5}" if step < 5 else "r5": (lane, half)})
            rounds.code += [f"eors r{lane % 5}, r5"] * (step >= 5)
        rounds.code += [f"mov {HIGH[x]}, r{x}" for x in range(5) if half == ODD]
    rounds.theta()
    state.point()
    cache: dict[str, Word | int] = {"r6": 31}
    for index, row in enumerate(rounds.plan.rows):
        inputs = zip(CHI_INPUTS, inputs_of(row), strict=True)
        state.move("ldr", {register: (lane, half) for register, (lane, half, _) in inputs})
        rounds.half_row(index, cache, constant)
        rounds.push()


def _last_round(plan: Plan, spills: int) -> Code:
    """From the lowest copy to the caller's state. It frees the frame."""
    rounds, layout = Rounds(plan, spills), _descending(plan, 0)
    state = _CallersState(rounds)
    rounds.parities(layout)
    rounds.theta()
    state.point()
    cache: dict[str, Word | int] = {"r6": 31}
    for index, (y, half) in enumerate(plan.rows):
        rounds.gather((y, half), layout)
        rounds.half_row(index, cache, 0)
        state.move("str", {f"r{x}": (5 * y + x, half) for x in range(5)})
    rounds.release(spills + 24)
    return rounds.code


def _unrolled_permutation(plan: Plan) -> Code:
    """Four copies of the state, so that three rounds in four push. The loop is left halfway
    through its sixth turn. The constants' address steps there, and so starts one round early."""
    rounds = Rounds(plan, 4 * STATE_BYTES, depth=3 * STATE_BYTES)
    rounds.code += [*SAVE, "movs r7, r0", "bl 7f", "push {r6, r7}", f"sub sp, #{STATE_BYTES + 16}"]
    _first_round(rounds, 1)
    rounds.code += ["1:"]
    rounds.pushed(_descending(plan, 2), 2)
    rounds.pushed(_descending(plan, 1), 3)
    rounds.code += [*_step(rounds.spills + 16, 4), "b 3f"]
    rounds.code += ["7:", "adr r6, 8f", "subs r6, #8", "bx lr", *_constants(23)]
    rounds.code += ["2:", *_last_round(plan, rounds.spills), *RETURN, "3:"]
    rounds.stored(_descending(plan, 0), 0, 3 * STATE_BYTES)
    rounds.pushed(_ascending(plan, 3), 1)
    return [*rounds.code, "bl 1b"]  # too far for a plain branch


def _shuffle(moves: dict[int, int]) -> Code:
    """Moves words within each of the five rows of the state at r7, and leaves r7 as it was."""
    code = ["movs r2, #5", "3:"]
    while moves := {old: new for old, new in moves.items() if old != new}:
        at, this, other = min(moves), "r0", "r1"
        code += [f"ldr {this}, [r7, #{4 * at}]"]
        while at in moves:
            at = moves.pop(at)
            code += [f"ldr {other}, [r7, #{4 * at}]"] * (at in moves)
            code += [f"str {this}, [r7, #{4 * at}]"]
            this, other = other, this
    return [*code, "adds r7, #40", "subs r2, #1", "bne 3b", f"subs r7, #{STATE_BYTES}"]


def compact_round(plan: Plan) -> Code:
    """Overwrites the state at r7. The words that would be overwritten before their turn, or that a
    load cannot reach, are dealt out to where POP will find them while the parities are taken."""
    near: list[dict[str, int]] = []
    popped: list[Word] = []
    for index, row in enumerate(plan.rows):
        near.append({})
        for register, (lane, half, _) in sorted(zip(CHI_INPUTS, inputs_of(row), strict=True)):
            if 0 <= (ahead := plan.offset(lane, half) - 20 * index) <= REACH:
                near[-1][register] = ahead
            else:
                popped.append((lane, half))

    body = Rounds(plan, 4 * len(popped), code=[f"sub sp, #{4 * len(popped)}"])
    for half in (ODD, EVEN):
        for y in range(5):
            body.code += ["adds r7, #20"] * (half == ODD or y > 0)
            for columns in [range(5)] if y == 0 else [range(2), range(2, 4), range(4, 5)]:
                registers = [f"r{x if y == 0 else 5 + x % 2}" for x in columns]
                body.code += [f"ldm r7!, {listed(*registers)}"]
                for x, register in zip(columns, registers, strict=True):
                    if (word := (x + 5 * y, half)) in popped:
                        body.code += [f"str {register}, [sp, #{4 * popped.index(word)}]"]
                    body.code += [f"eors r{x}, {register}"] * (y > 0)
        if half == ODD:
            body.code += [*(f"mov {HIGH[x]}, r{x}" for x in range(5)), f"subs r7, #{STATE_BYTES}"]
    body.theta()
    body.code += [f"ldr r7, {body.stack(body.spills + 20)}"]
    cache: dict[str, Word | int] = {"r6": 31}
    for index, offsets in enumerate(near):
        if others := sorted({*CHI_INPUTS} - {*offsets}):
            body.code += [f"pop {listed(*others)}"]
            body.depth += 4 * len(others)
        body.code += [f"ldr {register}, [r7, #{at}]" for register, at in offsets.items()]
        body.half_row(index, cache, 0)
        body.code += [f"stm r7!, {ROW}"]
    return [*body.code, f"subs r7, #{STATE_BYTES}"]


def _compact_permutation(plan: Plan) -> Code:
    apart = {2 * x + half: 5 * half + x for x in range(5) for half in (EVEN, ODD)}
    code = [*SAVE, "movs r7, r0", "bl 7f", "push {r6, r7}", "sub sp, #16", *_shuffle(apart)]
    code += ["1:", *compact_round(plan), *_repeat(16, 1)]
    code += [*_shuffle({new: old for old, new in apart.items()}), "add sp, #24"]
    return [*code, *RETURN, "7:", "adr r6, 8f", "bx lr", *_constants()]


# Interleaving. r0 and r1 are the arguments, r2 and r3 hold a lane, and r5 to r7 hold masks.


# These take r2 from the low word to the even bytes, and from there to the even bits.
BYTE_SWAP = ["rev16 r2, r2", "eors r3, r2", "mov r4, r8", "ands r4, r3", "eors r2, r4"]
BYTE_SWAPS = [swap(16, "uxth r4, r4"), [*BYTE_SWAP, "eors r3, r2", "rev16 r2, r2"]]
BIT_SWAPS = [swap(4, "ands r4, r7"), swap(2, "ands r4, r6"), swap(1, "ands r4, r5")]


def _joined(swaps: list[Code]) -> Code:
    return [line for swap in swaps for line in swap]


def _absorb(aligned: bool) -> Code:
    load = ["ldm r1!, {r2, r3}", *_joined(BYTE_SWAPS)]
    if not aligned:
        load = ["ldrb r2, [r1]", "ldrb r3, [r1, #1]"]
        for i in range(2, 8):
            load += [f"ldrb r4, [r1, #{i}]", f"lsls r4, r4, #{i // 2 * 8}"]
            load += [f"orrs r{2 + i % 2}, r4"]
        load += ["adds r1, #8"]
    merge = ["ldr r4, [r0]", "eors r2, r4", "ldr r4, [r0, #4]", "eors r3, r4", "stm r0!, {r2, r3}"]
    return [*load, *_joined(BIT_SWAPS), *merge]


def _extract(aligned: bool) -> Code:
    store = [*_joined(BYTE_SWAPS[::-1]), "stm r0!, {r2, r3}"]
    if not aligned:
        store = []
        for i in range(8):
            store += [f"lsrs r{2 + i % 2}, r{2 + i % 2}, #8"] * (i > 1)
            store += [f"strb r{2 + i % 2}, [r0, #{i}]"]
        store += ["adds r0, #8"]
    return ["ldm r1!, {r2, r3}", *_joined(BIT_SWAPS[::-1]), *store]


def _each_lane(
    lane: Callable[[bool], Code], byte_pointer: str | None, paired: bool = False
) -> Code:
    """The loop over r2 lanes. With a `byte_pointer` to test, aligned bytes move as words, and
    if `paired`, two lanes a turn."""

    def loop(aligned: bool) -> Code:
        code = ["1:", *lane(aligned)]
        if aligned and paired:  # an odd count starts halfway
            code = ["mov r2, r12", "subs r2, r0", "lsrs r2, #4", "bcs 3f", *code, "3:", *lane(True)]
        return [*code, "cmp r0, r12", "bne 1b"]

    code = ["push {r4-r7, lr}", "lsls r2, r2, #3", "adds r2, r0", "mov r12, r2"]
    code += ["ldr r5, =0x55555555", "ldr r6, =0x33333333", "ldr r7, =0x0f0f0f0f"]
    if byte_pointer:
        code += [f"lsls r2, {byte_pointer}, #30", "bne 2f", "mov r2, r8", "push {r2}"]
        code += ["ldr r2, =0x00ff00ff", "mov r8, r2", *loop(True)]
        code += ["pop {r2}", "mov r8, r2", "pop {r4-r7, pc}", "2:"]
    return [*code, *loop(False), "pop {r4-r7, pc}"]


def generate() -> dict[str, str]:
    lines = (line.split(":") for line in PLANS_FILE.read_text().splitlines() if line[0] != "#")
    plans = {name: Plan.parse(text) for name, text in lines}
    functions = {
        "permute": _plain_permutation(plans["fast"]),
        "absorb": _each_lane(_absorb, "r1"),
        "extract": _each_lane(_extract, "r0"),
        "unrolled_permute": _unrolled_permutation(plans["fast"]),
        "unrolled_absorb": _each_lane(_absorb, "r1", paired=True),
        "unrolled_extract": _each_lane(_extract, "r0", paired=True),
        "compact_permute": _compact_permutation(plans["compact"]),
        "compact_absorb": _each_lane(_absorb, None),
        "compact_extract": _each_lane(_extract, None),
    }
    summary = "Keccak-f[1600] on bit-interleaved lanes, for ARMv6-M."
    return {f"{DIRECTORY}/keccak.S": source(__name__, summary, "keccak_", functions)}
