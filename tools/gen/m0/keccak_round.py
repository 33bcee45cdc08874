"""A round of Keccak-f[1600] for the Cortex-M0, on bit-interleaved lanes.

A lane is two words, its even bits and its odd bits, so that a rotation is two RORs. A round is
ten half rows. Each takes five words through theta, rho and chi in six registers, and leaves with
one STM or PUSH. The ten words that theta adds stay in the six high registers and four stack slots.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tools.gen.common.keccak import rho_and_pi
from tools.gen.common.thumb import listed
from tools.gen.m0.asm import HIGH, Code

EVEN, ODD = 0, 1
Word = tuple[int, int]  # a lane, row or column, and its half
Layout = Callable[[Word], int]  # where each half row lies in the frame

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

    def __str__(self) -> str:
        return " | ".join(" ".join(f"{'eo'[half]}{n}" for n, half in words) for words in self)

    @classmethod
    def parse(cls, text: str) -> "Plan":
        parts = (part.split() for part in text.split("|"))
        return cls(*([(int(w[1]), "eo".index(w[0])) for w in part] for part in parts))


def inputs_of(row: Word) -> list[tuple[int, int, int]]:
    """For each input of a half row: its lane, its half, and how far it turns right."""
    return [(lane, half, -turn % 32) for lane, half, turn in rho_and_pi(*row)]


def _operands(row: Word) -> list[tuple[str, str, Word | int]]:
    """Theta and rho: an instruction, its target, and a word of theta or a distance."""
    inputs = list(zip(CHI_INPUTS, inputs_of(row), strict=True))
    theta = [("eors", target, (lane % 5, half)) for target, (lane, half, _) in inputs]
    return [*theta, *(("rors", target, turn) for target, (_, _, turn) in inputs if turn)]


@dataclass
class Rounds:
    """Code for successive rounds. Stack offsets count from the frame's base, `depth` below sp."""

    plan: Plan
    spills: int  # the offset of theta's four slots, which the round constants' address follows
    depth: int = 0
    code: Code = field(default_factory=list)
    high: dict[Word, str] = field(default_factory=dict)

    def stack(self, offset: int) -> str:
        return f"[sp, #{offset - self.depth}]"

    def spill(self, word: Word) -> str:
        return self.stack(self.spills + 4 * self.plan.spilled.index(word))

    def parities(self, offset: Layout) -> None:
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
        self.high = {}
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

    def gather(self, row: Word, offset: Layout) -> None:
        for register, (lane, half, _) in zip(CHI_INPUTS, inputs_of(row), strict=True):
            self.code += [f"ldr {register}, {self.stack(offset((lane // 5, half)) + lane % 5 * 4)}"]

    def pushed(self, offset: Layout, constant: int) -> None:
        """A whole round, to below sp. That needs no pointer, which frees r7."""
        self.parities(offset)
        self.theta()
        cache: dict[str, Word | int] = {"r6": 31, "r7": 0}
        for index, row in enumerate(self.plan.rows):
            self.gather(row, offset)
            self.half_row(index, cache, constant)
            self.push()

    def push(self) -> None:
        self.code += [f"push {ROW}"]
        self.depth -= 20

    def stored(self, offset: Layout, constant: int, top: int) -> None:
        """A whole round, back up to `top`, where sp follows."""
        self.parities(offset)
        self.theta()
        self.code += [f"add r7, sp, #{top - self.depth}"]
        cache: dict[str, Word | int] = {"r6": 31}
        for index, row in enumerate(self.plan.rows):
            self.gather(row, offset)
            self.half_row(index, cache, constant)
            self.code += [f"stm r7!, {ROW}"]
        self.release(top)

    def release(self, top: int) -> None:
        while step := min(top - self.depth, 508):
            self.code += [f"add sp, #{step}"]
            self.depth += step
