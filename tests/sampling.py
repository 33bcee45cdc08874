"""`make test` has twenty minutes, so some checks try only a few of their cases without --long."""

import pytest


def sampled(cases, *always):
    assert set(always) <= set(cases)
    return [
        case if case in always else pytest.param(case, marks=pytest.mark.long) for case in cases
    ]
