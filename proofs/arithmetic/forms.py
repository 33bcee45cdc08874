"""Words as exact integers: sums of multiples of variables.

A variable is an input, a product, a name for an earlier sum, or the floor of a sum over a power of
two. Nothing is approximated. A word that may wrap simply gains the floor that counts its wraps, and
that floor later keeps the result from being the product.

Bounds come from writing each floor as (sum - remainder) / 2^k. What a reduction takes away then
cancels against what it was given, and only the remainder's share is left.
"""

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from proofs.arithmetic.bits import Bits, Terms
from proofs.arithmetic.words import Unproved, Word, signed, unsigned

Sum = dict[int, int]  # coefficients by variable. Floors count up from 1, and all others down.
ONE = 0
POINT = 320  # fractional bits, enough for ten floors within each other
MOST_TERMS = 100  # sums grow past this only when values have stopped fitting their words


class Span(NamedTuple):
    low: int
    high: int


class Floor(NamedTuple):
    of: Sum
    shift: int


class Input(NamedTuple):
    polynomial: str
    position: int


class Product(NamedTuple):
    left: int
    right: int


class Field(NamedTuple):
    """An input that arrives as bits."""

    variable: int
    weights: list[int]  # of its bits


def combined(a: Sum, b: Sum, times: int) -> Sum:
    total = a.copy()
    for variable, coefficient in b.items():
        if value := total.get(variable, 0) + times * coefficient:
            total[variable] = value
        else:
            total.pop(variable, None)
    return total


def _reduced(terms: Sum, bits: int) -> Sum:
    """The constant in [0, 2^bits), and the rest centred."""
    half, mask = 1 << bits - 1, (1 << bits) - 1
    reduced = {v: (c + half & mask) - half for v, c in terms.items() if c & mask}
    if ONE in reduced:
        reduced[ONE] &= mask
    return reduced


