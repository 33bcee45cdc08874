"""An altered ciphertext gives exactly the rejection key, whichever bit is altered."""

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.masked import Masked
from tests.library.harness.streamed import WORK_BYTES, Streamed
from tests.library.harness.targets import (
    CORES,
    LEVELS,
    MAIN_PROFILES,
    distinct_profiles,
    library,
    machine,
    profiles,
    with_profiles,
)
from tests.sampling import sampled


def assert_rejects(saber, step, *, from_seed=False):
    honest = exchange(saber.params.name)
    key = honest.keygen_coins if from_seed else honest.sk
    last = 8 * len(honest.ct) - 1
    for bit in {*range(0, last, step), last}:
        altered = flip(honest.ct, bit)
        expected = model.rejection_key(honest.sk, altered, saber.params)
        assert saber.decaps(key, altered) == expected, bit


@pytest.mark.parametrize("profile", sampled(profiles("host"), *distinct_profiles("host")))
def test_every_bit_with_every_profile(profile):
    assert_rejects(library("host", profile, "lightsaber"), step=1)


@pytest.mark.parametrize(
    "set_name", sampled(SETS, "saber", "firesaber", "saber-plus3", "saber-r1", "ulightsaber")
)
def test_every_bit_of_every_set(set_name):
    assert_rejects(library("host", "fast", set_name), step=1)


@pytest.mark.parametrize(("core", "profile"), with_profiles(*CORES))
def test_on_cores(core, profile, long_run):
    """The steps are odd, so that they meet different bits of a word."""
    step = 1 if long_run else 181 if profile in MAIN_PROFILES else 2001
    assert_rejects(library(core, profile, "lightsaber"), step)


@pytest.mark.parametrize(
    ("work", "set_name"),
    sampled(
        [(work, name) for work in WORK_BYTES for name in LEVELS],
        ("least", "lightsaber"),
        ("seed", "lightsaber"),
    ),
)
def test_every_bit_streamed(work, set_name):
    saber = Streamed(machine("host"), "tiny", set_name, work)
    assert_rejects(saber, step=1, from_seed=work == "seed")


@pytest.mark.parametrize("work", WORK_BYTES)
@pytest.mark.parametrize("core", CORES)
def test_streamed_on_cores(core, work, long_run):
    saber = Streamed(machine(core), "tiny", "saber", work)
    assert_rejects(saber, 61 if long_run else 2001, from_seed=work == "seed")


@pytest.mark.parametrize("set_name", sampled(LEVELS, "saber"))
def test_every_bit_masked(set_name):
    assert_rejects(Masked(machine("host"), "fast", set_name), step=1)


@pytest.mark.parametrize("set_name", LEVELS)
@pytest.mark.parametrize("core", CORES)
def test_masked_on_cores(core, set_name, long_run):
    assert_rejects(Masked(machine(core), "fast", set_name), 7 if long_run else 601)


@pytest.mark.parametrize("target", ["host", *CORES])
def test_with_sha2_and_aes(target, long_run):
    step = 1 if long_run else 11 if target == "host" else 1001
    assert_rejects(library(target, "fast", "ulightsaber-90s"), step)
