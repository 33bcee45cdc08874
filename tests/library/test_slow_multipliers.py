"""Cores whose multiplier is absent or slow, or takes a time that depends on its operands."""

from functools import cache

import pytest

from tests import tolerance
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.machines import Multiplying, multiply_instructions
from tests.library.harness.matrix import Build
from tests.library.harness.targets import CORES, WITHOUT_M, with_profiles
from tests.sampling import sampled
from tools.meter.images import measure
from tools.report.ml_kem import M0_SLOW

# Each sampler, each form of secret key and each family of hashes.
SETS = ["lightsaber", "lightsaber-plus3", "ulightsaber-90s"]
BUILDS = [
    (core, Build(core, compiler, level))
    for core in CORES
    for compiler in ("gcc", "clang")
    for level in ("-O2", "-Os")
]


@cache
def cycles(core, profile):
    return measure(core, profile, "saber").cycles


@pytest.mark.parametrize(
    ("core", "profile"),
    sampled(with_profiles("rv32i", "rv32e"), *WITHOUT_M),
)
def test_decapsulation_without_a_multiplier(core, profile):
    assert cycles(core, profile)[2] <= 12_000_000


def test_slowmul_beats_shifts_and_adds_alone():
    for slowmul, tiny in zip(cycles("rv32e", "slowmul"), cycles("rv32e", "tiny"), strict=True):
        assert slowmul <= 0.6 * tiny


def test_slowmul_keeps_up_with_ml_kem_in_8_kb():
    figures = measure("m0", "slowmul", "saber", "m0-slowmul")
    for ours, theirs in zip(figures.cycles, M0_SLOW.kilocycles, strict=True):
        assert ours <= 1.05 * 1000 * theirs * (1 + tolerance.share("m0"))
    assert figures.ram <= 8192


def multiplies_a_secret(machine, profile, set_name):
    def operands(seed):
        saber, honest = Library(machine, profile, set_name), exchange(set_name, seed)
        saber.keygen(honest.keygen_coins)
        yield machine.trace
        saber.encaps(honest.pk, honest.encaps_coins)
        yield machine.trace
        assert saber.decaps(honest.sk, honest.ct) == honest.ss
        yield machine.trace

    return list(operands(0)) != list(operands(1))


@pytest.mark.parametrize(("core", "build"), sampled(BUILDS, ("m4", Build("m4"))), ids=str)
def test_nomul_multiplies_no_secret(core, build, long_run):
    machine = Multiplying(build.link(build.library()), core, multiply_instructions)
    for set_name in SETS if long_run else SETS[:1]:
        assert not multiplies_a_secret(machine, "nomul", set_name), set_name
    assert multiplies_a_secret(machine, "slowmul", "lightsaber")