class Variables(Terms):
    """The primes guide the search for a proof. They are not assumed to be anything."""

    def __init__(self, primes: Sequence[int]) -> None:
        super().__init__()
        self.primes = primes
        self.floors: dict[int, Floor] = {}
        self.spans = {ONE: Span(1, 1)}
        self.meanings: dict[int, Input | Product | Sum] = {}
        self._fields: dict[int, tuple[Field, int]] = {}  # by bit, with its place
        self._names: dict[frozenset[tuple[int, int]] | Product, int] = {}
        self._lows: dict[tuple[int, frozenset[tuple[int, int]]], Sum] = {}

    def form(self, terms: Sum) -> Word:
        return Form(self, terms) if len(terms) > (ONE in terms) else terms.get(ONE, 0)

    def _variable(self, meaning: Input | Product | Sum, span: Span) -> int:
        variable = -len(self.spans)
        self.spans[variable], self.meanings[variable] = span, meaning
        return variable

    def input(self, meaning: Input, span: Span) -> Word:
        return Form(self, {self._variable(meaning, span): 1})

    def field(self, meaning: Input, span: Span, width: int) -> list[int]:
        """The bits of an input, in two's complement if it can be negative."""
        weights = [1 << i for i in range(width)]
        weights[-1] *= -1 if span.low < 0 else 1
        field, bits = Field(self._variable(meaning, span), weights), self.inputs(width)
        self._fields |= {bit.bit_length(): (field, place) for place, bit in enumerate(bits)}
        return bits

    def number(self, bits: Sequence[int]) -> Word:
        """The bits of each field must add up to a multiple of it."""
        constant = 0
        found: dict[int, tuple[Field, list[int]]] = {}
        for place, bit in enumerate(bits):
            weight = (-1 if place == len(bits) - 1 else 1) << place
            constant += weight * (bit & 1)
            if bit > 1:
                if (bit >> 1).bit_count() > 1 or bit.bit_length() not in self._fields:
                    raise Unproved("arithmetic on a mixture of bits")
                field, index = self._fields[bit.bit_length()]
                _, weights = found.setdefault(field.variable, (field, [0] * len(field.weights)))
                weights[index] += -weight if bit & 1 else weight
        for field, weights in found.values():
            if weights != [weights[0] * weight for weight in field.weights]:
                raise Unproved("arithmetic on a part of a coefficient")
        terms = {variable: weights[0] for variable, (_, weights) in found.items()}
        return self.form(combined({}, terms | {ONE: constant}, 1))

    def least(
        self, terms: Sum, modulus: int = 0, of_floors: int = 0, *, by_spans: bool = False
    ) -> tuple[Sum, Span]:
        """A congruent sum with a narrow span, and that span. Without a modulus, the same sum.

        From the last floor to the first, each coefficient is moved by the multiple of the modulus
        that brings it nearest to zero, counting what later floors have passed on to it. With
        `by_spans`, a floor whose own span is known passes nothing on."""
        terms, real = terms.copy(), {v: c << POINT for v, c in terms.items()}
        low = high = real.pop(ONE, 0)
        while real:
            variable = max(real)
            weight, step = real.pop(variable), (variable > ONE and of_floors) or modulus
            if variable != ONE and step:
                multiple = ((weight >> POINT - 1) + step) // (2 * step) * step
                terms[variable] = terms.get(variable, 0) - multiple
                weight -= multiple << POINT
            if not weight:
                continue
            if variable <= ONE or (by_spans and variable in self.spans):
                least, most = self.spans[variable]
            else:
                inner, shift = self.floors[variable]
                if weight & (1 << shift) - 1:
                    raise Unproved("floors nest too deep: a value may not fit its word")
                weight, least, most = weight >> shift, 1 - (1 << shift), 0  # minus the remainder
                for other, coefficient in inner.items():
                    real[other] = real.get(other, 0) + weight * coefficient
            low += weight * (least if weight > 0 else most)
            high += weight * (most if weight > 0 else least)
        low, high = -(-low >> POINT), high >> POINT
        offset = terms.pop(ONE, 0)
        stride = gcd(*terms.values()) or 1  # it takes only every so many integers
        span = Span(low + (offset - low) % stride, high - (high - offset) % stride)
        return {v: c for v, c in (*terms.items(), (ONE, offset)) if c}, span

    def span(self, terms: Sum) -> Span:
        return self.least(terms)[1]

    def fitting(self, terms: Sum, bits: int, start: int = 0) -> Sum | None:
        """The congruent sum within [start, start + 2^bits), if one needs no new floor."""
        for modulus in (1 << bits, 0):
            found, (low, high) = self.least(terms, modulus, by_spans=True)
            if low - start >> bits == high - start >> bits:
                return combined(found, {ONE: low - start >> bits << bits}, -1)
        return None

    def low(self, terms: Sum, bits: int) -> Sum:
        """The sum modulo 2^bits. Congruent sums get the same answer, so that floors can cancel."""
        reduced = _reduced(terms, bits)
        if zeros := (gcd(*reduced.values(), 1 << bits)).bit_length() - 1:
            if zeros == bits:
                return {}
            odd = {v: c >> zeros for v, c in terms.items() if v in reduced}
            return {v: c << zeros for v, c in self.low(odd, bits - zeros).items()}
        key = bits, frozenset(reduced.items())
        if key not in self._lows:
            if len(reduced) > MOST_TERMS:
                raise Unproved("a value may not fit its word")
            found = self.fitting(terms, bits)
            if found is None:
                self.floors[len(self.floors) + 1] = Floor(reduced, bits)
                found = reduced | {len(self.floors): -1 << bits}
            self._lows[key] = found
        return self._lows[key]

    def name(self, terms: Sum) -> int:
        if [*terms.values()] == [1] and min(terms) < ONE:
            return min(terms)
        key = frozenset(terms.items())
        if key not in self._names:
            self._names[key] = self._variable(terms, self.span(terms))
        return self._names[key]

    def product(self, a: Sum, b: Sum) -> int:
        key = Product(*sorted((self.name(a), self.name(b))))
        if key not in self._names:
            ends = [x * y for x in self.spans[key.left] for y in self.spans[key.right]]
            self._names[key] = self._variable(key, Span(min(ends), max(ends)))
        return self._names[key]

    def is_residue(self, terms: Sum) -> bool:
        """Whether its floors vanish modulo a prime."""
        common = gcd(*(c for v, c in terms.items() if v > ONE))
        return any(common % prime == 0 for prime in self.primes)

    def named_if_residue(self, terms: Sum) -> Word:
        worth_it = terms.keys() - {ONE} and self.is_residue(terms)
        return self.form({self.name(terms): 1} if worth_it else terms)


