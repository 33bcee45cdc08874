"""Extreme keys and ciphertexts get the model's answers, and keys out of range are refused."""

import pytest

from tests.library.harness.edge_cases import decapsulations, encapsulations, keys_out_of_range
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import Status
from tests.library.harness.targets import (
    CORES,
    MAIN_PROFILES,
    library,
    with_sampled_profiles,
)

EDGE_SETS = ["lightsaber", "saber", "firesaber", "saber-plus3", "ufiresaber", "saber-r1"]
BACK_ENDS = [
    *with_sampled_profiles("sanitized"),
    *((c, p) for c in CORES for p in MAIN_PROFILES),
]


@pytest.mark.parametrize(("target", "profile"), BACK_ENDS)
def test_extreme_public_keys(target, profile):
    for set_name in EDGE_SETS:
        saber = library(target, profile, set_name)
        for pk, coins, expected in encapsulations(set_name):
            assert saber.encaps(pk, coins) == expected


@pytest.mark.parametrize(("target", "profile"), BACK_ENDS)
def test_extreme_ciphertexts_and_secrets(target, profile):
    for set_name in EDGE_SETS:
        saber = library(target, profile, set_name)
        for sk, ct, expected in decapsulations(set_name):
            assert saber.decaps(sk, ct) == expected


@pytest.mark.parametrize(("target", "profile"), BACK_ENDS)
def test_secret_key_checks(target, profile):
    for set_name in EDGE_SETS[:-1]:
        saber, honest = library(target, profile, set_name), exchange(set_name)
        assert saber.check_secret_key(honest.sk) == Status.OK
        for byte in (saber.params.secret_bytes, len(honest.sk) - 64, len(honest.sk) - 33):
            assert saber.check_secret_key(flip(honest.sk, 8 * byte)) == Status.KEY_HASH
        for sk in keys_out_of_range(set_name):
            assert saber.check_secret_key(sk) == Status.KEY_RANGE
        for sk in keys_out_of_range(set_name)[:2]:
            ctx, ss, ct = saber.context(), saber.output(32), honest.ct
            arguments = ctx, ss, saber.input(ct), len(ct), saber.input(sk), len(sk)
            assert saber.status("saber_decaps", *arguments) == Status.KEY_RANGE
            assert saber.machine.read(ss, 32) == bytes(32)
