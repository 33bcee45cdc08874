"""Proves that the two results of a saber_share_multiplier add up to 8 v and a noise of 0 to 7.

Let M be the modulus, c a coefficient of one share's sum of products, and r its result. The proof
finds integers with M r = 2^16 y + d modulo 2^16 M, where -2^13 y = c modulo M and d has a narrow
span. The shares' c add up to a small v. So their y add up to (M k - 1) v / 2^13, for k = 1 / M
modulo 2^13, and their r to 8 k v and a noise of (d + d' - 8 v) / M. The kernel must cancel k, by
taking M a for a modulo 2^width.

The calls are those of src/masked/pke.c.
"""

from collections.abc import Iterator
from functools import reduce
from math import lcm

from proofs.arithmetic.executor import Executor
from proofs.arithmetic.forms import Input, Span, Sum, Variables, combined, terms_of
from proofs.arithmetic.kernels import Ntt
from proofs.arithmetic.lift import Q
from proofs.arithmetic.multiplier import (
    SECRET_LIMITS,
    largest_sum,
    public_span,
    source_of,
    unpacker,
)
from proofs.arithmetic.residues import N, Residues
from proofs.arithmetic.words import UNKNOWN, Unproved, Word

SHARE_LIMIT, UNIT = 2**28, 2**16  # the magnitude of a share, and 1 as a fraction
NOISE = UNIT // Q
POLY_BYTES = 4 * N


class Kernel:
    """Calls the functions of a saber_share_multiplier, on ints or on symbols."""

    def __init__(self, cpu: Executor, ntt: Ntt, shares: list[list[Word]]) -> None:
        self.cpu, self.mark, self.unpack = cpu, cpu.place([0], 4), unpacker(cpu, "fast")
        prepare, self.read, self.multiply, self.finish = cpu.pointers(ntt.name, 4)
        self.shares = [cpu.place(share, 4) for share in shares]
        for share in self.shares:
            cpu.call(prepare, share, cpu.allocate(POLY_BYTES), self.mark)
            cpu.protect(share, POLY_BYTES)

    def rows(self, publics: list[list[Word]]) -> Iterator[list[Word]]:
        """The results for the first two products, then for the first three, and so on."""
        cpu, width = self.cpu, len(publics[0]) * 8 // N
        source, total = source_of(cpu, publics), cpu.allocate(POLY_BYTES)
        for i, share in enumerate(self.shares):
            scratch = cpu.allocate(POLY_BYTES)
            fields = [total, share, scratch, source, self.unpack, self.mark, width | (i == 0) << 8]
            cpu.call(self.read, cpu.place([UNKNOWN] * 2 + fields[2:], 4))
            cpu.protect(scratch, POLY_BYTES)  # the other share needs it too
            cpu.call(self.multiply, cpu.place(fields, 4))
            if i:
                kept = {at: cpu.memory[at] for at in range(total, total + POLY_BYTES)}
                cpu.call(self.finish, total, cpu.allocate(POLY_BYTES), self.mark)
                yield [cpu.load(total + 2 * k, 2) for k in range(N)]
                cpu.memory.update(kept)


def split_fraction(variables: Variables, result: Sum) -> tuple[Sum, Span]:
    """y, and the span of d."""
    modulus = lcm(*variables.primes)
    scaled = combined({}, result, modulus)
    rest, (low, high) = variables.least(scaled, UNIT, UNIT * modulus)
    turns = (low + UNIT * modulus // 2) // (UNIT * modulus) * UNIT * modulus
    whole = {v: c // UNIT for v, c in combined(scaled, rest, -1).items()}
    return whole, Span(low - turns, high - turns)


class Proof:
    """For each count of products from 2 up to the given one."""

    def __init__(self, cpu: Executor, ntt: Ntt, count: int, limit: int = SHARE_LIMIT) -> None:
        self.ntt, self.variables, self.modulus = ntt, Variables(ntt.primes), lcm(*ntt.primes)
        self.residues = [Residues(self.variables, prime) for prime in ntt.primes]
        self.pairs, span = [(f"a{i}", f"s{i}") for i in range(count)], Span(-limit, limit)
        shares = [
            [self.variables.input(Input(s, k), span) for k in range(N)] for _, s in self.pairs
        ]
        self.kernel = Kernel(cpu, ntt, shares)

    def _packed(self, name: str, width: int) -> list[Word]:
        """The variables are M a, so a is k times them. That is every a, as k is odd."""
        variables, inverse, bits = self.variables, pow(self.modulus, -1, 1 << width), []
        for position in range(N):
            field = variables.field(Input(name, position), public_span(self.ntt, width), width)
            shifted = (([0] * i + field)[:width] for i in range(width) if inverse >> i & 1)
            bits += reduce(variables.plus, shifted)
        return variables.as_bytes(bits)

    def rows(self, width: int) -> None:
        rows = self.kernel.rows([self._packed(a, width) for a, _ in self.pairs])
        for count, results in enumerate(rows, 2):
            drift = NOISE * largest_sum(count, public_span(self.ntt, width), SECRET_LIMITS[count])
            for k, result in enumerate(results):
                whole, (low, high) = split_fraction(self.variables, terms_of(result))
                residue, pairs = combined({}, whole, -Q), self.pairs[:count]
                if not all(each.is_coefficient(residue, k, pairs) for each in self.residues):
                    raise Unproved(f"coefficient {k} is not the product's, modulo a prime")
                if 2 * low - drift <= -self.modulus or 2 * high + drift >= NOISE * self.modulus:
                    raise Unproved(f"the noise of coefficient {k} may be outside 0 to 7")
