"""Bits that are compared by truth tables, as the products of shares cancel only when expanded.

A bit may depend on many inputs, but only through a few sums of them. A basis of those sums takes
every combination of values, so the table has a column for each sum in it.
"""

from functools import cache

from proofs.arithmetic.bits import Terms
from proofs.arithmetic.words import Unproved

MOST_COLUMNS = 22


@cache
def _columns(count: int) -> list[int]:
    if not count:
        return []
    half = 1 << count - 1
    return [column << half | column for column in _columns(count - 1)] + [(1 << half) - 1]


class Circuit(Terms):
    """Terms and sums are known by their highest bit, as `bit_length` counts it."""

    def __init__(self) -> None:
        super().__init__()
        self._factors: dict[int, tuple[int, int]] = {}
        self._not_inputs = 1

    def both(self, x: int, y: int) -> int:
        if x < 2 or y < 2:
            return super().both(x, y)
        product = 1 << self._new()
        self._not_inputs |= product
        self._factors[product.bit_length()] = x, y
        return product

    def _basis(self, bit: int) -> dict[int, int]:
        basis: dict[int, int] = {}
        waiting, seen = [bit], set()
        while waiting:
            rest = waiting.pop()
            while (top := rest.bit_length()) > 1:
                if top not in self._factors:
                    rest ^= basis.setdefault(top, rest & ~self._not_inputs)
                    continue
                rest ^= 1 << top - 1
                if top not in seen:
                    seen.add(top)
                    waiting += self._factors[top]
        return basis

    def is_zero(self, bit: int) -> bool:
        """For all inputs."""
        basis = self._basis(bit)
        if len(basis) > MOST_COLUMNS:
            raise Unproved("a bit depends on more than the specification's does")
        ones = (1 << (1 << len(basis))) - 1
        tables = {1: ones} | dict(zip(basis, _columns(len(basis)), strict=True))
        return not self._table(bit, basis, tables)

    def _table(self, bit: int, basis: dict[int, int], tables: dict[int, int]) -> int:
        total = 0
        while top := bit.bit_length():
            if top not in tables:
                x, y = (self._table(factor, basis, tables) for factor in self._factors[top])
                tables[top] = x & y
            total ^= tables[top]
            bit ^= basis.get(top, 1 << top - 1)
        return total
