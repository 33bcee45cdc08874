"""An altered ciphertext gives exactly the rejection key, whichever bit is altered."""

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.targets import (
    CORES,
    MAIN_PROFILES,
    distinct_profiles,
    library,
    profiles,
    with_profiles,
)
from tests.sampling import sampled


def assert_rejects(saber, step):
    honest = exchange(saber.params.name)
    last = 8 * len(honest.ct) - 1
    for bit in {*range(0, last, step), last}:
        altered = flip(honest.ct, bit)
        assert saber.decaps(honest.sk, altered) == model.rejection_key(honest.sk, altered), bit


@pytest.mark.parametrize("profile", sampled(profiles("host"), *distinct_profiles("host")))
def test_every_bit_with_every_profile(profile):
    assert_rejects(library("host", profile, "lightsaber"), step=1)


@pytest.mark.parametrize("set_name", sampled(SETS, "saber", "firesaber", "saber-plus3", "saber-r1"))
def test_every_bit_of_every_set(set_name):
    assert_rejects(library("host", "fast", set_name), step=1)


@pytest.mark.parametrize(("core", "profile"), with_profiles(*CORES))
def test_on_cores(core, profile, long_run):
    """The steps are odd, so that they meet different bits of a word."""
    step = 1 if long_run else 181 if profile in MAIN_PROFILES else 2001
    assert_rejects(library(core, profile, "lightsaber"), step)
