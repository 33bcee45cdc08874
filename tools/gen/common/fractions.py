"""How a share of a product leaves the modulus of an NTT: src/share_kernels.h has the idea."""

from fractions import Fraction
from math import ceil

from tools.gen import Bound
from tools.gen.common.ntt import centred

SHARE_LIMIT = 2**28  # the magnitude of a share of a secret's coefficient
Q_BITS, FRACTION_BITS = 13, 16
OFFSET = 0x24000  # 2.25 units of the 16 bits that are kept


def as_fraction(factor: int, modulus: int, words: int = 2) -> list[int]:
    """The signed words, highest first, of what takes x to the fraction for x times the factor."""
    numerator = -factor * pow(2, -Q_BITS, modulus) % modulus
    rest, digits = round(Fraction(numerator << 32 * words, modulus)), []
    for _ in range(words):
        digits.append(centred(rest, 2**32))
        rest = rest - digits[-1] >> 32
    return digits[::-1]


def fraction_bound(largest: int, modulus: int, error: Fraction) -> Bound:
    """Two shares, each with that error, an offset of 2.25 and a floor, must add up to a noise of 0
    to 7. They do if they are less than 3.5 from the truth before those."""
    distance = (Fraction(largest, modulus << Q_BITS) + 2 * error) * 2**FRACTION_BITS
    return "the noise of two shares, in thousandths", ceil(1000 * distance), 3499
