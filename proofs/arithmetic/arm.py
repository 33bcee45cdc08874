"""What Thumb and AArch64 share: flags, shifted operands and addressing modes."""

import re
from collections.abc import Callable
from typing import ClassVar

from proofs.arithmetic.executor import Executor, Operand, Step
from proofs.arithmetic.words import UNKNOWN, Word, known, rotated_right, signed, unsigned

SHIFTS: dict[str, Callable[[Word, int, int], Word]] = {
    "lsl": lambda word, distance, _: word << distance,
    "lsr": lambda word, distance, bits: unsigned(word, bits) >> distance,
    "asr": lambda word, distance, bits: signed(word, bits) >> distance,
    "ror": rotated_right,
}
OPPOSITES = {"ne": "eq", "cc": "cs", "pl": "mi", "ls": "hi", "ge": "lt", "le": "gt"}
CONDITIONS = "|".join([*OPPOSITES, *OPPOSITES.values()])


def split(operands: str) -> list[str]:
    """A shift stays with its register."""
    return re.findall(r"\[.*?\]!?|\{.*?\}|[^, ]+(?:, (?:lsl|lsr|asr|ror) #\d+)?", operands)


def unknown() -> Word:
    return UNKNOWN


class Arm(Executor):
    """Flags are worked out only when they are read, as most come from data and never are."""

    NAMES: ClassVar[dict[str, int]]
    FIRST_ARGUMENT = 0
    result: Word
    carry: Operand
    overflow: Operand

    def forget_registers(self) -> None:
        super().forget_registers()
        self.result, self.carry, self.overflow = UNKNOWN, unknown, unknown

    def add_with_flags(self, a: Word, b: Word, sign: int, extra: Word = 0) -> Word:
        """a + sign (b + extra). After a subtraction the carry is set unless it borrowed."""
        bits = self.BITS

        def exact(extend: Callable[[Word, int], Word]) -> Word:
            return extend(a, bits) + sign * (extend(b, bits) + extra)

        self.result = (a + b + extra) if sign > 0 else (a - b - extra)
        self.carry = lambda: (exact(unsigned) >> bits) + int(sign < 0)
        self.overflow = lambda: int(known(exact(signed)) != signed(exact(signed), bits))
        return self.result

    def holds(self, condition: str) -> bool:
        match condition:
            case "eq":
                return not known(unsigned(self.result, self.BITS))
            case "mi":
                return known(signed(self.result, self.BITS)) < 0
            case "cs":
                return bool(known(self.carry()))
            case "hi":
                return self.holds("cs") and self.holds("ne")
            case "lt":
                return self.holds("mi") != bool(known(self.overflow()))
            case "gt":
                return self.holds("ge") and self.holds("ne")
        return not self.holds(OPPOSITES[condition])

    def only_if(self, condition: str | None, step: Step) -> Step:
        return (lambda: step() if self.holds(condition) else None) if condition else step

    def operand(self, text: str) -> Operand:
        if shifted := re.fullmatch(r"(\S+), (\w+) #(\d+)", text):
            value, shift, distance = self.operand(shifted[1]), SHIFTS[shifted[2]], int(shifted[3])
            return lambda: shift(value(), distance, self.BITS)
        if text[0] == "#":
            number = int(text[1:], 0)
            return lambda: number
        registers, index = self.registers, self.NAMES[text]
        return lambda: registers[index]

    def transfer(
        self, texts: list[str], size: int, extend: Callable[[Word, int], Word] | None, *, load: bool
    ) -> Step:
        """One register or two, then [base, offset], [base, offset]! or [base], offset."""
        count = next(i for i, text in enumerate(texts) if text[0] == "[")
        inside, after = split(texts[count].strip("[]!")), texts[count + 1 :]
        base, offset = self.operand(inside[0]), self.operand([*inside[1:], *after, "#0"][0])
        moves = bool(after) or texts[count][-1] == "!"
        indices = [self.NAMES[text] for text in texts[:count]]

        def step() -> None:
            start, moved = base(), unsigned(base() + offset(), self.BITS)
            self.move(indices, start if after else moved, size, extend, load=load)
            if moves:
                self.registers[self.NAMES[inside[0]]] = moved

        return step

    def move(
        self,
        indices: list[int],
        address: Word,
        size: int,
        extend: Callable[[Word, int], Word] | None = None,
        *,
        load: bool,
    ) -> None:
        for index in indices:
            if load:
                word = self.load(address, size)
                word = extend(word, 8 * size) if extend else word
                self.registers[index] = unsigned(word, self.BITS) if type(word) is int else word
            else:
                self.store(address, size, self.registers[index])
            address += size
