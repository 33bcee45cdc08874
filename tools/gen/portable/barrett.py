"""The NTT of src/mul/barrett.h: its constants, its networks of additions, and its bounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import or_
from typing import Protocol, Self, TypeVar

from tools.gen import Bound, banner
from tools.gen.common import c, ntt
from tools.gen.common.fractions import OFFSET, SHARE_LIMIT, as_fraction, fraction_bound
from tools.gen.common.ntt import INT32_MAX, N, centred
from tools.gen.common.operands import PUBLIC_LIMIT, SECRET_LIMITS, SECRET_SUM_LIMIT

COSINE = 2**12 - 1  # cos(pi / 4) = 1 / sqrt(2) modulo Q, which makes it cheap to multiply by
Q = 2 * COSINE**2 - 1
Q_INVERSE = pow(Q, -1, 2**32)
PSI = next(  # of order 512, and such that its power of order 8 is COSINE + i COSINE
    root
    for root in (pow(ntt.root_of_unity(Q), odd, Q) for odd in (1, 3))
    if (pow(root, 64, Q) + pow(root, -64, Q)) % Q == 2 * COSINE
)
IMAGINARY = centred(pow(PSI, 128, Q), Q)
SINE = centred(IMAGINARY * COSINE, Q)  # i sin(pi / 4)


def _eighth_roots(exponents: list[int]) -> list[int]:
    """One of each. A root and its mirror image multiply to PSI^64, so the table also inverts."""
    half = [exponent // 8 for exponent in exponents[: len(exponents) // 2]]
    return half + [(64 - exponent) % 512 for exponent in reversed(half)]


# As exponents of PSI: x^8 in each quarter, and x in each block of eight, up to a root of order 8.
MIDDLE_ROOTS = _eighth_roots([64, 192, 320, 448])
TAIL_ROOTS = _eighth_roots([root + 64 * m for root in MIDDLE_ROOTS for m in range(8)])
TWIDDLES = [
    centred(pow(PSI, root * t, Q), Q) for root in MIDDLE_ROOTS + TAIL_ROOTS for t in range(1, 8)
]

# At this scale all four factors of a's first pass are below 2^19, so no product overflows. It is
# the shortest vector of their lattice. The secret carries the inverse of that scale, of the 256
# that the inverse transform adds, and of the 2^-32 of the pointwise product.
PUBLIC_SCALE = 442_229
SECRET_SCALE = 2**32 * pow(256 * PUBLIC_SCALE, -1, Q)
PUBLIC_FACTORS, SECRET_FACTORS = (
    [centred(scale * factor, Q) for factor in (1, COSINE, IMAGINARY, SINE)]
    for scale in (PUBLIC_SCALE, SECRET_SCALE)
)
# By quarter, block and chunk: the secret's first pass and the twist that follows it, in one.
TWISTED_FACTORS = [
    [
        [centred(SECRET_SCALE * pow(PSI, root * (8 * k + t), Q), Q) for k in range(4)]
        for t in range(8)
    ]
    for root in MIDDLE_ROOTS
]


def quotient(twiddle: int) -> int:
    """Rounded up, so that the high word of its product with Q is the twiddle again."""
    return -(-twiddle * 2**32 // Q)


def _entry(twiddle: int) -> list[int]:
    return [quotient(twiddle), centred(twiddle * Q_INVERSE, 2**32)]


class Residue(Protocol):
    """What the networks below work on: a range of values, or a register of generated code."""

    def __add__(self, other: Self) -> Self: ...
    def __sub__(self, other: Self) -> Self: ...
    def times(self, twiddle: int) -> Self: ...
    def times_cosine(self) -> Self: ...


class Integer(Residue, Protocol):
    def __mul__(self, factor: int) -> Self: ...  # with no reduction
    def shrink(self) -> Self: ...


R = TypeVar("R", bound=Residue)
Z = TypeVar("Z", bound=Integer)


def _at_odd_roots(x0: R, cosine: R, x2: R, sine: R) -> Iterator[dict[int, R]]:
    """A cubic at the roots of x^4 + 1, by their power of PSI^64, from its four products."""
    real, imaginary = (x0 + cosine, x0 - cosine), (x2 + sine, x2 - sine)
    yield {1: real[0] + imaginary[0], 7: real[0] - imaginary[0]}
    yield {5: real[1] + imaginary[1], 3: real[1] - imaginary[1]}


def spread(x: Sequence[Z], factors: list[int], *, shrink: bool = False) -> list[Z]:
    """The first pass: from a coefficient of each chunk, one of each quarter."""
    terms = [x[0], x[1] - x[3], x[2], x[1] + x[3]]
    first, *rest = (term * factor for term, factor in zip(terms, factors, strict=True))
    low, high = _at_odd_roots(first.shrink() if shrink else first, *rest)
    return [y for _, y in sorted((low | high).items())]


def dft8(x: Sequence[R]) -> Iterator[dict[int, R]]:
    """Winograd's DFT, two outputs at a time. Of its four products, one is by the cosine."""
    sums, odd = zip(*((x[t] + x[t + 4], x[t] - x[t + 4]) for t in range(4)), strict=True)
    (a, b), (d, e) = ((sums[t] + sums[t + 2], sums[t] - sums[t + 2]) for t in range(2))
    yield {0: a + d, 4: a - d}
    e = e.times(IMAGINARY)
    yield {2: b + e, 6: b - e}
    x2, u, v = odd[2].times(IMAGINARY), odd[1] - odd[3], odd[1] + odd[3]
    yield from _at_odd_roots(odd[0], u.times_cosine(), x2, v.times(SINE))


