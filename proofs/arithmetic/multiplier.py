"""Proves that a saber_multiplier over an NTT gives the sum of products, for all a and valid s.

The calls are those of src/kem/schedule.c, from packed bytes to coefficients, C and assembly alike.
"""

from math import lcm

from proofs.arithmetic.executor import Executor
from proofs.arithmetic.forms import Input, Span, Variables, terms_of
from proofs.arithmetic.kernels import Ntt
from proofs.arithmetic.lift import lifted, magnitude
from proofs.arithmetic.residues import N, Residues
from proofs.arithmetic.words import Unproved, Word, known, unsigned

SECRET_LIMITS = {1: 5, 2: 5, 3: 4, 4: 3}  # by the count of products in a sum
WIDTHS = (13, 10)


def unpacker(cpu: Executor, profile: str) -> Word:
    codec = cpu.pointers(f"saber_profile_{profile.replace('-', '_')}", 3)[2]
    return cpu.load(codec + 8, 4)


def source_of(cpu: Executor, publics: list[list[Word]]) -> int:
    packed = cpu.place([byte for public in publics for byte in public])
    cpu.protect(packed, sum(map(len, publics)))
    return cpu.place([cpu.symbols["saber_read_memory"], packed], 4)


def public_span(ntt: Ntt, width: int) -> Span:
    start = -(1 << width - 1) * ntt.centred
    return Span(start, start + (1 << width) - 1)


def largest_sum(count: int, public: Span, limit: int) -> int:
    return count * N * max(-public.low, public.high) * limit


class Kernel:
    """Calls the functions of a saber_multiplier, on ints or on symbols."""

    def __init__(self, cpu: Executor, ntt: Ntt) -> None:
        self.cpu, self.mark = cpu, cpu.place([0], 4)
        self.prepare, self.multiply, self.multiply_two, self.finish = cpu.pointers(ntt.name, 4)
        sizes = (unsigned(cpu.load(cpu.symbols[ntt.name] + 16 + 2 * i, 2), 16) for i in range(3))
        self.secret_bytes, self.sum_bytes, self.scratch_bytes = map(known, sizes)
        self.unpack = unpacker(cpu, ntt.profile)

    def lay_out(self, nibbles: list[list[Word]]) -> None:
        """The scratch, the sum and the secrets lie in that order, as multiply_two needs."""
        cpu, step = self.cpu, self.secret_bytes or N // 2
        self.scratch = cpu.allocate(self.scratch_bytes + self.sum_bytes + step * len(nibbles))
        self.sum = self.scratch + self.scratch_bytes
        self.secrets = [self.sum + self.sum_bytes + step * i for i in range(len(nibbles))]
        for secret, packed in zip(self.secrets, nibbles, strict=True):
            if self.prepare:
                self._call(self.prepare, secret, cpu.place(packed), self.scratch, self.mark)
            else:
                cpu.write(secret, packed)
            cpu.protect(secret, step)

    def _call(self, function: int, *arguments: int) -> None:
        self.cpu.forget(self.scratch, self.scratch_bytes)
        self.cpu.call(function, *arguments)

    def row(
        self, publics: list[list[Word]], onto: list[Word] | None, *, paired: bool
    ) -> list[Word]:
        """The sum of products with packed polynomials, added to `onto` if that is given."""
        cpu, width = self.cpu, len(publics[0]) * 8 // N
        source = source_of(cpu, publics)
        cpu.forget(self.sum, self.sum_bytes)
        cpu.write(self.sum, onto or [], 2)
        for i, secret in enumerate(self.secrets):
            first = i == 0 and not onto
            fields = [self.sum, secret, self.scratch, source, self.unpack, self.mark]
            product = cpu.place([*fields, width | first << 8], 4)
            if not paired or i != 1:
                self._call(self.multiply_two if paired and first else self.multiply, product)
        if self.finish:
            self._call(self.finish, self.sum, self.scratch, self.mark)
        return [cpu.load(self.sum + 2 * k, 2) for k in range(N)]


class Proof:
    """For one count of products, and one limit on the secrets."""

    def __init__(self, cpu: Executor, ntt: Ntt, count: int, limit: int) -> None:
        self.kernel, self.ntt, self.limit = Kernel(cpu, ntt), ntt, limit
        self.variables = Variables(ntt.primes)
        self.residues = [Residues(self.variables, prime) for prime in ntt.primes]
        self.secrets = [f"s{i}" for i in range(count)]
        self.kernel.lay_out([self._packed(s, Span(-limit, limit), 4) for s in self.secrets])

    def _packed(self, name: str, span: Span, width: int) -> list[Word]:
        fields = (self.variables.field(Input(name, k), span, width) for k in range(N))
        return self.variables.as_bytes([bit for field in fields for bit in field])

    def row(self, width: int, *, paired: bool = False, adding: bool = False) -> None:
        variables, span = self.variables, public_span(self.ntt, width)
        pairs = [(f"a{i}", secret) for i, secret in enumerate(self.secrets)]
        before = [variables.input(Input("sum", k), Span(0, 2**16 - 1)) for k in range(N)]
        publics = [self._packed(a, span, width) for a, _ in pairs]
        results = self.kernel.row(publics, before if adding else None, paired=paired)

        largest = largest_sum(len(pairs), span, self.limit)
        for k, result in enumerate(results):
            integer = lifted(variables, terms_of(result - before[k] if adding else result))
            if not all(residues.is_coefficient(integer, k, pairs) for residues in self.residues):
                raise Unproved(f"coefficient {k} is not the product's, modulo a prime")
            if magnitude(variables, integer) + largest >= lcm(*self.ntt.primes):
                raise Unproved(f"coefficient {k} may be off by a multiple of the modulus")


def prove_multiplier(cpu: Executor, ntt: Ntt, count: int) -> None:
    """A sum of `count` products. One that is held as coefficients needs only a count of 1: the
    product is also added to a sum that may hold anything."""
    proof = Proof(cpu, ntt, count, SECRET_LIMITS[count])
    for width in WIDTHS:
        proof.row(width)
        if proof.kernel.multiply_two and count > 1:
            proof.row(width, paired=True)
        if not proof.kernel.finish:
            proof.row(width, adding=True)
