"""The shape of a negacyclic NTT on 256 coefficients, apart from any language or reduction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from tools.gen import Bound

N = 256
INT16_MAX, INT32_MAX = 2**15 - 1, 2**31 - 1


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def reverse(index: int, bits: int = 8) -> int:
    return int(f"{index:0{bits}b}"[::-1], 2)


def root_of_unity(prime: int, order: int = 2 * N) -> int:
    """The order is a power of two."""
    powers = (pow(base, (prime - 1) // order, prime) for base in count(2))
    return next(root for root in powers if pow(root, order // 2, prime) == prime - 1)


def twiddles(prime: int, root: int) -> list[int]:
    """Entry 2^layer + block splits that block of that layer. Entry 0 is not used."""
    return [centred(pow(root, reverse(k), prime), prime) for k in range(N)]


class Butterfly(NamedTuple):
    low: int
    high: int
    twiddle: int  # its place in the block's tree


@dataclass(frozen=True)
class Pass:
    """Layers that are merged: 2^depth values stay in registers through all of them."""

    done: int  # layers before this pass
    depth: int

    @property
    def blocks(self) -> int:
        return 1 << self.done

    @property
    def size(self) -> int:
        return 1 << self.depth

    @property
    def stride(self) -> int:
        """The distance between the values of a group, and so the number of groups in a block."""
        return N >> self.done + self.depth

    def tree(self, block: int) -> list[int]:
        """The indices of a block's twiddles, in the order of their use."""
        top = self.blocks + block
        return [(top << layer) + i for layer in range(self.depth) for i in range(1 << layer)]

    def forward(self) -> Iterator[Butterfly]:
        for layer in range(self.depth):
            yield from self._layer(layer, mirrored=False)

    def inverse(self) -> Iterator[Butterfly]:
        """Twiddles come from the mirror block's tree: there each is minus the inverse wanted."""
        for layer in reversed(range(self.depth)):
            yield from self._layer(layer, mirrored=True)

    def grow(self, start: int, product: Callable[[int], int]) -> list[Bound]:
        """Bounds of the forward layers, given that of an input and of its product by a twiddle."""
        rows = []
        for layer in range(self.depth):
            start += product(start)
            rows.append((f"layer {self.done + layer + 1}", start, INT32_MAX))
        return rows

    def grow_inverse(self, values: list[int], product: Callable[[int], int]) -> list[Bound]:
        """Bounds of the inverse layers. Those of the values in a group are updated."""
        rows = []
        for layer in reversed(range(self.depth)):
            peak = 0
            for low, high, _ in self._layer(layer, mirrored=True):
                values[low] += values[high]
                values[high] = product(values[low])
                peak = max(peak, values[low], values[high])
            rows.append((f"inverse layer {self.done + layer + 1}", peak, INT32_MAX))
        return rows

    def _layer(self, layer: int, *, mirrored: bool) -> Iterator[Butterfly]:
        parts, half = 1 << layer, self.size >> layer + 1
        for part in range(parts):
            twiddle = parts - 1 + (parts - 1 - part if mirrored else part)
            for low in range(2 * half * part, 2 * half * part + half):
                yield Butterfly(low, low + half, twiddle)
