"""The constants and bounds of src/arch/aarch64/ntt.c: a complete NTT in 32-bit lanes."""

from fractions import Fraction
from math import ceil

from tools.gen import Bound
from tools.gen.common.c import braces, header
from tools.gen.common.ntt import INT32_MAX, N, centred, root_of_unity, twiddles
from tools.gen.common.operands import MAX_RANK, PUBLIC_LIMIT, SECRET_LIMIT, SECRET_SUM_LIMIT

Q = 6400**2 + 1  # a prime, whose root of -1 is small enough to need no reduction
HALF = Fraction(1, 2)
LAYERS, PASS_LAYERS, LANES = 8, 4, 4
ROOTS = twiddles(Q, root_of_unity(Q))


def _quotient(w: int) -> int:
    return round(Fraction(w << 31, Q))


def _product(x: int, error: Fraction = HALF) -> int:
    """Barrett's x w - q round(x w' / 2^31), where w' is within `error` of 2^31 w / q."""
    return ceil(Q * (HALF + x * error / 2**31))


def _forward(name: str, limit: int) -> list[Bound]:
    bound = limit * (1 + abs(ROOTS[1]))
    rows = [(f"{name}, layer 1", bound, INT32_MAX)]
    for layer in range(2, LAYERS + 1):
        bound += _product(bound)
        rows.append((f"{name}, layer {layer}", bound, INT32_MAX))
    return rows


def bounds() -> dict[str, list[Bound]]:
    public, secret = _forward("public", PUBLIC_LIMIT), _forward("secret", SECRET_LIMIT)
    error = HALF + Fraction(secret[-1][1], 2**32)  # of the secret's quotient
    bound = MAX_RANK * _product(public[-1][1], error)
    rows = [*public, *secret, ("error of a secret, in 2^-31", ceil(error * Q), 2**30 - 1)]
    rows.append(("sum of products", bound, INT32_MAX))
    for layer in range(LAYERS, 0, -1):
        bound *= 2
        rows.append((f"inverse, layer {layer}", bound, INT32_MAX))
        if layer % PASS_LAYERS == 1:  # a pass ends by reducing its sums too
            bound = _product(bound)
    true = N * PUBLIC_LIMIT * SECRET_SUM_LIMIT
    return {"AArch64 NTT": [*rows, ("error of a result, a multiple of q", bound + true, Q - 1)]}


def _tree(roots: list[int], nodes: list[int]) -> str:
    """The 15 twiddles of a pass, in which each lane splits one of these nodes."""
    rows = []
    for layer in range(PASS_LAYERS):
        for block in range(1 << layer):
            w = [roots[(node << layer) + block] for node in nodes]
            rows.append(f"        {braces([braces(w), braces(map(_quotient, w))])},\n")
    return f"    {{\n{''.join(rows)}    }},\n"


def _table(name: str, roots: list[int]) -> str:
    inner = [list(range(first, first + LANES)) for first in range(16, 32, LANES)]
    trees = "".join(_tree(roots, nodes) for nodes in [[1] * LANES, *inner])
    return f"static const neon_twiddle {name}[5][15] = {{\n{trees}}};\n"


def generate() -> dict[str, str]:
    scale = Fraction(pow(N, -1, Q) << 31, Q)
    inverses = [centred(pow(root, -1, Q), Q) for root in ROOTS]
    body = f"""\
enum {{
    NEON_Q = {Q},
    NEON_ONE_QUOTIENT = {_quotient(1)},
    /* 2^31 w / q for w = 1 / 256 modulo q: the nearest integer, and the rest in units of 2^-31. */
    NEON_SCALE_WHOLE = {round(scale)},
    NEON_SCALE_REST = {round((scale - round(scale)) * 2**31)}
}};

typedef struct {{
    int32_t w[4], quotient[4]; /* round(2^31 w / q) */
}} neon_twiddle;

/* A tree for the outer pass, and one for each quarter of the inner pass. */
{_table("neon_forward", ROOTS)}
{_table("neon_inverse", inverses)}"""
    text = header(__name__, f"Constants of the NTT modulo {Q}.", "SABER_AARCH64_NTT_TABLES_H", body)
    return {"src/arch/aarch64/generated/ntt_tables.h": text}
