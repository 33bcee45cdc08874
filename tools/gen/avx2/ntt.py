"""Tables and bounds of the NTTs in src/arch/avx2/ntt.c."""

from collections.abc import Callable, Iterator

from tools.gen import Bound
from tools.gen.common import c
from tools.gen.common.ntt import N
from tools.gen.common.two_primes import (
    CENTRING_FACTOR,
    CENTRING_SHIFT,
    LARGE,
    MODULI,
    SMALL,
    Prime,
    recombination_rows,
)

LANES = 16
WIDE_LAYERS = 3  # in these, a twiddle serves whole vectors of several pairs
Vector = list[int]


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


def _twiddles(prime: Prime, exponent: int) -> list[str]:
    """Seven for the wide layers, as a binary tree; then four for each pair of vectors."""
    lanes = [[k] * LANES for k in range(1, 2**WIDE_LAYERS)]
    for pair in range(N // LANES // 2):
        for layer, (low, high) in enumerate(_layouts(pair), WIDE_LAYERS):
            assert [i + (N // 2 >> layer) for i in low] == high
            lanes.append([(N + i) >> 8 - layer for i in low])
    return [prime.factor([pow(prime.roots[k], exponent, prime.q) for k in ks]) for ks in lanes]


def _wraps(prime: Prime) -> list[str]:
    """Lanes 2i and 2i + 1 hold a residue modulo x^2 - z. They are scaled, the second by z."""
    factors = []
    for pair in range(N // LANES // 2):
        *_, vectors = _layouts(pair)
        for vector, sign in zip(vectors, (1, -1), strict=True):
            wraps = [sign * prime.roots[(N + i) >> 2] if i % 2 else 1 for i in vector]
            factors.append(prime.factor([wrap * prime.secret_scale() for wrap in wraps]))
    return factors


def bounds() -> dict[str, list[Bound]]:
    return {f"AVX2 NTT {MODULI}": LARGE.rows + SMALL.rows + recombination_rows()}


def _definition(name: str, prime: Prime) -> str:
    def table(suffix: str, factors: list[str]) -> str:
        return c.array(f"static const ntt_factor ntt_{name}_{suffix}[{len(factors)}]", factors)

    fields = prime.fields() | {
        table: f"ntt_{name}_{table}" for table in ("forward", "inverse", "secret")
    }
    return "\n".join(
        [
            table("forward", _twiddles(prime, 1)),
            table("inverse", _twiddles(prime, -1)),
            table("secret", [*_wraps(prime), prime.factor([prime.secret_scale()] * LANES)]),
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
    summary = "Constants of the AVX2 NTTs."
    text = c.header(__name__, summary, "SABER_AVX2_NTT_TABLES_H", "\n".join(parts))
    return {"src/arch/avx2/generated/ntt_tables.h": text}
