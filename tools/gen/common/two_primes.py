"""Products by 16-bit NTTs modulo 7681 and 3329, apart from how vectors hold them.

Each runs seven layers, which leaves residues of degree one. Walking the worst case through every
step decides where the code reduces.
"""

from dataclasses import dataclass, field

from tools.gen import Bound
from tools.gen.common.c import braces
from tools.gen.common.ntt import INT16_MAX, INT32_MAX, N, centred, reverse, root_of_unity
from tools.gen.common.operands import MAX_RANK, PUBLIC_LIMIT, SECRET_SUM_LIMIT

LAYERS = 7


@dataclass
class Prime:
    q: int
    scale: int = 1  # every result comes out multiplied by this
    rows: list[Bound] = field(default_factory=list)

    def __post_init__(self) -> None:
        root = root_of_unity(self.q, order=N)
        # Entry 2^layer + block splits that block of that layer.
        self.roots = [pow(root, reverse(k, LAYERS), self.q) for k in range(N // 2)]
        self.q_inverse = centred(pow(self.q, -1, 2**16), 2**16)
        self.rounder = round(2**15 / self.q)

        self.forward_bound, self.forward_reductions = self._walk_forward()
        sums = 2 * MAX_RANK * self.forward_bound * self.product_bound(self.forward_bound)
        self._note("sum of products", sums, INT32_MAX)
        self.sum_bound = self._note("its reduction", (sums >> 16) + self.q // 2 + 2)
        self.result_bound, self.inverse_reductions = self._walk_inverse(self.sum_bound)

    def _note(self, step: str, bound: int, limit: int = INT16_MAX) -> int:
        self.rows.append((f"modulo {self.q:,}: {step}", bound, limit))
        return bound

    def product_bound(self, bound: int) -> int:
        """Montgomery's (x w - m q) / 2^16, where |w| <= q / 2 and |m| <= 2^15."""
        return (bound * (self.q // 2) + 2**15 * self.q) >> 16

    def reduced_bound(self, bound: int) -> int:
        values = range(-bound, bound + 1)
        return max(abs(x - (x * self.rounder + 2**14 >> 15) * self.q) for x in values)

    def _walk_forward(self) -> tuple[int, int]:
        """A layer whose bit is set first reduces the operands that it does not multiply."""
        bound, reductions = PUBLIC_LIMIT, 0
        for layer in range(LAYERS):
            product = self.product_bound(bound)
            if bound + product > INT16_MAX:
                bound, reductions = self.reduced_bound(bound), reductions | 1 << layer
            bound = self._note(f"layer {layer + 1}", bound + product)
        return bound, reductions

    def _walk_inverse(self, bound: int) -> tuple[int, int]:
        """A layer whose bit is set reduces its sums, to leave room for the next doubling."""
        reductions = 0
        for layer in reversed(range(LAYERS)):
            bound = self._note(f"inverse layer {layer + 1}", 2 * bound)
            product = self.product_bound(bound)
            if layer and 2 * bound > INT16_MAX:
                bound, reductions = self.reduced_bound(bound), reductions | 1 << layer
            bound = max(bound, product)
        return bound, reductions

    def secret_scale(self) -> int:
        """Undoes the inverse's 2^7 and the 2^-16 of the sum's reduction."""
        return self.scale << 16 - LAYERS

    def factor(self, values: list[int]) -> str:
        """For Montgomery's product: each w 2^16, then those times 1 / q modulo 2^16."""
        plain = [centred(value << 16, self.q) for value in values]
        twisted = [centred(value * self.q_inverse, 2**16) for value in plain]
        return braces([braces(plain), braces(twisted)])

    def fields(self) -> dict[str, object]:
        return {
            "q": self.q,
            "q_inverse": self.q_inverse,
            "rounder": self.rounder,
            "forward_reductions": f"0x{self.forward_reductions:02X}",
            "inverse_reductions": f"0x{self.inverse_reductions:02X}",
        }


# A result is x = r + LARGE t, where r is any residue modulo LARGE, and t = (x - r) / LARGE is
# small enough to be found modulo SMALL.
LARGE = Prime(7681)
SMALL = Prime(3329, scale=pow(LARGE.q, -1, 3329))
MODULI = f"modulo {LARGE.q:,} and {SMALL.q:,}"
CENTRING_SHIFT = 10
CENTRING_FACTOR = round((1 << 16 + CENTRING_SHIFT) / SMALL.q)


def recombination_rows() -> list[Bound]:
    def centre(x: int) -> int:
        return (
            x
            - ((x * CENTRING_FACTOR >> 16) + (1 << CENTRING_SHIFT - 1) >> CENTRING_SHIFT) * SMALL.q
        )

    difference = SMALL.result_bound + SMALL.product_bound(LARGE.result_bound)
    found = max(abs(centre(x)) for x in range(-difference, difference + 1))
    true = (N * PUBLIC_LIMIT * SECRET_SUM_LIMIT + LARGE.result_bound) // LARGE.q
    return [
        ("difference of the residues", difference, INT16_MAX),
        (f"error of t, a multiple of {SMALL.q:,}", found + true, SMALL.q - 1),
    ]
