"""Proves that the shares which a bitwise gadget leaves have the right XOR, whatever it is given.

An array is the list of its words' bits. The layouts are those of src/masked/call.h.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import xor
from typing import NamedTuple

from proofs.arithmetic.bits import bits_of
from proofs.arithmetic.circuits import Circuit
from proofs.arithmetic.executor import Executor
from proofs.arithmetic.keccak import ROUNDS, STATE_BITS, WIDTH, keccak_round, round_constant
from proofs.arithmetic.words import Unproved

WORD, GROUPS, PLANES, SEED_WORDS = 32, 8, 16, 8
STATE_WORDS, THETA_WORDS = STATE_BITS // WORD, 10


class Shared(NamedTuple):
    address: int
    stride: int  # in words, from share 0 to share 1


class Proof:
    def __init__(self, cpu: Executor, terms: Circuit) -> None:
        self.cpu, self.terms, self.mark = cpu, terms, cpu.place([0], 4)

    def inputs(self, words: int) -> list[int]:
        return self.terms.inputs(WORD * words)

    def write(self, address: int, bits: Sequence[int]) -> None:
        words = (self.terms.word(bits[at : at + WORD]) for at in range(0, len(bits), WORD))
        self.cpu.write(address, words, 4)

    def read(self, address: int, words: int) -> list[int]:
        places = range(address, address + 4 * words, 4)
        return [bit for at in places for bit in bits_of(self.cpu.load(at, 4), WORD)]

    def array(self, stride: int, after: Sequence[int] = ()) -> Shared:
        """Room for two shares, and the words that follow them."""
        address = self.cpu.allocate(8 * stride + len(after) // 8)
        self.write(address + 8 * stride, after)
        self.cpu.protect(address + 8 * stride, len(after) // 8)
        return Shared(address, stride)

    def share(self, secret: list[int], stride: int, after: Sequence[int] = ()) -> Shared:
        """With any mask. No store may fall beside the shares."""
        array, mask = self.array(stride, after), self.terms.inputs(len(secret))
        for i, bits in enumerate(([*map(xor, secret, mask)], mask)):
            self.write(array.address + 4 * stride * i, bits)
            used = len(bits) // 8
            self.cpu.protect(array.address + 4 * stride * i + used, 4 * stride - used)
        return array

    def call(self, name: str, out: Shared, *others: Shared) -> None:
        """A gadget writes only to its first argument."""
        for other in others:
            self.cpu.protect(other.address, 8 * other.stride)
        addresses = (array.address for array in (out, *others))
        self.cpu.call(self.cpu.symbols[f"saber_gadget_{name}"], *addresses, self.mark)

    def require(self, array: Shared, secret: list[int]) -> None:
        shares = (self.read(array.address + 4 * i, len(secret) // WORD) for i in (0, array.stride))
        if not all(self.terms.is_zero(x ^ y ^ z) for x, y, z in zip(*shares, secret, strict=True)):
            raise Unproved("the shares' XOR differs from the specification's")


def _interleaved(bits: list[int]) -> list[int]:
    """Each lane as its even bits, then its odd ones."""
    lanes = (bits[at : at + WIDTH] for at in range(0, len(bits), WIDTH))
    return [bit for lane in lanes for bit in lane[::2] + lane[1::2]]


def _keccak_round(proof: Proof) -> None:
    """With any constant. The table must then hold the right ones."""
    table = proof.read(proof.cpu.symbols["saber_gadget_iota"], 2 * ROUNDS)
    if table != _interleaved([bit for number in range(ROUNDS) for bit in round_constant(number)]):
        raise Unproved("a round constant differs from the specification's")
    before, constant = proof.inputs(STATE_WORDS), proof.inputs(2)
    state, out = proof.share(_interleaved(before), STATE_WORDS), proof.array(STATE_WORDS)
    theta = proof.array(THETA_WORDS, after=_interleaved(constant))
    proof.call("keccak_theta", theta, state)
    proof.call("keccak_round", out, state, theta)
    proof.require(out, _interleaved(keccak_round(proof.terms, before, constant)))


def _add_plane(proof: Proof) -> None:
    carry, old_sum, x, y = (proof.inputs(GROUPS) for _ in range(4))
    adder = proof.share(carry + old_sum, 2 * GROUPS, after=proof.inputs(1))
    addends = proof.array(PLANES * GROUPS)
    proof.write(addends.address, x)
    proof.write(addends.address + 4 * addends.stride, y)
    proof.call("add_plane", adder, addends)
    columns = ([[bit, 0] for bit in column] for column in zip(x, y, carry, strict=True))
    sums = [reduce(proof.terms.plus, column) for column in columns]
    proof.require(adder, [high for _, high in sums] + [low for low, _ in sums])


def _or_plane(proof: Proof) -> None:
    before, plane = proof.inputs(1), proof.inputs(GROUPS)
    result = proof.share(before, 1)
    proof.call("or_plane", result, proof.share(plane, 2 * GROUPS))
    after = [reduce(proof.terms.either, plane[i::WORD], before[i]) for i in range(WORD)]
    proof.require(result, after)


def _replace_seed(proof: Proof) -> None:
    old, new, condition = proof.inputs(SEED_WORDS), proof.inputs(SEED_WORDS), proof.inputs(1)
    seed, both = proof.share(old, SEED_WORDS), proof.terms.both
    proof.call("replace_seed", seed, proof.share(new, SEED_WORDS), proof.share(condition, 1))
    cases = zip(condition * SEED_WORDS, new, old, strict=True)
    proof.require(seed, [both(c, if_set) ^ both(c ^ 1, if_clear) for c, if_set, if_clear in cases])


def _binomial(mu: int, proof: Proof) -> None:
    """8, plus the first half of the bits, less the second half."""
    bits = proof.inputs(mu)
    planes, samples = proof.share(bits, PLANES), []
    proof.call(f"binomial_{mu}", planes)
    for column in (bits[i::WORD] for i in range(WORD)):
        addends = [[b, 0, 0, 0] for b in column[: mu // 2]] + [[b] * 4 for b in column[mu // 2 :]]
        samples.append(reduce(proof.terms.plus, addends, [0, 0, 0, 1]))
    proof.require(planes, [sample[digit] for digit in range(4) for sample in samples])


GADGETS: dict[str, Callable[[Proof], None]] = {
    "keccak_round": _keccak_round,
    "add_plane": _add_plane,
    "or_plane": _or_plane,
    "replace_seed": _replace_seed,
    **{f"binomial_{mu}": partial(_binomial, mu) for mu in (6, 8, 10)},
}


def prove_gadget(cpu: Executor, name: str) -> None:
    GADGETS[name](Proof(cpu, Circuit()))
