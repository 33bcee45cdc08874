"""Constants and tables of the NTT in src/mul/barrett.h."""

from math import isqrt

from tools.gen import Bound, banner
from tools.gen.common import c, ntt
from tools.gen.common.ntt import INT32_MAX, N, Pass, centred
from tools.gen.common.operands import MAX_RANK, PUBLIC_LIMIT, SECRET_LIMIT, SECRET_SUM_LIMIT

Q = 2**25 - 2**12 + 1
HEAD, MIDDLE, TAIL = Pass(0, 2), Pass(2, 3), Pass(5, 3)
TWIDDLES = ntt.twiddles(Q, ntt.root_of_order_512(Q))

# The first layer is low ± sqrt(-1) high. Scaled by LOW_SCALE, both factors are near sqrt(Q), and
# products with 13-bit inputs need no reduction.
LOW_SCALE = next(k for k in range(1, Q) if abs(centred(k * TWIDDLES[1], Q)) <= isqrt(Q))
HIGH_SCALE = centred(LOW_SCALE * TWIDDLES[1], Q)

# The secret carries the inverse of that scale, of the 256 that the inverse transform adds, and of
# the 2^-32 of the pointwise product. Quarter k is the residue modulo x^64 - QUARTER_ROOTS[k].
SECRET_SCALE = 2**32 * pow(256 * LOW_SCALE, -1, Q)
QUARTER_ROOTS = [TWIDDLES[2], -TWIDDLES[2], TWIDDLES[3], -TWIDDLES[3]]
SECRET_FACTORS = [[centred(SECRET_SCALE * root**i, Q) for i in range(4)] for root in QUARTER_ROOTS]


def quotient(twiddle: int) -> int:
    """Rounded up, so that the high word of its product with Q is the twiddle again."""
    return -(-twiddle * 2**32 // Q)


def table() -> list[int]:
    indices = []
    for quarter in range(MIDDLE.blocks):
        indices += MIDDLE.tree(quarter)
        for block in range(MIDDLE.size):
            indices += TAIL.tree(MIDDLE.size * quarter + block)
    return [TWIDDLES[index] for index in indices]


def _times(x: int) -> int:
    """The quotient's rounding up leaves less than Q x / 2^32 beside [0, Q)."""
    return Q + (Q * x >> 32) + 1


def _shrink(x: int) -> int:
    return 2**25 + (2**25 - Q) * (x // 2**25 + 1)


def bounds() -> dict[str, list[Bound]]:
    public: list[Bound] = [("layer 1", PUBLIC_LIMIT * (LOW_SCALE + abs(HIGH_SCALE)), INT32_MAX)]
    for shape in (Pass(1, 1), MIDDLE, TAIL):
        public += shape.grow(public[-1][1], _times)
    factors = max(sum(map(abs, row)) for row in SECRET_FACTORS)
    secret: list[Bound] = [("layers 1 and 2", SECRET_LIMIT * factors, INT32_MAX)]
    for shape in (MIDDLE, TAIL):
        secret += shape.grow(secret[-1][1], _times)

    largest = MAX_RANK * ((public[-1][1] * secret[-1][1] >> 32) + Q // 2 + 2)
    rows = public + [(f"secret, {step}", worst, limit) for step, worst, limit in secret]
    rows.append(("sum of four products", largest, INT32_MAX))
    for shape in (TAIL, MIDDLE, HEAD):
        values = [largest] * shape.size
        rows += shape.grow_inverse(values, _times)
        largest = max(values[0] if shape is HEAD else _shrink(values[0]), *values[1:])
    # Centring takes the nearest multiple of 2^25 for that of Q.
    drift = (2**25 - Q) * (largest // Q + 1)
    true = N * PUBLIC_LIMIT * SECRET_SUM_LIMIT
    rows.append(("true sum, with the drift of centring", true + drift, 2**24 - 1))
    return {f"Barrett NTT modulo {Q:,}": rows}


def generate() -> dict[str, str]:
    first = ", ".join(c.braces([quotient(w), w]) for w in TWIDDLES[1:4])
    factors = ", \\\n     ".join(map(c.braces, SECRET_FACTORS))
    tables: dict[str, list[int]] = {
        "int32_t saber_barrett_twiddles[504]": [x for w in table() for x in (quotient(w), w)],
        "int32_t saber_barrett_quotients[252]": [quotient(w) for w in table()],
    }
    declarations = (
        f"#define SABER_BARRETT_Q {Q}\n"
        f"#define SABER_BARRETT_Q_INVERSE {pow(Q, -1, 2**32)}U /* modulo 2^32 */\n"
        f"#define SABER_BARRETT_LOW_SCALE {LOW_SCALE}\n"
        f"#define SABER_BARRETT_HIGH_SCALE ({HIGH_SCALE}) /* LOW_SCALE * sqrt(-1) */\n"
        f"#define SABER_BARRETT_FIRST_TWIDDLES \\\n    {{{first}}}\n"
        f"#define SABER_BARRETT_SECRET_FACTORS \\\n    {{{factors}}}\n\n"
    ) + "".join(f"extern SABER_TABLE {name};\n" for name in tables)
    return {
        "src/mul/generated/barrett_constants.h": banner(__name__, "Constants of the Barrett NTT.")
        + c.header("SABER_BARRETT_CONSTANTS_H", declarations),
        "src/mul/generated/barrett_constants.c": banner(__name__, "Tables of the Barrett NTT.")
        + '#include "mul/generated/barrett_constants.h"\n\n'
        + "\n".join(c.array(f"SABER_TABLE {name}", values) for name, values in tables.items()),
    }
