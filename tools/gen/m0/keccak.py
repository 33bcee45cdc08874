"""Keccak-f[1600] for the Cortex-M0, on bit-interleaved lanes.

A lane is two words, its even bits and its odd bits, so that a rotation is two RORs. A round is
ten half rows. Each takes five words through theta, rho and chi in six registers, and leaves with
one STM or PUSH. The ten words that theta adds stay in the six high registers and four stack slots.

The fast permutation runs two rounds a loop, between two copies of the state on the stack. The
compact one runs one, mostly within the caller's state: half the code and a third of the stack.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tools.gen.common.keccak import PI_SOURCES, ROTATIONS, ROUND_CONSTANTS, interleaved
from tools.gen.common.thumb import listed, words
from tools.gen.m0.asm import DIRECTORY, HIGH, RETURN, SAVE, Code, function, source, swap

EVEN, ODD = 0, 1
STATE_BYTES = 200
Word = tuple[int, int]  # a lane, row or column, and its half

CHI_INPUTS = ["r3", "r5", "r0", "r1", "r2"]
TEMPORARY = "r4"
ROW = "{r0-r4}"  # chi's outputs, in order
# One copy is enough, since b[i + 2] & ~b[i + 1] is unchanged if output i + 1 stands for b[i + 1].
CHI = ["movs r4, r5", "bics r4, r3", "eors r4, r2", "bics r2, r1", "eors r2, r0", "bics r0, r5"]
CHI += ["eors r0, r3", "bics r3, r4", "eors r3, r1", "bics r1, r2", "eors r1, r5"]


class Plan(NamedTuple):
    """The order of the half rows, which ends on an odd one, and theta's words on the stack."""

    rows: list[Word]
    spilled: list[Word]

    def offset(self, lane: int, half: int) -> int:
        """Where a word lies once the half rows have been stored in order."""
        return 20 * self.rows.index((lane // 5, half)) + 4 * (lane % 5)


def _plan(rows: str, spilled: str) -> Plan:
    return Plan(*([(int(w[1]), "eo".index(w[0])) for w in s.split()] for s in (rows, spilled)))


# Any plan gives the same result; these came from a search for the fewest cycles.
FAST = _plan("o1 e4 e3 e0 e1 e2 o3 o4 o0 o2", "e1 o1 e4 o4")
COMPACT = _plan("e0 o0 e1 o1 e2 o2 e3 o3 e4 o4", "e0 e1 e2 e3")


def _inputs(row: Word) -> list[tuple[int, int, int]]:
    """For each input of a half row: its lane, its half, and how far it turns right."""
    y, half = row
    lanes = PI_SOURCES[5 * y : 5 * y + 5]
    return [(n, half ^ ROTATIONS[n] % 2, -((ROTATIONS[n] + 1 - half) // 2) % 32) for n in lanes]


def _operands(row: Word) -> list[tuple[str, str, Word | int]]:
    """Theta and rho: an instruction, its target, and a word of theta or a distance."""
    inputs = list(zip(CHI_INPUTS, _inputs(row), strict=True))
    theta = [("eors", target, (lane % 5, half)) for target, (lane, half, _) in inputs]
    return [*theta, *(("rors", target, turn) for target, (_, _, turn) in inputs if turn)]


@dataclass
class Round:
    """The code of one round. Stack offsets count from the frame's base, `depth` below sp."""

    plan: Plan
    spills: int  # the offset of theta's four slots, which the round constants' address follows
    depth: int = 0
    code: Code = field(default_factory=list)
    high: dict[Word, str] = field(default_factory=dict)

    def stack(self, offset: int) -> str:
        return f"[sp, #{offset - self.depth}]"

    def spill(self, word: Word) -> str:
        return self.stack(self.spills + 4 * self.plan.spilled.index(word))

    def parities(self, offset: Callable[[Word], int]) -> None:
        """With the last half row in r0-r4: the odd parities to r8-r12, the even ones to r0-r4."""
        odd = sorted(offset(row) for row in self.plan.rows[:-1] if row[1] == ODD)
        first, *even = sorted(offset(row) for row in self.plan.rows if row[1] == EVEN)
        self._accumulate(odd, None)
        self.code += [f"mov {HIGH[x]}, r{x}" for x in range(5)]
        self.code += [f"add r7, sp, #{first - self.depth}", f"ldm r7!, {ROW}"]
        self._accumulate(even, first + 20)

    def _accumulate(self, rows: list[int], pointer: int | None) -> None:
        left = [(row + 4 * x, f"r{x}") for row in rows for x in range(5)]
        while left:
            at = left[0][0]
            run = sum(offset == at + 4 * i for i, (offset, _) in enumerate(left))
            count = run if run <= 3 else 2  # the last load of a run may overwrite the pointer
            self.code += [f"add r7, sp, #{at - self.depth}"] * (pointer != at)
            loaded = ["r5", "r6", "r7"][:count]
            self.code += [f"ldm r7{'!' * (count < 3)}, {listed(*loaded)}"]
            self.code += [f"eors {left.pop(0)[1]}, {register}" for register in loaded]
            pointer = at + 4 * count if count < 3 else None

    def theta(self) -> None:
        """Turns the parities into the ten words that theta adds, and puts those away."""
        self.code += ["movs r6, #31", "movs r7, r2"]
        for x in range(5):
            ahead, behind = f"r{(x + 2) % 5}", f"r{(x + 3) % 5}" if x < 4 else "r7"
            self.code += [f"mov r5, {HIGH[x]}", f"eors {ahead}, r5", "rors r5, r6"]
            self.code += [f"eors r5, {behind}"]
            self._put_away(((x - 1) % 5, EVEN), "r5")
        for x in range(5):
            self._put_away((x, ODD), f"r{(x + 1) % 5}")

    def _put_away(self, word: Word, register: str) -> None:
        if word in self.plan.spilled:
            self.code += [f"str {register}, {self.spill(word)}"]
        else:
            self.high[word] = HIGH[len(self.high)]
            self.code += [f"mov {self.high[word]}, {register}"]

    def _fetch(self, register: str, value: Word | int) -> str:
        if isinstance(value, int):
            return f"movs {register}, #{value}"
        if value in self.high:
            return f"mov {register}, {self.high[value]}"
        return f"ldr {register}, {self.spill(value)}"

    def half_row(self, index: int, cache: dict[str, Word | int], constant: int) -> None:
        """Theta, rho, chi and iota. The `cache` registers keep the operands needed soonest."""
        later = [[value for *_, value in _operands(row)] for row in self.plan.rows[index + 1 :]]
        left = _operands(self.plan.rows[index])

        def urgency(value: Word | int) -> tuple[int, bool]:
            wait = next((i for i, values in enumerate(later) if value in values), len(later) + 1)
            return -wait, value in self.plan.spilled

        held = cache | {TEMPORARY: 0}
        while left:
            ready = [op for op in left if op[0] == "eors" or sum(op[1] == o[1] for o in left) == 1]
            wanted = [value for *_, value in left]
            blocked = {op[1] for op in left if op[2] in held.values()}
            op = min(
                ready,
                key=lambda op: (op[2] not in held.values(), op[1] not in blocked, urgency(op[2])),
            )
            left.remove(op)
            name, target, value = op
            if value not in held.values():
                idle = [r for r in cache if held[r] not in wanted]
                victim = min(idle, key=lambda r: urgency(held[r]), default=TEMPORARY)
                victim = victim if urgency(held[victim]) < urgency(value) else TEMPORARY
                held[victim] = value
                self.code += [self._fetch(victim, value)]
            self.code += [f"{name} {target}, {next(r for r in held if held[r] == value)}"]
        cache |= {register: held[register] for register in cache}
        self.code += CHI
        y, half = self.plan.rows[index]
        if y == 0:
            self.code += [f"ldr r5, {self.stack(self.spills + 16)}"]
            self.code += [f"ldr r5, [r5, #{8 * constant + 4 * half}]", "eors r0, r5"]

    def gather(self, row: Word, offset: Callable[[Word], int]) -> None:
        for register, (lane, half, _) in zip(CHI_INPUTS, _inputs(row), strict=True):
            self.code += [f"ldr {register}, {self.stack(offset((lane // 5, half)) + lane % 5 * 4)}"]


def _constants() -> Code:
    halves = (interleaved(constant, half) for constant in ROUND_CONSTANTS for half in (EVEN, ODD))
    return [".balign 4", "8:", *words(halves), "9:"]


def _repeat(slot: int, rounds: int) -> Code:
    """Steps to the next round constants, and returns to label 1 while there are any."""
    step = [f"ldr r5, [sp, #{slot}]", f"adds r5, #{8 * rounds}", f"str r5, [sp, #{slot}]"]
    return [*step, "adr r6, 9f", "cmp r5, r6", "beq 2f", "b 1b", "2:"]


def _fast_loop(plan: Plan) -> Code:
    """The frame: the lower state, the upper state, theta's slots, the constants' address."""

    def upper(row: Word) -> int:
        return STATE_BYTES + 20 * plan.rows.index(row)

    def lower(row: Word) -> int:
        return STATE_BYTES - 20 - 20 * plan.rows.index(row)

    down = Round(plan, 2 * STATE_BYTES, depth=STATE_BYTES)
    down.parities(upper)
    down.theta()
    cache: dict[str, Word | int] = {"r6": 31, "r7": 0}
    for index, row in enumerate(plan.rows):
        down.gather(row, upper)
        down.half_row(index, cache, 0)
        down.code += [f"push {ROW}"]  # needs no pointer, which frees r7
        down.depth -= 20

    up = Round(plan, 2 * STATE_BYTES)
    up.parities(lower)
    up.theta()
    up.code += [f"add r7, sp, #{STATE_BYTES}"]
    cache = {"r6": 31}
    for index, row in enumerate(plan.rows):
        up.gather(row, lower)
        up.half_row(index, cache, 1)
        up.code += [f"stm r7!, {ROW}"]
    return ["1:", *down.code, *up.code, f"add sp, #{STATE_BYTES}", *_repeat(STATE_BYTES + 16, 2)]


def _fast_permutation() -> Code:
    slots = [FAST.offset(lane, half) for lane in range(25) for half in (EVEN, ODD)]
    copy_in, copy_out = [], []
    for start in range(0, 50, 7):
        group = list(enumerate(slots[start : start + 7]))
        registers = listed(*(f"r{i}" for i, _ in group))
        copy_in += [f"ldm r7!, {registers}", *(f"str r{i}, [sp, #{at}]" for i, at in group)]
        copy_out += [*(f"ldr r{i}, [sp, #{at}]" for i, at in group), f"stm r7!, {registers}"]
    code = [*SAVE, "movs r7, r0", "bl 7f", "push {r6, r7}", f"sub sp, #{STATE_BYTES + 16}"]
    code += [*copy_in, f"add r7, sp, #{STATE_BYTES - 20}", f"ldm r7!, {ROW}", *_fast_loop(FAST)]
    code += [f"ldr r7, [sp, #{STATE_BYTES + 20}]", *copy_out, f"add sp, #{STATE_BYTES + 24}"]
    return [*code, *RETURN, "7:", "adr r6, 8f", "bx lr", *_constants()]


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


def _compact_round(plan: Plan) -> Code:
    """Overwrites the state at r7. The words that would be overwritten before their turn, or that a
    load cannot reach, are dealt out to where POP will find them while the parities are taken."""
    near: list[dict[str, int]] = []
    popped: list[Word] = []
    for index, row in enumerate(plan.rows):
        near.append({})
        for register, (lane, half, _) in sorted(zip(CHI_INPUTS, _inputs(row), strict=True)):
            if 0 <= (ahead := plan.offset(lane, half) - 20 * index) <= 124:
                near[-1][register] = ahead
            else:
                popped.append((lane, half))

    body = Round(plan, 4 * len(popped), code=[f"sub sp, #{4 * len(popped)}"])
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


def _compact_permutation() -> Code:
    apart = {2 * x + half: 5 * half + x for x in range(5) for half in (EVEN, ODD)}
    code = [*SAVE, "movs r7, r0", "bl 7f", "push {r6, r7}", "sub sp, #16", *_shuffle(apart)]
    code += ["1:", *_compact_round(COMPACT), *_repeat(16, 1)]
    code += [*_shuffle({new: old for old, new in apart.items()}), "add sp, #24"]
    return [*code, *RETURN, "7:", "adr r6, 8f", "bx lr", *_constants()]


# Interleaving. r0 and r1 are the arguments, r2 and r3 hold a lane, and r5 to r7 hold masks.


# These take r2 from the low word to the even bytes, and from there to the even bits.
BYTE_SWAPS = [swap(16, "uxth r4, r4"), ["mov r7, r8", *swap(8, "ands r4, r7"), "mov r7, lr"]]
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


def _each_lane(lane: Callable[[bool], Code], byte_pointer: str | None) -> Code:
    """The loop over r2 lanes. With a `byte_pointer` to test, aligned bytes move as words."""

    def loop(aligned: bool) -> Code:
        return ["1:", *lane(aligned), "cmp r0, r12", "bne 1b"]

    code = ["push {r4-r7, lr}", "lsls r2, r2, #3", "adds r2, r0", "mov r12, r2"]
    code += ["ldr r5, =0x55555555", "ldr r6, =0x33333333", "ldr r7, =0x0f0f0f0f"]
    if byte_pointer:
        code += [f"lsls r2, {byte_pointer}, #30", "bne 2f", "mov r2, r8", "push {r2}"]
        code += ["ldr r2, =0x00ff00ff", "mov r8, r2", "mov lr, r7", *loop(True)]
        code += ["pop {r2}", "mov r8, r2", "pop {r4-r7, pc}", "2:"]
    return [*code, *loop(False), "pop {r4-r7, pc}"]


def generate() -> dict[str, str]:
    functions = {
        "permute": _fast_permutation(),
        "absorb": _each_lane(_absorb, "r1"),
        "extract": _each_lane(_extract, "r0"),
        "compact_permute": _compact_permutation(),
        "compact_absorb": _each_lane(_absorb, None),
        "compact_extract": _each_lane(_extract, None),
    }
    code = _joined([function(f"saber_m0_keccak_{name}", body) for name, body in functions.items()])
    summary = "Keccak-f[1600] on bit-interleaved lanes, for ARMv6-M."
    return {f"{DIRECTORY}/keccak.S": source(__name__, summary, code)}
