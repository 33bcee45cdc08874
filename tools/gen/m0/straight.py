"""Turns arithmetic written in Python into straight ARMv6-M code.

A sign rides along with a term until it is stored. When the eight registers are full, the value
that is needed last makes room. The briefest such absences get a high register, and the others a
word of the stack.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from tools.gen.m0.asm import HIGH, RETURN, SAVE, Code, far_branch

LOW = [f"r{i}" for i in range(8)]
SUBTRACT = "subs {0}, {1}, {2}"


@dataclass(eq=False)
class Value:
    """One instruction and its result, which is {0} in the text. The operands follow."""

    text: str
    operands: list["Value"] = field(default_factory=list)
    in_place: bool = False  # the result replaces the first operand, or either of two
    users: list["Value"] = field(default_factory=list)


@dataclass(frozen=True)
class Term:
    routine: "Routine"
    value: Value
    negative: bool = False

    def __neg__(self) -> "Term":
        return Term(self.routine, self.value, not self.negative)

    def __add__(self, other: "Term") -> "Term":
        if self.negative == other.negative:
            total = self.routine.emit("adds {0}, {1}, {2}", self, other)
            return -total if self.negative else total
        return self.routine.emit(SUBTRACT, *((other, self) if self.negative else (self, other)))

    def __sub__(self, other: "Term") -> "Term":
        return self + -other

    def __mul__(self, other: "Term") -> "Term":
        product = self.routine.emit("muls {0}, {2}", self, other, in_place=True)
        return product if self.negative == other.negative else -product

    def __lshift__(self, bits: int) -> "Term":
        shifted = self.routine.emit(f"lsls {{0}}, {{1}}, #{bits}", self)
        return -shifted if self.negative else shifted

    def __rshift__(self, bits: int) -> "Term":
        return self.routine.emit(f"asrs {{0}}, {{1}}, #{bits}", self.positive())

    def positive(self) -> "Term":
        """The same number with no sign left to apply. A negative term may not be used again."""
        if not self.negative:
            return self
        if self.value.text == SUBTRACT and not self.value.users:
            self.value.operands.reverse()
            return -self
        return self.routine.emit("negs {0}, {1}", self)


class Array:
    """Of words or halfwords. An offset reaches 32 of them, so the pointer moves when it must."""

    def __init__(self, pointer: Term, size: int = 4) -> None:
        self._pointer, self._size, self._at = pointer, size, 0
        self._suffix = {4: "", 2: "h"}[size]

    def _reach(self, index: int) -> int:
        address, span = index * self._size, 32 * self._size
        while not 0 <= address - self._at < span:
            step = max(-252, min(252, address // span * span - self._at))
            text = f"{'adds' if step > 0 else 'subs'} {{0}}, #{abs(step)}"
            self._pointer = self._pointer.routine.emit(text, self._pointer, in_place=True)
            self._at += step
        return address - self._at

    def tour(self, indices: Iterable[int]) -> list[int]:
        """Those in an order that moves the pointer little."""
        ordered = sorted(indices)
        middle = self._at // self._size + 16
        return ordered if sum(index - middle for index in ordered) > 0 else ordered[::-1]

    def __getitem__(self, index: int) -> Term:
        text = f"ldr{self._suffix} {{0}}, [{{1}}, #{self._reach(index)}]"
        return self._pointer.routine.emit(text, self._pointer)

    def __setitem__(self, index: int, term: Term) -> None:
        text = f"str{self._suffix} {{1}}, [{{2}}, #{self._reach(index)}]"
        term.routine.emit(text, term.positive(), self._pointer)


class Routine:
    """Of two pointers. It runs `repeats` times, and between those they advance by `strides`."""

    def __init__(self, repeats: int = 1, strides: tuple[int, int] = (0, 0)) -> None:
        self._repeats, self._strides = repeats, strides
        self._values: list[Value] = []
        self.first, self.second = self.emit(""), self.emit("")  # which get r0 and r1

    def emit(self, text: str, *operands: Term, in_place: bool = False) -> Term:
        value = Value(text, [term.value for term in operands], in_place)
        for operand in value.operands:
            operand.users.append(value)
        self._values.append(value)
        return Term(self, value)

    def code(self, high: list[str] = HIGH) -> Code:
        looped = self._repeats > 1
        body, words = _give_homes(_allocate(self._values), high, first_word=3 * looped)
        if looped:
            enter = [f"movs r2, #{self._repeats}", "1:"]
            enter += [f"str r{i}, [sp, #{4 * i}]" for i in range(3)]
            again = [f"ldr r{i}, [sp, #{4 * i}]" for i in range(3)]
            again += [f"adds r{i}, #{stride}" for i, stride in enumerate(self._strides)]
            body = [*enter, *body, *again, "subs r2, #1", *far_branch("eq", "1b")]
        if words:
            body = [f"sub sp, #{4 * words}", *body, f"add sp, #{4 * words}"]
        if set(high) <= {"r12", "lr"}:
            return ["push {r4-r7, lr}", *body, "pop {r4-r7, pc}"]
        return [*SAVE, *body, *RETURN]


@dataclass(frozen=True)
class _Move:
    """Between a register and the value's home."""

    value: Value
    register: str
    out: bool


