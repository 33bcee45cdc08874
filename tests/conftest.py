import pytest


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run sampled checks in full")


@pytest.fixture
def long_run(request):
    return request.config.getoption("--long")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]
