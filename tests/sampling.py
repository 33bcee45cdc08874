"""`make test` has twenty minutes, so some checks try only a few of their cases without --long."""

import pytest


def sampled(cases, *always):
    assert set(always) <= set(cases)
    return [case if case in always else _long(case) for case in cases]


def _long(case):
    values = case if isinstance(case, tuple) else (case,)
    return pytest.param(*values, marks=pytest.mark.long)
