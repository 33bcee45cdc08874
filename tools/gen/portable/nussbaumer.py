"""The constants of src/mul/nussbaumer.c and of its assembly, and why they suffice."""

from tools.gen import Bound
from tools.gen.common import c
from tools.gen.common.operands import SECRET_LIMIT

BLOCK, PART = 16, 4  # coefficients in each
PART_BITS = 10  # hold a value of the secret at a point of the parts, with its sign
# The two halves, the sixteen points of each, and the product of two blocks each scale the result.
GAIN_BITS = (2 * BLOCK * PART).bit_length() - 1
EXACT_BITS = 31  # of a word, once the product of two blocks has halved it


def bounds() -> dict[str, list[Bound]]:
    """The public operand may wrap, since only the low bits count. The secret must not."""
    at_point = BLOCK * SECRET_LIMIT
    rows = [("secret at a point, in a byte", at_point, 2**7 - 1)]
    for sums in range(3):
        limit = 2 ** (PART_BITS + sums - 1) - 1
        rows += [(f"factor after {sums} sums of Karatsuba", at_point * PART * 2**sums, limit)]
    return {"Nussbaumer": [*rows, ("bits of the scaled result", 13 + GAIN_BITS, EXACT_BITS)]}


def generate() -> dict[str, str]:
    sizes = c.enum("NUSSBAUMER", BLOCK=BLOCK, PART=PART, PART_BITS=PART_BITS, GAIN_BITS=GAIN_BITS)
    summary = "The sizes of Nussbaumer's transform."
    text = c.header(__name__, summary, "SABER_NUSSBAUMER_CONSTANTS_H", sizes)
    return {"src/mul/generated/nussbaumer_constants.h": text}
