"""The AES S-box as a circuit of AND and XOR, through the subfield GF(16).

Let Y + Y^16 = 1. Then x = a Y + b Y^16 with a and b in the subfield, where its norm x^17 also lies:
N = a b + (a + b)^2 Y^17. The inverse of x is x^16 / N = (b / N) Y + (a / N) Y^16.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations, product
from operator import xor

from tools.gen.common import c

Wires = Sequence[str]  # the bits of a value, lowest first


def times(x: int, y: int) -> int:
    """In AES's field."""
    result = 0
    for bit in reversed(range(8)):
        result = result << 1 ^ (result >> 7) * 0x11B ^ (y >> bit & 1) * x
    return result


def power(x: int, exponent: int) -> int:
    return reduce(times, [x] * exponent, 1)


def affine(x: int) -> int:
    """The linear part of the map that follows the inversion."""
    spread = x ^ x << 1 ^ x << 2 ^ x << 3 ^ x << 4
    return spread & 0xFF ^ spread >> 8


# A nibble stands for a polynomial in G, modulo G^4 + G + 1; and a byte for its nibbles a and b.
G = next(x for x in range(256) if power(x, 4) == x ^ 1)
Y = next(x for x in range(256) if power(x, 16) == x ^ 1)
NIBBLES = [reduce(xor, (power(G, i) * (n >> i & 1) for i in range(4))) for n in range(16)]
BYTES = [times(a, Y) ^ times(b, Y ^ 1) for b, a in product(NIBBLES, NIBBLES)]


class Circuit:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def gate(self, expression: str) -> str:
        name = f"t{len(self.lines)}"
        self.lines.append(f"const uint32_t {name} = {expression};")
        return name

    def linear(self, wires: Wires, function: Callable[[int], int], width: int) -> Wires:
        """Again and again, adds the two wires that the most outputs need together."""
        images = {wire: function(1 << i) for i, wire in enumerate(wires)}
        sums = [[wire for wire in wires if images[wire] >> bit & 1] for bit in range(width)]
        while pairs := Counter(pair for terms in sums for pair in combinations(terms, 2)):
            [((x, y), _)] = pairs.most_common(1)
            both = self.gate(f"{x} ^ {y}")
            for terms in sums:
                if x in terms and y in terms:
                    terms[:] = [*(term for term in terms if term not in (x, y)), both]
        return [wire for [wire] in sums]

    def multiply(self, x: Wires, y: Wires) -> Wires:
        diagonals = [
            self.gate(" ^ ".join(f"({x[i]} & {y[k - i]})" for i in range(4) if 0 <= k - i < 4))
            for k in range(7)
        ]
        return self.linear(diagonals, lambda bit: NIBBLES.index(power(G, bit.bit_length() - 1)), 4)

    def invert(self, x: Wires) -> Wires:
        """By the algebraic normal form, which has no term of degree 0 or 4."""
        inverses = [NIBBLES.index(power(element, 14)) for element in NIBBLES]
        monomials = {1 << i: wire for i, wire in enumerate(x)}
        for m in range(1, 15):
            if m not in monomials:
                monomials[m] = self.gate(f"{monomials[m & -m]} & {monomials[m & m - 1]}")
        terms = [reduce(xor, (inverses[n] for n in range(16) if n & m == n)) for m in monomials]
        return self.linear([*monomials.values()], lambda bit: terms[bit.bit_length() - 1], 4)


def square_term(x: int) -> int:
    """(a + b)^2 Y^17, which is linear in x."""
    a_plus_b = NIBBLES[(x ^ x >> 4) & 15]
    return NIBBLES.index(times(power(a_plus_b, 2), power(Y, 17)))


def s_box() -> list[str]:
    circuit = Circuit()
    x = circuit.linear([circuit.gate(f"planes[{i}]") for i in range(8)], BYTES.index, 8)
    a, b = x[:4], x[4:]
    terms = zip(circuit.multiply(a, b), circuit.linear(x, square_term, 4), strict=True)
    reciprocal = circuit.invert([circuit.gate(f"{p} ^ {q}") for p, q in terms])
    inverse = [*circuit.multiply(b, reciprocal), *circuit.multiply(a, reciprocal)]
    out = circuit.linear(inverse, lambda byte: affine(BYTES[byte]), 8)
    stores = [f"planes[{i}] = {'~' * (0x63 >> i & 1)}{wire};" for i, wire in enumerate(out)]
    return circuit.lines + stores


def generate() -> dict[str, str]:
    lines = "".join(f"    {line}\n" for line in s_box())
    body = f"SABER_INLINE void saber_aes_s_box(saber_word planes[8]) {{\n{lines}}}\n"
    summary = "The S-box of 32 bytes at once. Plane i holds bit i of each."
    return {"src/sym/generated/aes_sbox.h": c.header(__name__, summary, "SABER_AES_SBOX_H", body)}
