"""Seeded random exchanges and forgeries, on every set, profile and back end, against the model."""

from functools import cache
from random import Random

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.targets import (
    EACH_COMPILER,
    distinct_profiles,
    library,
    profiles,
)
from tests.sampling import sets_to_try
from tools.meter.exchange import from_coins


@cache
def cases(set_name, count):
    params, rng = SETS[set_name], Random(set_name)
    found = []
    for _ in range(count):
        honest = from_coins(set_name, rng.randbytes(96), rng.randbytes(32))
        pk, ct = rng.randbytes(params.pk_bytes), rng.randbytes(params.ct_bytes)
        answers = model.encaps(params, pk, honest.encaps_coins), model.decaps(params, honest.sk, ct)
        found.append((honest, pk, ct, answers))
    return found


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_every_compiler_and_level(target, long_run):
    for profile in (
        profiles(target) if long_run or target == "host+gcc+O2" else distinct_profiles(target)
    ):
        for set_name in sets_to_try(long_run):
            saber = library(target, profile, set_name)
            for honest, pk, ct, answers in cases(set_name, 20 if long_run else 2):
                saber.assert_exchange(honest)
                assert (
                    saber.encaps(pk, honest.encaps_coins),
                    saber.decaps(honest.sk, ct),
                ) == answers
