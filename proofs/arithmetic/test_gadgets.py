from itertools import product

import pytest

from proofs.arithmetic.faults import plant
from proofs.arithmetic.gadgets import GADGETS, prove_gadget
from proofs.arithmetic.kernels import SHARE_NTTS, executor
from proofs.arithmetic.words import Unproved
from tests.sampling import sampled

CASES = [*product(SHARE_NTTS, GADGETS)]
SAMPLE = "m4", "keccak_round"


@pytest.mark.parametrize(("core", "name"), sampled(CASES, SAMPLE))
def test_the_shares_have_the_right_xor_for_all_secrets_and_masks(core, name):
    prove_gadget(executor(SHARE_NTTS[core]), name)


# Twice, as the first XOR of or_plane has operands whose bits never meet.
OR_FOR_XOR = {"m4": ("eor", "orr"), "m0": ("eor", "orr"), "rv32": (r"(c\.)?xor ", r"\1or ")}


@pytest.mark.parametrize(("core", "name"), sampled(CASES, SAMPLE))
def test_a_planted_fault_is_caught(core, name):
    cpu = executor(SHARE_NTTS[core])
    plant(cpu, f"saber_gadget_{name}", *OR_FOR_XOR[core], 2)
    with pytest.raises(Unproved, match="specification"):
        prove_gadget(cpu, name)


@pytest.mark.long
def test_a_wrong_round_constant_is_caught():
    cpu = executor(SHARE_NTTS["m4"])
    cpu.symbols["saber_gadget_iota"] -= 4
    with pytest.raises(Unproved, match="round constant"):
        prove_gadget(cpu, "keccak_round")