def gather(y: Sequence[R]) -> list[R]:
    """Four times the inverse of `spread`, without its scale."""
    real, imaginary = (y[0] + y[3], y[2] + y[1]), (y[3] - y[0], y[1] - y[2])
    u, v = (real[0] - real[1]).times_cosine(), (imaginary[0] - imaginary[1]).times(SINE)
    return [real[0] + real[1], v + u, (imaginary[0] + imaginary[1]).times(IMAGINARY), v - u]


@dataclass(frozen=True)
class Range:
    low: int
    high: int
    earlier: int = 0  # the largest magnitude on the way to it

    @property
    def size(self) -> int:
        return max(-self.low, self.high)

    @property
    def peak(self) -> int:
        return max(self.size, self.earlier)

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high, max(self.peak, other.peak))

    def __or__(self, other: "Range") -> "Range":
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Range(low, high, max(self.earlier, other.earlier))

    def __sub__(self, other: "Range") -> "Range":
        return self + other * -1

    def __mul__(self, factor: int) -> "Range":
        low, high = sorted((self.low * factor, self.high * factor))
        return Range(low, high, self.peak)

    def times(self, _: int = 0) -> "Range":
        """[0, Q), less Q x / 2^32 times the fraction by which the quotient was rounded up."""
        return Range(-Q * max(self.high, 0) >> 32, Q - (Q * min(self.low, 0) >> 32), self.peak)

    def times_cosine(self) -> "Range":
        low, high = (x - (x >> 13) for x in (self.low, self.high))
        return Range(low, high + (2**13 - 1) * (COSINE - 1), self.peak)

    def shrink(self) -> "Range":
        low, high = ((2**25 - Q) * (x >> 25) for x in (self.low, self.high))
        return Range(low, 2**25 + high, self.peak)


def _dft(x: list[Range]) -> list[Range]:
    return [y for _, y in sorted(item for pair in dft8(x) for item in pair.items())]


def _twist(x: list[Range]) -> list[Range]:
    return [x[0], *(value.times() for value in x[1:])]


