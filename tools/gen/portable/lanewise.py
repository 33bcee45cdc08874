"""Tables and bounds of the NTTs in src/mul/lanewise.c."""

from tools.gen import Bound
from tools.gen.common import c
from tools.gen.common.ntt import INT16_MAX
from tools.gen.common.two_primes import (
    CENTRING_FACTOR,
    CENTRING_SHIFT,
    LARGE,
    LAYERS,
    MODULI,
    SMALL,
    Prime,
    recombination_rows,
)

RUN = 16


def _rows(prime: Prime) -> list[Bound]:
    """Here a sum stays in 16 bits, and is reduced after each product."""
    secret = prime.product_bound(prime.forward_bound)
    product = (prime.forward_bound * secret + 2**15 * prime.q) >> 16
    before = prime.sum_bound + 2 * product
    own = {
        "sum of products": (before, INT16_MAX),
        "its reduction": (prime.reduced_bound(before), prime.sum_bound),
    }
    return [(row[0], *own.get(row[0].partition(": ")[2], row[1:])) for row in prime.rows]


def bounds() -> dict[str, list[Bound]]:
    return {f"Lanewise NTT {MODULI}": _rows(LARGE) + _rows(SMALL) + recombination_rows()}


def _runs(prime: Prime, values: list[int]) -> list[str]:
    return [prime.factor(values[at : at + RUN]) for at in range(0, len(values), RUN)]


def _twiddles(prime: Prime, exponent: int) -> list[str]:
    """Butterfly i of a layer belongs to block i mod 2^layer. Each layer lists one period."""
    blocks = [(1 << k) + i % (1 << k) for k in range(LAYERS) for i in range(max(RUN, 1 << k))]
    return _runs(prime, [pow(prime.roots[block], exponent, prime.q) for block in blocks])


def _definition(name: str, prime: Prime) -> str:
    wraps = [sign * root for root in prime.roots[2 ** (LAYERS - 1) :] for sign in (1, -1)]
    tables = {
        "forward": _twiddles(prime, 1),
        "inverse": _twiddles(prime, -1),
        "wraps": _runs(prime, wraps),
        "scale": _runs(prime, [prime.secret_scale()] * RUN),
    }
    fields = prime.fields() | {table: f"lanewise_{name}_{table}" for table in tables}
    arrays = {f"lanewise_factor lanewise_{name}_{table}[]": runs for table, runs in tables.items()}
    arrays[f"lanewise_prime lanewise_{name}"] = [f".{k}={v}" for k, v in fields.items()]
    return "\n".join(c.array(f"static const {what}", items) for what, items in arrays.items())


TYPES = f"""\
enum {{ LANEWISE_RUN = {RUN} }};
enum {{ LANEWISE_CENTRING_FACTOR = {CENTRING_FACTOR}, LANEWISE_CENTRING_SHIFT = {CENTRING_SHIFT} }};

/* Each w is a constant times 2^16, modulo q. `twisted` is w / q, modulo 2^16. */
typedef struct {{
    _Alignas(16) int16_t w[LANEWISE_RUN];
    int16_t twisted[LANEWISE_RUN];
}} lanewise_factor;

typedef struct {{
    int16_t q, q_inverse, rounder;                   /* q; 1 / q modulo 2^16; 2^15 / q */
    unsigned forward_reductions, inverse_reductions; /* a bit for each layer that reduces */
    const lanewise_factor *forward, *inverse;        /* one period of each layer's twiddles */
    const lanewise_factor *wraps, *scale;            /* x^2 in each residue; the secret's factor */
}} lanewise_prime;
"""


def generate() -> dict[str, str]:
    inverted = c.array(
        "static const lanewise_factor lanewise_large_inverted[]", _runs(SMALL, [SMALL.scale] * RUN)
    )
    body = "\n".join([TYPES, inverted, _definition("large", LARGE), _definition("small", SMALL)])
    text = c.header(__name__, "Constants of the lanewise NTTs.", "SABER_LANEWISE_TABLES_H", body)
    return {"src/mul/generated/lanewise_tables.h": text}
