"""No multiplier can overflow, by interval bounds from the constants that generate its code."""

from dataclasses import replace

import pytest

from tools.gen import all_bounds, generate_all, overflows
from tools.gen.aarch64 import ntt as neon_ntt
from tools.gen.avx2 import ntt as avx2_ntt
from tools.gen.common import two_primes
from tools.gen.m0 import filter as m0_filter
from tools.gen.m0 import ntt as m0_ntt
from tools.gen.m4 import ntt_constants as m4_ntt_constants
from tools.gen.m4 import schoolbook as m4_schoolbook
from tools.gen.papers import montgomery
from tools.gen.portable import barrett, nussbaumer, shift_add
from tools.gen.rv32 import tiny as rv32_tiny


def test_no_step_can_overflow():
    found = all_bounds()
    assert {*barrett.bounds(), *montgomery.bounds()} < set(found)
    assert overflows(found) == []


@pytest.mark.parametrize(
    ("generator", "name", "value", "step"),
    [
        (barrett, "PUBLIC_FACTORS", [442_229, -126_891, 250_000, -139_219], "public, first pass"),
        (barrett, "_shrink_each", lambda *_: None, "public, tail"),
        (barrett, "SECRET_LIMITS", {6: 3}, "inverse tail"),
        (nussbaumer, "SECRET_LIMIT", 8, "in a byte"),
        (nussbaumer, "PART_BITS", 9, "factor after 0"),
        (nussbaumer, "GAIN_BITS", 19, "scaled result"),
        (shift_add, "PAIRS", 33, "against the bias"),
        (shift_add, "HIGH", 18, "the bias"),
        (montgomery, "M", 8_380_417, "true product"),
        (rv32_tiny, "BLOCK", 16, "against the bias"),
        (m0_ntt, "PRIMES", [m0_ntt.PRIMES[0], replace(m0_ntt.PRIMES[1], bias=6)], "10,753"),
        (m0_ntt, "MAX_RANK", 5, "10,753"),
        (m0_ntt, "CRT_SHIFT", 25, "recombination"),
        (m0_filter, "RESET_EVERY", 13, "lower sum"),
        (m4_ntt_constants, "SCALE", 1, "public, layer 2"),
        (m4_ntt_constants, "PUBLIC_LIMIT", 4430, "public, layer 3"),
        (m4_ntt_constants, "SECRET_LIMITS", {2: 5, 4: 4}, "inverse, layer 5"),
        (m4_ntt_constants, "REDUCED_BLOCKS", 3, "result"),
        (neon_ntt, "PASS_LAYERS", 8, "inverse, layer 4"),
        (neon_ntt, "SECRET_SUM_LIMIT", 16, "error of a result"),
        (m4_schoolbook, "LOW_PERIOD", 13, "first field"),
        (m4_schoolbook, "HIGH_PERIOD", 7, "second field"),
    ],
)
def test_a_planted_overflow_is_found(generator, name, value, step, monkeypatch):
    monkeypatch.setattr(generator, name, value)
    assert step in overflows(generator.bounds())[0]


def test_too_large_a_prime_for_16_bits_is_found():
    assert "layer" in overflows({"planted": two_primes.Prime(26881).rows})[0]


def test_too_large_a_product_for_two_primes_is_found(monkeypatch):
    monkeypatch.setattr(two_primes, "SECRET_SUM_LIMIT", 13)
    assert "error of t" in overflows(avx2_ntt.bounds())[0]


def test_an_overflow_stops_the_generators(monkeypatch):
    monkeypatch.setattr(barrett, "_shrink_each", lambda *_: None)
    with pytest.raises(OverflowError, match="Barrett"):
        generate_all()
