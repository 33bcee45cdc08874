import pytest

from proofs.arithmetic.faults import plant
from proofs.arithmetic.kernels import SHARE_NTTS, executor
from proofs.arithmetic.multiplier import SECRET_LIMITS, WIDTHS
from proofs.arithmetic.shares import SHARE_LIMIT, Proof
from proofs.arithmetic.words import Unproved
from tests.sampling import sampled
from tools.gen.common import fractions

SAMPLE = "m4", 2, 13
CASES = [SAMPLE, *((core, max(SECRET_LIMITS), width) for core in SHARE_NTTS for width in WIDTHS)]


@pytest.mark.parametrize(("core", "count", "width"), sampled(CASES, SAMPLE))
def test_the_fractions_add_up_to_the_sum_of_products_for_all_shares(core, count, width):
    Proof(executor(SHARE_NTTS[core]), SHARE_NTTS[core], count).rows(width)


def test_the_limit_is_that_of_the_generators():
    assert SHARE_LIMIT == fractions.SHARE_LIMIT


NOISE, WRONG = "noise of coefficient", "may wrap|may not fit|not the product's"
FAULTS = {
    # A sixteenth of a unit, which matters only near the largest sums.
    "m4-offset": ("saber_m4_gather_fractions", r"(mov.w \w+), #147456", r"\1, #151552", NOISE),
    "m4-reduction": ("saber_m4_head", r"mls (\w+), \w+, \w+, (\w+)", r"mov \1, \2", WRONG),
    "m0-rounding": ("saber_m0_share_add_product", "adds r6, #1$", "nop", WRONG),
    "m0-quotient": ("saber_m0_share_reduce", "(asrs r3, r3), #15", r"\1, #16", WRONG),
    "rv32-quotient": ("saber_barrett_spread_share", "mulh ", "mulhu ", WRONG),
}


@pytest.mark.parametrize("name", sampled(FAULTS, "m4-reduction"))
def test_a_planted_fault_is_caught(name):
    ntt, (*fault, error) = SHARE_NTTS[name.split("-")[0]], FAULTS[name]
    cpu = executor(ntt)
    plant(cpu, *fault)
    with pytest.raises(Unproved, match=error):
        Proof(cpu, ntt, 3 if error == NOISE else 2).rows(13)


@pytest.mark.long
@pytest.mark.parametrize("core", SHARE_NTTS)
def test_a_share_of_a_whole_word_is_not_proved(core):
    with pytest.raises(Unproved, match=WRONG):
        Proof(executor(SHARE_NTTS[core]), SHARE_NTTS[core], 2, limit=2**31 - 1).rows(13)