def _allocate(values: list[Value]) -> list[str | _Move]:
    position = {value: at for at, value in enumerate(values)}
    uses = {value: [position[user] for user in value.users] for value in values}
    held: dict[Value, str] = {}
    at_home: set[Value] = set()
    lines: list[str | _Move] = []

    def free_register(*keep: Value) -> str:
        if unused := [register for register in LOW if register not in held.values()]:
            return unused[0]
        last = max((value for value in held if value not in keep), key=lambda v: uses[v][0])
        if last not in at_home:
            at_home.add(last)
            lines.append(_Move(last, held[last], out=True))
        return held.pop(last)

    for value in values:
        for operand in value.operands:
            if operand not in held:
                held[operand] = free_register(*value.operands)
                lines.append(_Move(operand, held[operand], out=False))
            uses[operand].pop(0)
        operands = value.operands
        if value.in_place:
            operands = sorted(operands, key=lambda operand: bool(uses[operand]))
        registers = [held[operand] for operand in operands]
        for operand in operands:
            if not uses[operand]:
                del held[operand]
        result = ""
        if value.in_place and operands[0] not in held:
            result = held[value] = registers[0]
        elif value.users:
            result = held[value] = free_register(*operands * value.in_place)
            if value.in_place:
                lines.append(f"movs {result}, {registers[0]}")
        lines += [value.text.format(result, *registers)] * bool(value.text)
    return lines


def _give_homes(lines: list[str | _Move], high: list[str], first_word: int) -> tuple[Code, int]:
    """The code, and the words of its frame."""
    moves = defaultdict[Value, list[int]](list)
    for at, line in enumerate(lines):
        if isinstance(line, _Move):
            moves[line.value].append(at)
    places: list[str | int] = [*high, *range(first_word, 127)]
    busy = defaultdict[str | int, set[int]](set)
    home: dict[Value, str | int] = {}
    for value, times in sorted(moves.items(), key=lambda m: (m[1][-1] - m[1][0]) / len(m[1])):
        span = range(times[0], times[-1])
        home[value] = next(place for place in places if busy[place].isdisjoint(span))
        busy[home[value]].update(span)

    def text(move: _Move) -> str:
        place = home[move.value]
        if isinstance(place, int):
            return f"{'str' if move.out else 'ldr'} {move.register}, [sp, #{4 * place}]"
        return f"mov {place}, {move.register}" if move.out else f"mov {move.register}, {place}"

    words = max([first_word, *(place + 1 for place in home.values() if isinstance(place, int))])
    return [text(line) if isinstance(line, _Move) else line for line in lines], words
