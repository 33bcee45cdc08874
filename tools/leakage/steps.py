"""The few operations that replay.c knows, and a builder that spells instructions in them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

WORD = 0xFFFF_FFFF
# Registers 0 to 63 are the core's. The flags follow, with N and Z as the result that set them.
RESULT, CARRY, OVERFLOW, GREATER, BUS, ZERO, FIRST_TEMPORARY = range(64, 71)
IMMEDIATE = 255
STATE = frozenset(range(FIRST_TEMPORARY))


class Op(IntEnum):
    MOVE, ADD, SUB, AND, OR, XOR, LEFT, RIGHT, RIGHT_SIGNED, ROTATE = range(10)
    BELOW, MUL, MUL_HIGH, CLZ, OBSERVE, LOAD, STORE, JUMP = range(10, 18)


class Step(NamedTuple):
    operation: Op
    out: int
    a: int
    b: int
    immediate: int = 0


class Probe(NamedTuple):
    """One thing that an instruction leaks."""

    address: int
    meaning: str


class Unknown(Exception):
    """An instruction that has no translation, or data among the code."""


@dataclass(frozen=True)
class Value:
    """A register. Its operators append steps, and give the temporary that holds the result."""

    builder: Builder
    register: int

    def apply(self, operation: Op, other: Value | int) -> Value:
        return self.builder.emit(operation, self, other)

    def __add__(self, other: Value | int) -> Value:
        return self.apply(Op.ADD, other) if other else self

    def __sub__(self, other: Value | int) -> Value:
        return self.apply(Op.SUB, other)

    def __and__(self, other: Value | int) -> Value:
        return self.apply(Op.AND, other)

    def __or__(self, other: Value | int) -> Value:
        return self.apply(Op.OR, other)

    def __xor__(self, other: Value | int) -> Value:
        return self.apply(Op.XOR, other)

    def __lshift__(self, other: Value | int) -> Value:
        return self.apply(Op.LEFT, other) if other else self

    def __rshift__(self, other: Value | int) -> Value:
        return self.apply(Op.RIGHT, other) if other else self

    def __mul__(self, other: Value | int) -> Value:
        return self.apply(Op.MUL, other)

    def __invert__(self) -> Value:
        return self ^ WORD

    def sign(self) -> Value:
        """All ones if negative."""
        return self.apply(Op.RIGHT_SIGNED, 31)

    def field(self, low: int, bits: int, *, signed: bool = False) -> Value:
        top = self << 32 - low - bits
        return top.apply(Op.RIGHT_SIGNED, 32 - bits) if signed else top >> 32 - bits

    def below(self, other: Value | int) -> Value:
        return self.apply(Op.BELOW, other)

    def signed_high(self, other: Value) -> Value:
        """The upper word of the signed product."""
        return self.apply(Op.MUL_HIGH, other) - (self.sign() & other) - (other.sign() & self)

    def select(self, ones: Value, zeros: Value) -> Value:
        """Bit by bit."""
        return (ones ^ zeros) & self ^ zeros


class Builder:
    """Translates a run of instructions. `write`, `load` and `store` are the model of leakage."""

    names: tuple[str, ...]  # of the core's registers

    def __init__(self, probes: list[Probe]) -> None:
        self.probes, self.zero = probes, Value(self, ZERO)
        self.steps: list[Step] = []
        self.begin(0, 0)

    def begin(self, address: int, size: int) -> None:
        self.address, self.following, self.steps = address, address + size, []
        self.ends_run = False
        self.condition: Value | None = None  # all ones in the traces that run this instruction
        self._temporary = FIRST_TEMPORARY

    def translate(self, mnemonic: str, operands: str) -> None:
        raise NotImplementedError

    def may_pause(self) -> bool:
        """Whether the next instruction can be translated without knowing this one."""
        return True

    def emit(self, operation: Op, a: Value, b: Value | int, immediate: int = 0) -> Value:
        second = (IMMEDIATE, b & WORD) if isinstance(b, int) else (b.register, immediate)
        self.steps.append(Step(operation, self._temporary, a.register, *second))
        self._temporary += 1
        return Value(self, self._temporary - 1)

    def copy(self, value: Value | int) -> Value:
        return self.emit(Op.MOVE, self.zero, value)

    def assign(self, register: int, value: Value) -> None:
        """Without leaking."""
        if self.condition:
            value = self.condition.select(value, Value(self, register))
        self.steps.append(Step(Op.MOVE, register, ZERO, value.register))

    def _observe(self, a: Value, b: Value, meaning: str) -> None:
        if self.condition:
            a, b = a & self.condition, b & self.condition
        self.steps.append(Step(Op.OBSERVE, ZERO, a.register, b.register, len(self.probes)))
        self.probes.append(Probe(self.address, meaning))

    def write(self, name: str, value: Value) -> None:
        register = self.names.index(name)
        self._observe(value, self.zero, f"weight of {name}")
        self._observe(value, Value(self, register), f"distance of {name}")
        self.assign(register, value)

    def _drive_bus(self, value: Value) -> Value:
        self._observe(value, Value(self, BUS), "bus")
        self.assign(BUS, value)
        return value

    def load(self, address: Value, size: int = 4, *, signed: bool = False) -> Value:
        value = self._drive_bus(self.emit(Op.LOAD, address, self.zero, size))
        return value.field(0, 8 * size, signed=True) if signed else value

    def store(self, address: Value, value: Value, size: int = 4) -> None:
        stored = self._drive_bus(value.field(0, 8 * size))
        self._observe(stored, self.emit(Op.LOAD, address, self.zero, size), "memory")
        self.emit(Op.STORE, address, stored, size)

    def jump(self, target: Value | int, condition: Value | None = None) -> None:
        self.emit(Op.JUMP, condition or self.copy(1), self.copy(target))
        self.ends_run = condition is None


def without_dead_steps(instructions: list[list[Step]]) -> list[list[Step]]:
    """Most flags are set again before anything reads them."""
    live, kept = set(STATE), []
    for steps in reversed(instructions):
        needed = []
        for step in reversed(steps):
            if step.operation >= Op.OBSERVE or step.out in live:
                live.discard(step.out)
                live.update(STATE if step.operation == Op.JUMP else (), (step.a, step.b))
                needed.append(step)
        kept.append(needed[::-1])
    return kept[::-1]
