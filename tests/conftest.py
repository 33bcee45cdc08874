import pytest


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run sampled checks in full")


@pytest.fixture
def long_run(request):
    return request.config.getoption("--long")
