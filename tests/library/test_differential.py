"""Seeded random exchanges and forgeries, on every set, profile and back end, against the model."""

from functools import cache
from random import Random

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.exchanges import from_coins
from tests.library.harness.targets import COMPILERS, library, profiles


@cache
def cases(set_name):
    params, rng = SETS[set_name], Random(set_name)
    found = []
    for _ in range(3):
        honest = from_coins(set_name, rng.randbytes(96), rng.randbytes(32))
        pk, ct = rng.randbytes(params.pk_bytes), rng.randbytes(params.ct_bytes)
        answers = model.encaps(params, pk, honest.encaps_coins), model.decaps(params, honest.sk, ct)
        found.append((honest, pk, ct, answers))
    return found


@pytest.mark.parametrize(
    "target", [pytest.param(t, marks=pytest.mark.xdist_group(t)) for t in COMPILERS]
)
def test_every_compiler_and_level(target):
    for profile in profiles(target):
        for set_name in SETS:
            saber = library(target, profile, set_name)
            for honest, pk, ct, answers in cases(set_name):
                saber.assert_exchange(honest)
                assert (
                    saber.encaps(pk, honest.encaps_coins),
                    saber.decaps(honest.sk, ct),
                ) == answers
