import hashlib

import pytest

from proofs.arithmetic.bits import Terms
from proofs.arithmetic.faults import plant
from proofs.arithmetic.keccak import keccak_f, prove_conversions, prove_permutation
from proofs.arithmetic.kernels import KECCAKS, executor
from proofs.arithmetic.words import Unproved
from tests.sampling import sampled

# The specification's polynomials take 300 MB, so one process has them.
pytestmark = pytest.mark.xdist_group("keccak-proofs")


def test_the_specification_is_that_of_sha3():
    block = b"Saber\x1f".ljust(167, b"\0") + b"\x80"
    state = [int.from_bytes(block, "little") >> i & 1 for i in range(1600)]
    out = bytes(Terms().as_bytes(keccak_f(Terms(), state)))
    assert out[:168] == hashlib.shake_128(b"Saber").digest(168)


@pytest.mark.parametrize("name", sampled(KECCAKS, "m4", "aarch64"))
def test_the_permutation_is_keccak_f(name):
    prove_permutation(executor(KECCAKS[name]), KECCAKS[name])


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name, keccak in KECCAKS.items() if not keccak.plain])
def test_bytes_enter_and_leave_the_state_unchanged(name):
    prove_conversions(executor(KECCAKS[name]), KECCAKS[name])


FAULTS = {
    "m4": ("saber_m4_keccak_permute", r"(eor.w .*), ror #\d+", r"\1"),
    "m0-tiny": ("saber_m0_keccak_compact_permute", "bics", "ands"),
    "rv32": ("saber_rv32_keccak_permute", r"(xori .*),1$", r"\1,3"),  # a round constant
    "aarch64": ("saber_aarch64_permute", r"ror (x30, x30), #\d+", r"mov \1"),  # after all rounds
}


@pytest.mark.parametrize("name", sampled(FAULTS, "m4"))
def test_a_planted_fault_in_a_permutation_is_caught(name):
    cpu = executor(KECCAKS[name])
    plant(cpu, *FAULTS[name])
    with pytest.raises(Unproved, match="specification"):
        prove_permutation(cpu, KECCAKS[name])


def test_a_planted_fault_in_a_conversion_is_caught():
    cpu = executor(KECCAKS["m4"])
    plant(cpu, "saber_m4_keccak_extract", r"sel (\w+), (\w+), (\w+)", r"sel \1, \3, \2")
    with pytest.raises(Unproved, match=r"extract: \d+ bits differ"):
        prove_conversions(cpu, KECCAKS["m4"])
