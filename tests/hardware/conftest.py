import pytest

from tools.catalog import COPROCESSORS
from tools.hw.core import Core


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in COPROCESSORS],
)
def config(request):
    return request.param


@pytest.fixture
def core(config):
    with Core(config) as opened:
        yield opened
