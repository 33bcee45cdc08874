import pytest

from tools.hw import configurations


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in configurations()],
)
def config(request):
    return request.param
