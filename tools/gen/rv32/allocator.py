"""Straight-line RV32 code on values that are each written once, and registers for them."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from tools.gen.rv32.asm import COMPRESSIBLE

T = TypeVar("T")
Value = int
Registers = dict[Value, str]


class Instruction(NamedTuple):
    name: str
    result: Value | None
    sources: tuple[Value, ...]
    last_operand: str  # an immediate or an address, if there is one

    def operands(self, registers: Registers) -> list[str]:
        names = [registers[value] for value in self.sources]
        if self.result is None:
            return names
        result = registers[self.result]
        if self.name in ("add", "and", "or", "xor") and names[1:] == [result]:
            names.reverse()  # the short encodings overwrite their first source
        return [result, *names]

    def is_short(self, registers: Registers) -> bool:
        """Whether the C extension has a two-byte encoding for it."""
        names = self.operands(registers)
        if self.name in ("lw", "sw"):
            return names[0] in COMPRESSIBLE and int(self.last_operand.partition("(")[0]) < 128
        if names[1:2] != names[:1] or self.name in ("not", "andn", "rori", "mul", "mulh"):
            return False
        return self.name in ("add", "slli") or COMPRESSIBLE.issuperset(names)

    def text(self, registers: Registers) -> str:
        operands = filter(None, [*self.operands(registers), self.last_operand])
        return f"{self.name} {', '.join(operands)}"


class Program:
    def __init__(self) -> None:
        self.code: list[Instruction] = []
        self.lives: list[range] = []  # for each value, the instructions that must leave it intact
        self.pinned: Registers = {}

    def new_value(self) -> Value:
        self.lives.append(range(len(self.code), len(self.code) + 1))
        return len(self.lives) - 1

    def use(self, value: Value) -> None:
        self.lives[value] = range(self.lives[value].start, len(self.code) + 1)

    def input(self, register: str) -> Value:
        value = self.new_value()
        self.pinned[value] = register
        return value

    def output(self, value: Value, register: str) -> None:
        self.use(value)
        self.pinned[value] = register

    def compute(self, name: str, *sources: Value, operand: object = "") -> Value:
        for value in sources:
            self.use(value)
        self.code.append(Instruction(name, len(self.lives), sources, str(operand)))
        return self.new_value()

    def store(self, value: Value, address: str, name: str = "sw") -> None:
        self.use(value)
        self.code.append(Instruction(name, None, (value,), address))

    def pressure(self) -> int:
        """The most registers that are in use at once."""
        changes = Counter(life.start for life in self.lives)
        changes.subtract(life.stop for life in self.lives)
        return max(accumulate(changes[at] for at in sorted(changes)))

    def text(self, pool: list[str], trials_per_value: int = 60) -> list[str]:
        allocation = Allocation(self, pool)
        allocation.place_pinned()
        allocation.shorten(trials_per_value)
        return [step.text(allocation.registers) for step in self.code]


def members(bits: int) -> Iterator[Value]:
    while bits:
        value = bits.bit_length() - 1
        bits ^= 1 << value
        yield value


class Allocation:
    """A register for each value. Sets of values are bit masks."""

    def __init__(self, program: Program, pool: list[str]) -> None:
        self.program, self.pool = program, pool
        self.draw = random.Random(0).random  # the one method whose sequence Python keeps stable
        lives = program.lives
        self.overlaps = [
            sum(1 << n for n, b in enumerate(lives) if a.start < b.stop and b.start < a.stop)
            for a in lives
        ]
        self.mentions = [
            sum(1 << n for n, s in enumerate(program.code) if value in (s.result, *s.sources))
            for value in range(len(lives))
        ]
        self.registers: Registers = {}
        self.holds = dict.fromkeys(pool, 0)
        for value, overlaps in enumerate(self.overlaps):
            choices = [program.pinned.get(value, pool[0]), *pool]
            self.registers[value] = next(r for r in choices if not self.holds[r] & overlaps)
            self.holds[self.registers[value]] |= 1 << value

    def chain(self, value: Value, other: str) -> int:
        """The values that must trade registers if this one is to move to the other."""
        candidates = self.holds[self.registers[value]] | self.holds[other]
        chain, new = 0, 1 << value
        while new:
            chain |= new
            for member in members(new):
                new |= self.overlaps[member]
            new &= candidates & ~chain
        return chain

    def trade(self, chain: int, one: str, other: str) -> None:
        self.holds[one] ^= chain
        self.holds[other] ^= chain
        for value in members(chain):
            self.registers[value] = one if self.registers[value] == other else other

    def misplaced(self) -> list[Value]:
        return [v for v, register in self.program.pinned.items() if self.registers[v] != register]

    def short_encodings(self, values: int) -> int:
        steps = 0
        for value in members(values):
            steps |= self.mentions[value]
        return sum(self.program.code[n].is_short(self.registers) for n in members(steps))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.draw() * len(choices))]

    def place_pinned(self) -> None:
        """Walks at random, never for the worse, until each pinned value has its register."""
        while misplaced := self.misplaced():
            value = self.pick(misplaced + list(self.registers))
            one, other = self.registers[value], self.pick(self.pool)
            if value in misplaced:
                other = self.pick([other, self.program.pinned[value]])
            chain = self.chain(value, other)
            self.trade(chain, one, other)
            if len(self.misplaced()) > len(misplaced):
                self.trade(chain, one, other)

    def shorten(self, trials_per_value: int) -> None:
        """Anneals toward the most short encodings."""
        pinned = sum(1 << value for value in self.program.pinned)
        values, trials = list(self.registers), trials_per_value * len(self.registers)
        choices = self.pool + 3 * sorted(COMPRESSIBLE.intersection(self.pool))
        for remaining in range(trials, 0, -1):
            value, other = self.pick(values), self.pick(choices)
            one, chain = self.registers[value], self.chain(value, other)
            if one == other or chain & pinned:
                continue
            tolerance = (0.1 + 0.3 * remaining / trials) * math.log(1 - self.draw())
            before = self.short_encodings(chain)
            self.trade(chain, one, other)
            if self.short_encodings(chain) < before + tolerance:
                self.trade(chain, one, other)
