import random

import pytest

from proofs.arithmetic.faults import plant
from proofs.arithmetic.kernels import NTTS, SUMMING_NTTS, executor
from proofs.arithmetic.multiplier import SECRET_LIMITS, Kernel, Proof, prove_multiplier
from proofs.arithmetic.words import Unproved
from saber_kem.sets import SETS
from tests.sampling import sampled

CASES = [(name, n) for name in NTTS for n in ((2, 3, 4) if name in SUMMING_NTTS else (1,))]


@pytest.mark.parametrize(("name", "count"), sampled(CASES, ("rv32-fast", 2)))
def test_the_sum_of_products_is_right_for_all_operands(name, count):
    cpu = executor(NTTS[name])
    assert bool(Kernel(cpu, NTTS[name]).finish) == (name in SUMMING_NTTS)
    prove_multiplier(cpu, NTTS[name], count)


def test_the_limits_cover_every_set():
    for params in SETS.values():
        assert max(map(abs, params.secret_range)) <= SECRET_LIMITS[params.rank] <= SECRET_LIMITS[1]


# Random operands show neither: a reduction is left out, and a result is centred badly.
RARE_FAULTS = {
    "m4-fast": ("saber_m4_inverse_first", r"mls (\w+), \w+, \w+, (\w+)", r"mov \1, \2", 16),
    "rv32-fast": ("saber_rv32_gather", r"(lui \w+),0x1000$", r"\1,0x1500", 2),
}
FAULTS = {
    **{name: (*fault, 3) for name, fault in RARE_FAULTS.items()},
    "m0-columns": ("saber_m0_ntt_quarter", "add r0, r8", "nop", 1, 1),  # Plantard's floor
    "m4-ntt6": ("saber_m4_ntt6_inverse", r"sub.w (r\d+), (r\d+), (r\d+)", r"sub \1, \3, \2", 1, 1),
}


@pytest.mark.parametrize("name", sampled(FAULTS, "m4-ntt6"))
def test_a_planted_fault_is_caught(name):
    cpu, (*fault, count) = executor(NTTS[name]), FAULTS[name]
    plant(cpu, *fault)
    with pytest.raises(Unproved, match=r"may wrap|may not fit|coefficient \d+"):
        prove_multiplier(cpu, NTTS[name], count)


@pytest.mark.long
@pytest.mark.parametrize("name", RARE_FAULTS)
def test_random_operands_miss_a_rare_fault(name):
    def result(cpu):
        kernel, draw = Kernel(cpu, NTTS[name]), random.Random(0)
        nibbles = [low % 16 | high % 16 << 4 for low in range(-4, 5) for high in range(-4, 5)]
        kernel.lay_out([draw.choices(nibbles, k=128) for _ in range(3)])
        row = kernel.row([[*draw.randbytes(416)] for _ in range(3)], None, paired=False)
        return [x % 2**13 for x in row]

    faulty = executor(NTTS[name])
    plant(faulty, *RARE_FAULTS[name])
    assert result(faulty) == result(executor(NTTS[name]))


@pytest.mark.long
def test_a_secret_past_the_limit_is_not_proved():
    ntt = NTTS["rv32-ntt8"]
    with pytest.raises(Unproved, match="off by a multiple"):
        Proof(executor(ntt), ntt, 1, SECRET_LIMITS[1] + 1).row(13)
