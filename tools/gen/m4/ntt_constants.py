"""The modulus, tables and worst-case bounds of the Cortex-M4's NTT; m4_ntt.py has the code.

Six layers, in three passes of two, leave 64 blocks modulo x^4 - root.
"""

from fractions import Fraction
from math import ceil

from tools.gen import Bound, banner
from tools.gen.common import c, ntt
from tools.gen.common.ntt import INT32_MAX, Pass, centred
from tools.gen.common.operands import PUBLIC_LIMIT, SECRET_LIMITS

# Q is 1 modulo 2^13 and above twice any sum of products. It is one of the few such primes at
# which a scale makes the first pass's four factors so small that their products need no reduction.
Q = 28_991_489
PUBLIC_SCALE = 7505
HEAD, MIDDLE, TAIL = Pass(0, 2), Pass(2, 2), Pass(4, 2)
TWIDDLES = ntt.twiddles(Q, ntt.root_of_order_512(Q))

# The secret takes back that scale, the 64 that the inverse adds and the 2^-32 of block products.
SECRET_SCALE = 2**32 * pow(64 * PUBLIC_SCALE, -1, Q)
QUARTER_ROOTS = [TWIDDLES[2], -TWIDDLES[2], TWIDDLES[3], -TWIDDLES[3]]  # of x^64 - root


def factors(scale: int, quarter: int = 0) -> list[int]:
    """What the first pass multiplies coefficients j, j + 64, j + 128 and j + 192 by."""
    return [centred(scale * QUARTER_ROOTS[quarter] ** i, Q) for i in range(4)]


def quotient(twiddle: int) -> int:
    return round(Fraction(twiddle << 32, Q))


def tree(shape: Pass, block: int) -> list[int]:
    return [TWIDDLES[index] for index in shape.tree(block)]


def pairs(twiddles: list[int]) -> list[int]:
    return [word for twiddle in twiddles for word in (twiddle, quotient(twiddle))]


def tail_entry(block: int) -> list[int]:
    """Three twiddles with their quotients, then the roots of the four blocks that they leave."""
    twiddles = tree(TAIL, block)
    return pairs(twiddles) + [centred(sign * w << 32, Q) for w in twiddles[1:] for sign in (1, -1)]


def _error(size: int, twiddle: int) -> Fraction:
    """How far size * twiddle / Q can lie from its estimate, before that is rounded."""
    return size * abs(Fraction(twiddle, Q) - Fraction(quotient(twiddle), 2**32))


def _barrett(size: int, twiddle: int) -> int:
    return ceil(Q * (_error(size, twiddle) + Fraction(1, 2)))


def _twiddles_of(layer: int) -> list[int]:
    return TWIDDLES[2 ** (layer - 1) : 2**layer]


def _forward(size: int, scale: int) -> list[int]:
    """After layers 2 to 6."""
    sizes = [size * sum(map(abs, factors(scale)))]
    for layer in range(3, 7):
        sizes.append(sizes[-1] + max(_barrett(sizes[-1], w) for w in _twiddles_of(layer)))
    return sizes


def _inverse(size: int) -> list[int]:
    """The sums and differences of layers 6 to 1. Sums are reduced in layer 6 alone."""
    blocks, worst = [[size]] * 64, []
    for layer in range(6, 0, -1):
        halves = zip(blocks[::2], blocks[1::2], strict=True)
        sums = [[x + y for x, y in zip(low, high, strict=True)] for low, high in halves]
        worst.append(max(map(max, sums)))
        blocks = [
            [_barrett(x, 1) if layer == 6 else x for x in block] + [_barrett(x, w) for x in block]
            for block, w in zip(sums, reversed(_twiddles_of(layer)), strict=True)
        ]
    return worst


def bounds() -> dict[str, list[Bound]]:
    public = _forward(PUBLIC_LIMIT, PUBLIC_SCALE)
    secrets = {rank: _forward(size, SECRET_SCALE) for rank, size in SECRET_LIMITS.items()}
    rows = [(f"public, layer {n}", size, INT32_MAX) for n, size in enumerate(public, 2)]
    rows += [(f"secret, layer {n}", size, INT32_MAX) for n, size in enumerate(secrets[2], 2)]

    # A Montgomery reduction leaves x / 2^32 + Q / 2; so a twisted value is below an untwisted one.
    total = max(r * ((4 * public[-1] * s[-1] >> 32) + Q // 2 + 1) for r, s in secrets.items())
    inverse = _inverse(total)
    rows.append(("sum of block products", total, INT32_MAX))
    rows += [(f"inverse, layer {6 - n}", size, INT32_MAX) for n, size in enumerate(inverse)]

    # The last quotient must be the right one, not merely a near one.
    true = max(rank * limit for rank, limit in SECRET_LIMITS.items()) * ntt.N * PUBLIC_LIMIT
    doubt = ceil(Q * max(_error(inverse[-1], w) for w in (1, TWIDDLES[1])))
    rows.append(("result, with the last quotient's error", true + doubt, Q // 2))
    return {f"Cortex-M4 NTT modulo {Q:,}": rows}


def generate() -> dict[str, str]:
    tables = {
        "saber_m4_middle_twiddles": [pairs(tree(MIDDLE, k)) for k in range(MIDDLE.blocks)],
        "saber_m4_tail_twiddles": [tail_entry(k) for k in range(TAIL.blocks)],
        "saber_m4_secret_factors": [[16 * f for f in factors(SECRET_SCALE, k)] for k in range(4)],
    }
    arrays = [
        f"static const int32_t {name}[{len(rows)}][{len(rows[0])}] = {{\n"
        + "".join(f"    {c.braces(row)},\n" for row in rows)
        + "};\n"
        for name, rows in tables.items()
    ]
    text = banner(__name__, "Tables of the Cortex-M4's NTT.")
    return {
        "src/arch/armv7em/generated/ntt_tables.h": text
        + c.header("SABER_M4_NTT_TABLES_H", "\n".join(arrays))
    }
