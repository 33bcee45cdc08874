"""Arithmetic modulo the Barrett NTT's Q = 2^25 - 2^14 + 1, which writes itself as RV32IM code."""

from collections.abc import Iterable
from dataclasses import dataclass

from tools.gen.portable.barrett import Q_INVERSE, Q, quotient
from tools.gen.rv32.allocator import Program, Value
from tools.gen.rv32.asm import Registers


class Block(Program):
    """The body of a loop. `setup` loads the constants that are held; others are made when used."""

    def __init__(
        self, free: Registers, held: Iterable[int] = (), pool: list[str] | None = None
    ) -> None:
        super().__init__()
        self.free, self.pool = free, pool
        self.held = {constant: free.plain() for constant in dict.fromkeys(held)}
        self.setup = [f"li {name}, {constant}" for constant, name in self.held.items()]
        self.made: dict[int, Word] = {}

    def word(self, register: str) -> "Word":
        return Word(self, self.input(register))

    def constant(self, value: int) -> "Word | str":
        if value not in self.held and value not in self.made:
            self.made[value] = self.load(str(value), "li")
        return self.held.get(value) or self.made[value]

    def load(self, address: str, name: str = "lw") -> "Word":
        return Word(self, self.compute(name, operand=address))

    def load_each(self, base: str, step: int, count: int) -> list["Word"]:
        return [self.load(f"{step * i}({base})") for i in range(count)]

    def store_each(self, words: Iterable[tuple[int, "Word"]], base: str, step: int) -> None:
        for i, word in words:
            self.store(word.value, f"{step * i}({base})")

    def lines(self) -> list[str]:
        return self.text(self.pool or self.free.peek(self.pressure()), trials_per_value=8)


@dataclass(frozen=True)
class Word:
    block: Block
    value: Value

    def op(self, name: str, other: "Word | str | int") -> "Word":
        """The other operand is a word, a register, or a number."""
        if isinstance(other, int) and not name.endswith("i"):
            other = self.block.constant(other)
        if isinstance(other, Word):
            return Word(self.block, self.block.compute(name, self.value, other.value))
        return Word(self.block, self.block.compute(name, self.value, operand=other))

    def __add__(self, other: "Word") -> "Word":
        return self.op("add", other)

    def __sub__(self, other: "Word") -> "Word":
        return self.op("sub", other)

    def __mul__(self, factor: int) -> "Word":
        return self.op("mul", factor)

    def __lshift__(self, bits: int) -> "Word":
        return self.op("slli", bits) if bits else self

    def __rshift__(self, bits: int) -> "Word":
        return self.op("srai", bits)

    def field(self, start: int, width: int) -> "Word":
        return self << 32 - start - width >> 32 - width

    def barrett(self, of_quotient: "Word | str | int", twiddle: "Word | str | int") -> "Word":
        """Five shifts and adds subtract q Q, a cycle sooner than the E31's multiply would."""
        q = self.op("mulh", of_quotient)
        rest = self.op("mul", twiddle) - q
        q <<= 14
        return rest + q - (q << 11)

    def barrett_over_q(self, of_quotient: "Word | str", twiddle_over_q: "Word | str") -> "OverQ":
        q = self.op("mulh", of_quotient)
        return OverQ(self.op("mul", twiddle_over_q) - q)

    def over_q(self) -> "OverQ":
        return OverQ(self * Q_INVERSE)

    def times(self, twiddle: int) -> "Word":
        return self.barrett(quotient(twiddle), twiddle)

    def times_cosine(self) -> "Word":
        """x - (x >> 13) + 4094 (x mod 2^13)"""
        rest, low = self - (self >> 13), self << 19
        return rest + low.op("srli", 7) - low.op("srli", 18)

    def shrink(self) -> "Word":
        q = self >> 25
        return self.op("and", 2**25 - 1) - q + (q << 14)

    def centre(self) -> "Word":
        """Right in the low 13 bits, where Q is 1."""
        return self - (self.op("add", 2**24) >> 25)

    def montgomery(self, other: "Word") -> "Word":
        """x y / 2^32"""
        multiple = self.op("mul", other) * Q_INVERSE
        return self.op("mulh", other) - multiple.op("mulh", Q)


@dataclass(frozen=True)
class OverQ:
    """x / Q modulo 2^32. Barrett's product reaches this form four steps before x itself, and
    Montgomery's needs it, so the DFT between the two stays in it."""

    word: Word

    def whole(self) -> Word:
        shifted = self.word << 14
        return self.word - shifted + (shifted << 11)

    def __add__(self, other: "OverQ") -> "OverQ":
        return OverQ(self.word + other.word)

    def __sub__(self, other: "OverQ") -> "OverQ":
        return OverQ(self.word - other.word)

    def times(self, twiddle: int) -> "OverQ":
        q = self.whole().op("mulh", quotient(twiddle))
        return OverQ(self.word * twiddle - q)

    def times_cosine(self) -> "OverQ":
        q = self.whole() >> 13
        return OverQ((self.word << 12) - self.word - q)

    def montgomery(self, other: Word) -> Word:
        high = self.whole().op("mulh", other)
        return high - self.word.op("mul", other).op("mulh", Q)