def _in_eights(poly: list[Range], stride: int, step: Callable[[list[Range]], list[Range]]) -> None:
    for start in (at for at in range(N) if at // stride % 8 == 0):
        group = slice(start, start + 8 * stride, stride)
        poly[group] = step([Range(x.low, x.high) for x in poly[group]])


def _shrink_each(poly: list[Range], period: int) -> None:
    poly[::period] = [x.shrink() for x in poly[::period]]


def _bounds_of(rank: int, limit: int) -> Iterator[tuple[str, list[Range]]]:
    """Follows every coefficient through every pass."""

    def forward(name: str, first: list[Range]) -> Iterator[tuple[str, list[Range]]]:
        poly = [y for y in first for _ in range(64)]
        yield f"{name}, first pass", poly
        for step, stride in (("middle", 8), ("tail", 1)):
            _shrink_each(poly, 64)
            _in_eights(poly, stride, lambda x: _dft(_twist(x)))
            yield f"{name}, {step}", poly
        operands.append(poly)

    operands: list[list[Range]] = []
    public, secret = Range(-PUBLIC_LIMIT, PUBLIC_LIMIT), Range(-limit, limit)
    # Coefficients 1 and 3 are each in two products, so they are tried at their extremes.
    ends = [Range(x, x) for x in (public.low, public.high)]
    cases = [
        spread([public, a, public, b], PUBLIC_FACTORS, shrink=True) for a in ends for b in ends
    ]
    yield from forward("public", [reduce(or_, quarter) for quarter in zip(*cases, strict=True)])
    yield from forward("secret", spread([secret] * 4, SECRET_FACTORS))
    rows = [row for quarter in TWISTED_FACTORS for row in quarter]
    poly = [secret * sum(map(abs, row)) for row in rows for _ in range(8)]
    _in_eights(poly, 8, _dft)
    yield "secret by quarters, middle", poly
    _shrink_each(poly, 8)
    _in_eights(poly, 1, lambda x: _dft(_twist(x)))
    yield "secret by quarters, tail", poly

    products = zip(*operands, poly, strict=True)
    sizes = [(a.size * max(s.size, t.size) >> 32) + Q // 2 + 2 for a, s, t in products]
    poly = [Range(-size, size) * rank for size in sizes]
    yield "sum of products", poly
    _in_eights(poly, 1, lambda y: _twist(_dft(y[::-1])))
    yield "inverse tail", poly
    _shrink_each(poly, 8)
    _in_eights(poly, 8, lambda y: _twist(_dft(y[::-1])))
    yield "inverse middle", poly
    yield "last pass", [x + Range(0, 2**24) for j in range(64) for x in gather(poly[j::64])]


def _sizes_of_first_passes() -> tuple[int, int]:
    """Of a share, and of the smallest secret. The bounds of every later pass then hold for both."""
    x, limit = Range(-SHARE_LIMIT, SHARE_LIMIT), min(SECRET_LIMITS.values())
    pairs = _at_odd_roots(x.shrink(), (x - x).shrink().times_cosine(), x.times(), (x + x).times())
    secret = spread([Range(-limit, limit)] * 4, SECRET_FACTORS)
    return max(y.size for pair in pairs for y in pair.values()), min(y.size for y in secret)


def bounds() -> dict[str, list[Bound]]:
    worst: dict[str, int] = {}
    for rank, limit in SECRET_LIMITS.items():
        for step, poly in _bounds_of(rank, limit):
            worst[step] = max(worst.get(step, 0), *(x.peak for x in poly))
    rows = [(step, peak, INT32_MAX) for step, peak in worst.items()]
    # Centring takes the nearest multiple of 2^25 for that of Q.
    drift = (2**25 - Q) * (worst["last pass"] // Q + 1)
    true = N * PUBLIC_LIMIT * SECRET_SUM_LIMIT
    rows.append(("true sum, with the drift of centring", true + drift, 2**24 - 1))
    rows.append(("share, first pass, no more than a secret", *_sizes_of_first_passes()))
    rows.append(fraction_bound(true, Q, Fraction(2, 2**32)))
    return {f"Barrett NTT modulo {Q:,}": rows}


def generate() -> dict[str, str]:
    tables: dict[str, list[int]] = {
        "SABER_TABLE int32_t saber_barrett_twiddles[504]": [x for w in TWIDDLES for x in _entry(w)],
        "SABER_TABLE int32_t saber_barrett_quotients[252]": [quotient(w) for w in TWIDDLES],
        "const int32_t saber_barrett_twisted_factors[128]": [
            factor for quarter in TWISTED_FACTORS for row in quarter for factor in row
        ],
    }
    constants = {
        "Q": Q,
        "Q_INVERSE": f"{Q_INVERSE}U /* modulo 2^32 */",
        "COSINE": COSINE,
        "IMAGINARY": c.braces(_entry(IMAGINARY)),
        "SINE": c.braces(_entry(SINE)),
        "PUBLIC_FACTORS": c.braces(PUBLIC_FACTORS),
        "SECRET_FACTORS": c.braces(SECRET_FACTORS),
        "FRACTION": c.braces(as_fraction(SECRET_SCALE, Q)),
        "OFFSET": f"{OFFSET:#x}U",
    }
    macros = "".join(f"#define SABER_BARRETT_{name} {value}\n" for name, value in constants.items())
    declarations = macros + "\n" + "".join(f"extern {name};\n" for name in tables)
    return {
        "src/mul/generated/barrett_constants.h": c.header(
            __name__, "Constants of the Barrett NTT.", "SABER_BARRETT_CONSTANTS_H", declarations
        ),
        "src/mul/generated/barrett_constants.c": banner(__name__, "Tables of the Barrett NTT.")
        + '#include "mul/generated/barrett_constants.h"\n\n'
        + "\n".join(c.array(name, values) for name, values in tables.items()),
    }
