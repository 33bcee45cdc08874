"""Tables and bounds of the NTTs in src/arch/avx2/ntt.c.

Two 16-bit primes run seven layers each, which leaves products of degree one for `vpmaddwd`.
Walking the worst case through every step decides where the code reduces, and fails on an overflow.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from tools.gen import banner, c
from tools.gen.ntt import N, centred

LANES, LAYERS = 16, 7
WIDE_LAYERS = 3  # in these, a twiddle serves whole vectors of several pairs
INT16, INT32 = 2**15 - 1, 2**31 - 1
LARGEST_INPUT, LARGEST_RANK = 2**12, 4
LARGEST_RESULT = N * LARGEST_INPUT * 12  # rank * |s| <= 12

Vector = list[int]
Row = tuple[str, int, int]


def _trade(size: int) -> Callable[[Vector, Vector], tuple[Vector, Vector]]:
    """The odd blocks of the first vector change places with the even blocks of the second."""

    def trade(a: Vector, b: Vector) -> tuple[Vector, Vector]:
        starts = range(0, LANES, 2 * size)
        return (
            [x for at in starts for v in (a, b) for x in v[at : at + size]],
            [x for at in starts for v in (a, b) for x in v[at + size : at + 2 * size]],
        )

    return trade


def _deal_pairs(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """`vshufps`: within each half, the even 32-bit words of both vectors, then the odd ones."""
    even, odd = (
        [v[half + word + i] for half in (0, 8) for v in (a, b) for word in words for i in (0, 1)]
        for words in ((0, 4), (2, 6))
    )
    return even, odd


def _layouts(pair: int) -> Iterator[tuple[Vector, Vector]]:
    """Which coefficient each lane of two neighbouring vectors holds, in layers 3 to 6."""
    first = 2 * LANES * pair
    vectors = list(range(first, first + LANES)), list(range(first + LANES, first + 2 * LANES))
    yield vectors
    for shuffle in (_trade(8), _trade(4), _deal_pairs):
        vectors = shuffle(*vectors)
        yield vectors


@dataclass
class Prime:
    q: int
    scale: int = 1  # every result comes out multiplied by this
    rows: list[Row] = field(default_factory=list)

    def __post_init__(self) -> None:
        powers = (pow(base, (self.q - 1) // N, self.q) for base in count(2))
        root = next(root for root in powers if pow(root, N // 2, self.q) == self.q - 1)
        # Entry 2^layer + block splits that block of that layer.
        self.roots = [pow(root, int(f"{k:07b}"[::-1], 2), self.q) for k in range(N // 2)]
        self.rounder = round(2**15 / self.q)

        forward_bound, self.forward_reductions = self._walk_forward()
        sums = 2 * LARGEST_RANK * forward_bound * self.product_bound(forward_bound)
        self.check("sum of products", sums, INT32)
        start = self.check("its reduction", (sums >> 16) + self.q // 2 + 2)
        self.result_bound, self.inverse_reductions = self._walk_inverse(start)

    def check(self, step: str, bound: int, limit: int = INT16) -> int:
        if bound > limit:
            raise OverflowError(f"modulo {self.q}, {step} can reach {bound}, above {limit}")
        self.rows.append((f"mod {self.q}: {step}", bound, limit))
        return bound

    def product_bound(self, bound: int) -> int:
        """Montgomery's (x w - m q) / 2^16, where |w| <= q / 2 and |m| <= 2^15."""
        return (bound * (self.q // 2) + 2**15 * self.q) >> 16

    def reduced_bound(self, bound: int) -> int:
        values = range(-bound, bound + 1)
        return max(abs(x - (x * self.rounder + 2**14 >> 15) * self.q) for x in values)

    def _walk_forward(self) -> tuple[int, int]:
        """A layer whose bit is set first reduces the operands that it does not multiply."""
        bound, reductions = LARGEST_INPUT, 0
        for layer in range(LAYERS):
            product = self.product_bound(bound)
            if bound + product > INT16:
                bound, reductions = self.reduced_bound(bound), reductions | 1 << layer
            bound = self.check(f"layer {layer + 1}", bound + product)
        return bound, reductions

    def _walk_inverse(self, bound: int) -> tuple[int, int]:
        """A layer whose bit is set reduces its sums, to leave room for the next doubling."""
        reductions = 0
        for layer in reversed(range(LAYERS)):
            bound = self.check(f"inverse layer {layer + 1}", 2 * bound)
            product = self.product_bound(bound)
            if layer and 2 * bound > INT16:
                bound, reductions = self.reduced_bound(bound), reductions | 1 << layer
            bound = max(bound, product)
        return bound, reductions

    def factor(self, values: Vector) -> str:
        """For Montgomery's product: each w 2^16, then those times 1 / q modulo 2^16."""
        plain = [centred(value << 16, self.q) for value in values]
        twisted = [centred(value * pow(self.q, -1, 2**16), 2**16) for value in plain]
        return _braces([_braces(plain), _braces(twisted)])

    def twiddles(self, exponent: int) -> list[str]:
        """Seven for the wide layers, as a binary tree; then four for each pair of vectors."""
        lanes = [[k] * LANES for k in range(1, 2**WIDE_LAYERS)]
        for pair in range(N // LANES // 2):
            for layer, (low, high) in enumerate(_layouts(pair), WIDE_LAYERS):
                assert [i + (N // 2 >> layer) for i in low] == high
                lanes.append([(N + i) >> 8 - layer for i in low])
        return [self.factor([pow(self.roots[k], exponent, self.q) for k in ks]) for ks in lanes]

    def secret_scale(self) -> int:
        """Undoes the inverse's 2^7 and the 2^-16 of the sum's reduction."""
        return self.scale * 2 ** (16 - LAYERS)

    def wraps(self) -> list[str]:
        """Lanes 2i and 2i + 1 hold a residue modulo x^2 - z. They are scaled, the second by z."""
        factors = []
        for pair in range(N // LANES // 2):
            *_, vectors = _layouts(pair)
            for vector, sign in zip(vectors, (1, -1), strict=True):
                wraps = [sign * self.roots[(N + i) >> 2] if i % 2 else 1 for i in vector]
                factors.append(self.factor([wrap * self.secret_scale() for wrap in wraps]))
        return factors


def _braces(items: list[int] | list[str]) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


# A result is x = r + LARGE t, where r is any residue modulo LARGE, and t = (x - r) / LARGE is
# small enough to be found modulo SMALL.
LARGE = Prime(7681)
SMALL = Prime(3329, scale=pow(LARGE.q, -1, 3329))
CENTRING_SHIFT = 10
CENTRING_FACTOR = round(2 ** (16 + CENTRING_SHIFT) / SMALL.q)


def _recombination() -> list[Row]:
    def centre(x: int) -> int:
        return (
            x
            - ((x * CENTRING_FACTOR >> 16) + 2 ** (CENTRING_SHIFT - 1) >> CENTRING_SHIFT) * SMALL.q
        )

    difference = SMALL.result_bound + SMALL.product_bound(LARGE.result_bound)
    found = max(abs(centre(x)) for x in range(-difference, difference + 1))
    true = (LARGEST_RESULT + LARGE.result_bound) // LARGE.q
    rows = [
        ("difference of the residues", difference, INT16),
        ("error of their quotient", found + true, SMALL.q - 1),  # a multiple of SMALL, hence 0
    ]
    for step, bound, limit in rows:
        if bound > limit:
            raise OverflowError(f"the {step} can reach {bound}, above {limit}")
    return rows


def bounds() -> dict[str, list[Row]]:
    return {"avx2": LARGE.rows + SMALL.rows + _recombination()}


def _definition(name: str, prime: Prime) -> str:
    def table(suffix: str, factors: list[str]) -> str:
        return c.array(f"static const ntt_factor ntt_{name}_{suffix}[{len(factors)}]", factors)

    fields = {
        "q": prime.q,
        "q_inverse": centred(pow(prime.q, -1, 2**16), 2**16),
        "rounder": prime.rounder,
        "forward_reductions": f"0x{prime.forward_reductions:02X}",
        "inverse_reductions": f"0x{prime.inverse_reductions:02X}",
    } | {table: f"ntt_{name}_{table}" for table in ("forward", "inverse", "secret")}
    return "\n".join(
        [
            table("forward", prime.twiddles(1)),
            table("inverse", prime.twiddles(-1)),
            table("secret", [*prime.wraps(), prime.factor([prime.secret_scale()] * LANES)]),
            c.array(f"static const ntt_prime ntt_{name}", (f".{k}={v}" for k, v in fields.items())),
        ]
    )


TYPES = """\
/* Each lane of w is a constant times 2^16, modulo q. `twisted` is w / q, modulo 2^16. */
typedef struct {
    _Alignas(32) int16_t w[16];
    int16_t twisted[16];
} ntt_factor;

typedef struct {
    int16_t q, q_inverse, rounder;                   /* q; 1 / q modulo 2^16; 2^15 / q */
    unsigned forward_reductions, inverse_reductions; /* a bit for each layer that reduces */
    const ntt_factor *forward, *inverse;             /* 7, then 4 for each pair of vectors */
    const ntt_factor *secret;                        /* one for each vector, then the bare scale */
} ntt_prime;
"""


def generate() -> dict[str, str]:
    bounds()
    parts = [
        TYPES,
        f"enum {{ NTT_CENTRING_FACTOR = {CENTRING_FACTOR}, "
        f"NTT_CENTRING_SHIFT = {CENTRING_SHIFT} }};\n",
        c.array(
            "static const ntt_factor ntt_large_inverted[1]", [SMALL.factor([SMALL.scale] * LANES)]
        ),
        _definition("large", LARGE),
        _definition("small", SMALL),
    ]
    text = c.header("SABER_AVX2_NTT_TABLES_H", "\n".join(parts))
    return {"src/arch/avx2/ntt_tables.h": banner(__name__, "Constants of the AVX2 NTTs.") + text}
