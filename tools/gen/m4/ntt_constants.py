"""The modulus, tables and worst-case bounds of the Cortex-M4's NTT; ntt.py has the code.

Six layers leave 64 blocks modulo x^4 - root.
"""

from fractions import Fraction
from itertools import count
from math import ceil, isqrt

from tools.gen import Bound
from tools.gen.common import c, ntt
from tools.gen.common.fractions import SHARE_LIMIT, as_fraction, fraction_bound
from tools.gen.common.ntt import INT32_MAX, Pass, centred
from tools.gen.common.operands import PUBLIC_LIMIT, SECRET_LIMITS

HEAD, MIDDLE, TAIL = Pass(0, 2), Pass(2, 2), Pass(4, 2)
BLOCKS, TAIL_ENTRY_BYTES = 64, 56
HEAD_GROUPS = 16  # of a share, for each row of the table
REDUCED_BLOCKS = 4  # the first, which no twiddle of the inverse would ever reduce


def _largest_result() -> int:
    return max(rank * limit for rank, limit in SECRET_LIMITS.items()) * ntt.N * PUBLIC_LIMIT


def _prime_and_scale() -> tuple[int, int]:
    """The first prime that is 1 modulo 2^13, covers any result with an eighth to spare, and has a
    scale that makes the first pass's four factors so small that their products need no reduction.
    The four can trade places, so the scale is the least of them."""
    for q in count(_largest_result() * 9 // 4 + 1, 2**13):
        if all(q % divisor for divisor in range(3, isqrt(q) + 1, 2)):
            root = pow(ntt.root_of_unity(q), 64, q)
            limit = (INT32_MAX - 3 * q) // PUBLIC_LIMIT  # each further layer adds up to 3/4 q
            for scale in (s for s in range(1, limit // 4) if (s * root + limit) % q < 2 * limit):
                if sum(abs(centred(scale * root**i, q)) for i in range(4)) < limit:
                    return q, scale
    raise AssertionError


Q, SCALE = _prime_and_scale()
TWIDDLES = ntt.twiddles(Q, ntt.root_of_unity(Q))
QUARTER_ROOTS = [TWIDDLES[2], -TWIDDLES[2], TWIDDLES[3], -TWIDDLES[3]]  # of x^64 - root
FIRST_ROOT = TWIDDLES[BLOCKS // 2]  # that of block 0; the others' are its odd powers


def factors(quarter: int = 0) -> list[int]:
    """What the first pass multiplies coefficients j, j + 64, j + 128 and j + 192 by."""
    return [centred(SCALE * QUARTER_ROOTS[quarter] ** i, Q) for i in range(4)]


def quotient(twiddle: int) -> int:
    return round(Fraction(twiddle << 32, Q))


def tree(shape: Pass, block: int) -> list[int]:
    return [TWIDDLES[index] for index in shape.tree(block)]


def pairs(twiddles: list[int]) -> list[int]:
    return [word for twiddle in twiddles for word in (twiddle, quotient(twiddle))]


def tail_entry(block: int) -> list[int]:
    """Three twiddles with their quotients, then the roots of the four blocks that they leave:
    each as the factor for a high word, and for a low one."""
    twiddles = tree(TAIL, block)
    roots = [sign * w for w in twiddles[1:] for sign in (1, -1)]
    return pairs(twiddles) + [word for r in roots for word in (centred(r << 32, Q), r % Q)]


def inverse_twiddle(distance: int, block: int) -> int:
    """For the butterfly of that block with the one `distance` further on."""
    return centred(pow(FIRST_ROOT, -BLOCKS // distance * (block % distance), Q), Q)


def twist(block: int) -> int:
    """It also takes out both scales, the 64 that the inverse adds and the products' 2^-32."""
    return centred(pow(BLOCKS * SCALE**2 * FIRST_ROOT**block, -1, Q) << 32, Q)


def inverse_entry(block: int) -> list[int]:
    return pairs([inverse_twiddle(8, block), *(inverse_twiddle(16, block + k) for k in (0, 8))])


def gather_entry(block: int) -> list[int]:
    """A twiddle and its quotient, minus the quotients of two twists, and their low halves."""
    low, high = twist(block), twist(block + 32)
    halves = centred(low % 2**16 + (high << 16), 2**32)
    return [*pairs([inverse_twiddle(32, block)]), -quotient(low), -quotient(high), halves]


def fraction_entry(block: int) -> list[int]:
    """As gather_entry, for a share, which has no scale."""
    fractions = (as_fraction(SCALE * twist(b), Q) for b in (block, block + 32))
    return [*pairs([inverse_twiddle(32, block)]), *(word for pair in fractions for word in pair)]


def _error(size: int, twiddle: int) -> Fraction:
    """How far size * twiddle / Q can lie from its estimate, before that is rounded."""
    return size * abs(Fraction(twiddle, Q) - Fraction(quotient(twiddle), 2**32))


def _barrett(size: int, twiddle: int) -> int:
    return ceil(Q * (_error(size, twiddle) + Fraction(1, 2)))


def _twiddles_of(layer: int) -> list[int]:
    return TWIDDLES[2 ** (layer - 1) : 2**layer]


def _forward(size: int) -> list[int]:
    """After layers 2 to 6."""
    sizes = [size * sum(map(abs, factors()))]
    for layer in range(3, 7):
        sizes.append(sizes[-1] + max(_barrett(sizes[-1], w) for w in _twiddles_of(layer)))
    return sizes


def _inverse(size: int) -> list[int]:
    """After each layer. In the first two, a twiddle of 1 reduces nothing."""
    blocks = [_barrett(size, 1)] * REDUCED_BLOCKS + [size] * (BLOCKS - REDUCED_BLOCKS)
    worst = []
    for distance in (1, 2, 4, 8, 16, 32):
        for low in (block for block in range(BLOCKS) if not block & distance):
            w, high = inverse_twiddle(distance, low), blocks[low + distance]
            blocks[low] += high if w == 1 and distance < 4 else _barrett(high, w)
            blocks[low + distance] = blocks[low]
        worst.append(max(blocks))
    return worst


def _product(public: int, secret: int) -> int:
    """What one product adds to a sum. A Montgomery reduction leaves x / 2^32 + Q / 2."""
    term = (public * secret >> 32) + 1
    twisted = ((public * Q >> 33) + Q // 2 + 1) * secret >> 32  # a term whose a took the root
    folded = Q + (6 * term * Q >> 33)  # all the terms of two products that wrap
    return max(4 * term, 3 * term + max(3 * twisted, folded)) + Q // 2 + 1


def bounds() -> dict[str, list[Bound]]:
    public = _forward(PUBLIC_LIMIT)
    secrets = {rank: _forward(size) for rank, size in SECRET_LIMITS.items()}
    rows = [(f"public, layer {n}", size, INT32_MAX) for n, size in enumerate(public, 2)]
    rows += [(f"secret, layer {n}", size, INT32_MAX) for n, size in enumerate(secrets[2], 2)]

    total = max(rank * _product(public[-1], s[-1]) for rank, s in secrets.items())
    inverse = _inverse(total)
    rows.append(("sum of block products", total, INT32_MAX))
    rows += [(f"inverse, layer {n}", size, INT32_MAX) for n, size in enumerate(inverse, 1)]

    # The last quotient must be the right one, not merely a near one.
    doubt = ceil(Q * max(_error(inverse[-1], twist(block)) for block in range(BLOCKS)))
    rows.append(("result, with the last quotient's error", _largest_result() + doubt, Q // 2))

    share = SHARE_LIMIT
    for layer in range(1, 7):
        share += max(_barrett(share, w) for w in _twiddles_of(layer))
    rows.append(("share, layer 6", share, INT32_MAX))
    rows.append(("share, reduced to no more than a secret", _barrett(share, 1), secrets[4][-1]))
    rows.append(fraction_bound(_largest_result(), Q, Fraction(2, 2**32)))
    return {f"Cortex-M4 NTT modulo {Q:,}": rows}


def generate() -> dict[str, str]:
    tables = {
        "saber_m4_middle_twiddles": [pairs(tree(MIDDLE, k)) for k in range(MIDDLE.blocks)],
        "saber_m4_tail_twiddles": [tail_entry(k) for k in range(TAIL.blocks)],
        "saber_m4_secret_factors": [[16 * f for f in factors(k)] for k in range(2)],
        "saber_m4_inverse_twiddles": [inverse_entry(k) for k in range(8)],
        "saber_m4_gather_twiddles": [gather_entry(k) for k in range(32)],
        "saber_m4_head_twiddles": [pairs(tree(HEAD, 0))] * (HEAD.stride // HEAD_GROUPS),
        "saber_m4_fraction_twiddles": [fraction_entry(k) for k in range(32)],
    }
    arrays = [
        f"static const int32_t {name}[{len(rows)}][{len(rows[0])}] = {{\n"
        + "".join(f"    {c.braces(row)},\n" for row in rows)
        + "};\n"
        for name, rows in tables.items()
    ]
    summary = "Tables of the Cortex-M4's NTT."
    text = c.header(__name__, summary, "SABER_M4_NTT_TABLES_H", "\n".join(arrays))
    return {"src/arch/armv7em/generated/ntt_tables.h": text}
