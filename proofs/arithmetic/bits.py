"""Words of bits, each an exact polynomial over GF(2).

A bit is a sum of terms, held as the set bits of an int. Term 0 is the constant 1. Every other is an
input, or the product of two earlier sums. Equal products share a term, so bits that are equal as
ints are equal for all inputs.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import xor

from proofs.arithmetic.words import Unproved, Word


class Terms:
    def __init__(self) -> None:
        self.complete = False  # a new product is then an error, which stops a wrong run early
        self._count = 0
        self._products: dict[int, list[tuple[int, int]]] = {}  # by factor: the other, the term

    def _new(self) -> int:
        if self.complete:
            raise Unproved("a product that the specification does not have")
        self._count += 1
        return self._count

    def inputs(self, count: int) -> list[int]:
        return [1 << self._new() for _ in range(count)]

    def both(self, x: int, y: int) -> int:
        if x < 2 or y < 2:
            return (y if x else 0) if x < 2 else (x if y else 0)
        # With the constants multiplied out, complemented operands lead to the same term.
        u, v = x & ~1, y & ~1
        product = self._earlier_product(u, v) or self._earlier_product(v, u)
        if not product:
            term = self._new()
            self._products.setdefault(u, []).append((v, term))
            self._products.setdefault(v, []).append((u, term))
            product = 1 << term
        return product ^ (y if x & 1 else 0) ^ (u if y & 1 else 0)

    def _earlier_product(self, u: int, v: int) -> int:
        """u v, if v is a sum of u, its earlier partners w and products u w, as u (u w) = u w.
        Some kernels save a register by feeding one output of chi into the next."""
        partners = self._products.get(u, [])
        for partner, term in partners:
            if partner == v:
                return 1 << term
        multiples = [(v, 0), (v ^ u, u)]  # what is left of v, and u times the rest
        for partner, term in partners:
            for part in (partner, 1 << term):
                multiples += [(left ^ part, product ^ 1 << term) for left, product in multiples]
        return next((product for left, product in multiples if not left), 0)

    def either(self, x: int, y: int) -> int:
        return x ^ y ^ self.both(x, y) if x and y else x or y

    def plus(self, a: Sequence[int], b: Sequence[int]) -> list[int]:
        """Of two numbers, from their lowest bits up. The last carry is dropped."""
        total, carry = [], 0
        for x, y in zip(a, b, strict=True):
            total.append(x ^ y ^ carry)
            carry = self.both(x, y) ^ self.both(x ^ y, carry)
        return total

    def word(self, bits: Iterable[int]) -> Word:
        """From the lowest bit up. The last is the sign."""
        word = tuple(bits)
        if max(word) > 1:
            return Bits(self, word)
        return sum(bit << i for i, bit in enumerate(word)) - (word[-1] << len(word))

    def as_bytes(self, bits: Sequence[int]) -> list[Word]:
        return [self.word((*bits[at : at + 8], 0)) for at in range(0, len(bits), 8)]

    def number(self, bits: Sequence[int]) -> Word:
        """The same word, in a domain that can add and multiply."""
        raise Unproved("arithmetic on bits")


def bits_of(word: Word, count: int) -> tuple[int, ...]:
    if type(word) is int:
        return tuple(word >> i & 1 for i in range(count))
    bits: tuple[int, ...] = word.bits
    return bits[:count] + bits[-1:] * (count - len(bits))


class Bits:
    """In two's complement: the last bit repeats for ever."""

    __slots__ = ("bits", "terms")

    def __init__(self, terms: Terms, bits: tuple[int, ...]) -> None:
        self.terms, self.bits = terms, bits

    def _beside(self, other: Word) -> tuple[tuple[int, ...], tuple[int, ...]]:
        count = len(other.bits) if isinstance(other, Bits) else other.bit_length() + 1
        count = max(count, len(self.bits))
        return bits_of(self, count), bits_of(other, count)

    def _each(self, operation: Callable[[int, int], int], other: Word) -> Word:
        return self.terms.word(map(operation, *self._beside(other)))

    def __xor__(self, other: Word) -> Word:
        return self._each(xor, other)

    def __and__(self, other: Word) -> Word:
        return self._each(self.terms.both, other)

    def __or__(self, other: Word) -> Word:
        return self._each(self.terms.either, other)

    def __invert__(self) -> Word:
        return self ^ -1

    def __lshift__(self, distance: int) -> Word:
        return Bits(self.terms, (0,) * distance + self.bits)

    def __rshift__(self, distance: int) -> Word:
        return self.terms.word(self.bits[distance:] or self.bits[-1:])

    def signed(self, bits: int) -> Word:
        return self.terms.word(self.bits[:bits]) if len(self.bits) > bits else self

    def unsigned(self, bits: int) -> Word:
        return self.terms.word((*bits_of(self, bits), 0))

    def number(self) -> Word:
        return self.terms.number(self.bits)

    def factor(self) -> tuple[Word, int]:
        return self.number(), 1

    def __add__(self, other: Word) -> Word:
        if not isinstance(other, Bits | int):
            return self.number() + other
        a, b = self._beside(other)
        if not any(map(min, a, b)):
            return self | other  # nothing carries
        try:
            return self.number() + other
        except Unproved:  # they are no whole coefficients
            return self.terms.word(self.terms.plus((*a, a[-1]), (*b, b[-1])))

    def __neg__(self) -> Word:
        return -self.number()

    def __sub__(self, other: Word) -> Word:
        return self.number() - other

    def __rsub__(self, other: Word) -> Word:
        return other - self.number()

    def __mul__(self, other: Word) -> Word:
        return self.number() * other

    truncated = stored = signed
    __rxor__, __rand__, __ror__, __radd__, __rmul__ = __xor__, __and__, __or__, __add__, __mul__
