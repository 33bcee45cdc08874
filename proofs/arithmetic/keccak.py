"""Proves that a saber_keccak computes Keccak-f[1600], all 24 rounds, for every state.

Let R(x) be what absorbing x leaves in an empty state: the kernel's own form of x. The proofs show
that permute turns R(x) into R(f(x)), absorb turns it into R(x ^ y), and extract gives x back.
"""

from collections.abc import Sequence
from functools import cache, reduce
from operator import xor

from proofs.arithmetic.bits import Terms, bits_of
from proofs.arithmetic.executor import Executor
from proofs.arithmetic.kernels import Keccak
from proofs.arithmetic.words import UNKNOWN, Unproved

LANES, WIDTH, ROUNDS = 25, 64, 24
STATE_BITS = LANES * WIDTH


def _round_constant_bit(t: int) -> int:
    register = 1
    for _ in range(t % 255):
        register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return register & 1


def round_constant(number: int) -> list[int]:
    bits = {2**j - 1: _round_constant_bit(j + 7 * number) for j in range(7)}
    return [bits.get(z, 0) for z in range(WIDTH)]


def keccak_round(terms: Terms, state: Sequence[int], constant: Sequence[int]) -> list[int]:
    """As in section 3 of FIPS 202, bit by bit. It shares nothing with the generators."""
    grid = [(x, y) for y in range(5) for x in range(5)]
    a = {(x, y): list(state[WIDTH * (x + 5 * y) :][:WIDTH]) for x, y in grid}
    c = [[reduce(xor, (a[x, y][z] for y in range(5))) for z in range(WIDTH)] for x in range(5)]
    d = [[c[x - 1][z] ^ c[(x + 1) % 5][z - 1] for z in range(WIDTH)] for x in range(5)]
    a = {(x, y): [*map(xor, a[x, y], d[x])] for x, y in grid}
    x, y = 1, 0
    for t in range(24):
        a[x, y] = [a[x, y][(z - (t + 1) * (t + 2) // 2) % WIDTH] for z in range(WIDTH)]
        x, y = y, (2 * x + 3 * y) % 5
    b = {(x, y): a[(x + 3 * y) % 5, x] for x, y in grid}
    for x, y in grid:
        row = zip(b[x, y], b[(x + 1) % 5, y], b[(x + 2) % 5, y], strict=True)
        a[x, y] = [u ^ terms.both(v ^ 1, w) for u, v, w in row]
    a[0, 0] = [*map(xor, a[0, 0], constant)]
    return [bit for place in grid for bit in a[place]]


def keccak_f(terms: Terms, state: list[int]) -> list[int]:
    for number in range(ROUNDS):
        state = keccak_round(terms, state, round_constant(number))
    return state


@cache
def _specification() -> tuple[Terms, list[int], list[int]]:
    terms = Terms()
    state = terms.inputs(STATE_BITS)
    permuted = keccak_f(terms, state)
    terms.complete = True
    return terms, state, permuted


class Kernel:
    """Calls the functions of a saber_keccak, on ints or on symbols."""

    def __init__(self, cpu: Executor, keccak: Keccak, terms: Terms) -> None:
        self.cpu, self.terms, self.plain = cpu, terms, keccak.plain
        self.permute, self.absorb, self.extract = cpu.pointers(keccak.name, 3)
        self.mark = cpu.place([0], 8)

    def place(self, bits: Sequence[int], misalignment: int = 0) -> int:
        return self.cpu.place([UNKNOWN] * misalignment + self.terms.as_bytes(bits)) + misalignment

    def read(self, address: int, lanes: int = LANES) -> list[int]:
        places = range(address, address + 8 * lanes)
        return [bit for at in places for bit in bits_of(self.cpu.load(at, 1), 8)]

    def state_of(self, bits: Sequence[int]) -> int:
        if self.plain:
            return self.place(bits)
        state = self.place([0] * STATE_BITS)
        self.cpu.call(self.absorb, state, self.place(bits), LANES, self.mark)
        return state


def _require_equal(what: str, found: Sequence[int], expected: Sequence[int]) -> None:
    if wrong := sum(x != y for x, y in zip(found, expected, strict=True)):
        raise Unproved(f"{what}: {wrong} bits differ from the specification's")


def prove_permutation(cpu: Executor, keccak: Keccak) -> None:
    terms, before, after = _specification()
    kernel = Kernel(cpu, keccak, terms)
    state = kernel.state_of(before)
    cpu.call(kernel.permute, state, kernel.mark)
    _require_equal("permute", kernel.read(state), kernel.read(kernel.state_of(after)))


def prove_conversions(cpu: Executor, keccak: Keccak) -> None:
    """For every count of lanes, and bytes at each alignment. Any first lane is then covered too,
    as R is shown to treat all lanes alike."""
    terms = Terms()
    kernel, x, y = Kernel(cpu, keccak, terms), terms.inputs(STATE_BITS), terms.inputs(STATE_BITS)
    before, after = (kernel.read(kernel.state_of(bits)) for bits in (x, [*map(xor, x, y)]))
    turned = kernel.read(kernel.state_of(x[WIDTH:] + x[:WIDTH]))
    _require_equal("absorb", turned, before[WIDTH:] + before[:WIDTH])
    for count in range(1, LANES + 1):
        tail = slice(-WIDTH * count, None)
        for misalignment in range(4):
            lanes = kernel.place(before[tail])
            out = cpu.allocate(misalignment + 8 * count) + misalignment
            cpu.call(kernel.extract, out, lanes, count, kernel.mark)
            _require_equal("extract", kernel.read(out, count), x[tail])
            cpu.call(kernel.absorb, lanes, kernel.place(y[tail], misalignment), count, kernel.mark)
            _require_equal("absorb", kernel.read(lanes, count), after[tail])