def terms_of(word: Word) -> Sum:
    word = word.number() if isinstance(word, Bits) else word
    return word.terms if isinstance(word, Form) else {ONE: word + 0}


class Form:
    __slots__ = ("terms", "variables")

    def __init__(self, variables: Variables, terms: Sum) -> None:
        self.variables, self.terms = variables, terms

    def __add__(self, other: Word) -> Word:
        return self.variables.form(combined(self.terms, terms_of(other), 1))

    def __sub__(self, other: Word) -> Word:
        return self.variables.form(combined(self.terms, terms_of(other), -1))

    def __rsub__(self, other: Word) -> Word:
        return -self + other

    def __neg__(self) -> Word:
        return self * -1

    def __mul__(self, other: Word) -> Word:
        if type(other) is int:
            return other and Form(self.variables, {v: c * other for v, c in self.terms.items()})
        return Form(self.variables, {self.variables.product(self.terms, terms_of(other)): 1})

    def __lshift__(self, distance: int) -> Word:
        return self * (1 << distance)

    def __rshift__(self, distance: int) -> Word:
        if not distance:
            return self
        whole = combined(self.terms, self.variables.low(self.terms, distance), -1)
        return self.variables.form({v: c >> distance for v, c in whole.items()})

    def unsigned(self, bits: int) -> Word:
        return self.variables.form(self.variables.low(self.terms, bits))

    def signed(self, bits: int) -> Word:
        return unsigned(self + (1 << bits - 1), bits) - (1 << bits - 1)

    def __and__(self, mask: Word) -> Word:
        """With a mask of low bits; or else this is a mask itself, of all bits or none."""
        if mask >= 0 and mask & mask + 1 == 0:
            return mask and self.unsigned(mask.bit_length())
        word = signed(self)
        if self.variables.span(terms_of(word)) != (-1, 0):
            raise Unproved("neither operand is a mask")
        return -word * mask

    def __or__(self, other: Word) -> Word:
        """Of two words whose bits cannot meet."""
        for high, low in ((self, other), (other, self)):
            terms = terms_of(low)
            span = self.variables.span(terms)
            if span.low >= 0 and gcd(*terms_of(high).values()) % (1 << span.high.bit_length()) == 0:
                if [*terms.values()] == [1]:
                    self.variables.spans[min(terms)] = span
                return unsigned(high) + low
        raise Unproved("the operands' bits may meet")

    def truncated(self, _: int) -> Word:
        return self

    def stored(self, bits: int) -> Word:
        """A residue gets a name, as do two that share a word. That keeps the sums short."""
        variables = self.variables
        if bits < 32:  # signed now, before a load that extends it otherwise hides that it fits
            return variables.named_if_residue(terms_of(self.signed(bits)))
        congruent = self.terms, _reduced(self.terms, 32)  # a register holds -q as 2^32 - q
        if len(self.terms) == 1 or not any(map(variables.is_residue, congruent)):
            return self
        if max(variables.primes) < 2**16 and (low := variables.fitting(self.terms, 16)):
            above = {v: c >> 16 for v, c in combined(self.terms, low, -1).items()}
            if high := variables.fitting(above, 16):
                return variables.named_if_residue(low) + (variables.named_if_residue(high) << 16)
        whole = variables.fitting(self.terms, 32, -(2**31))
        return variables.named_if_residue(whole) if whole else self

    def factor(self) -> tuple[Word, int]:
        """A word that does not fit may be one that does, divided by the prime."""
        for scale in (1, *self.variables.primes):
            if whole := self.variables.fitting((self * scale).terms, 32, -(2**31)):
                return self.variables.form(whole), pow(scale, -1, 2**32)
        return self, 1

    __radd__, __rmul__, __rand__, __ror__ = __add__, __mul__, __and__, __or__
