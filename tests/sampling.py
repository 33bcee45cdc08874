"""`make test` has twenty minutes, so some checks try only a few of their cases without --long."""

import pytest

from saber_kem.sets import SETS

_VARIANTS = {name for name, params in SETS.items() if params.uniform or params.symmetric != "sha3"}


def sets_to_try(every=False):
    """Of the uSaber and 90s sets, which are slow, one that has both changes stands for all."""
    return [name for name in SETS if every or name not in _VARIANTS - {"ulightsaber-90s"}]


def sampled(cases, *always):
    assert set(always) <= set(cases)
    return [case if case in always else _long(case) for case in cases]


def _long(case):
    values = case if isinstance(case, tuple) else (case,)
    return pytest.param(*values, marks=pytest.mark.long)
