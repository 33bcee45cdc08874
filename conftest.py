from pathlib import Path

import pytest

ROOT = Path(__file__).parent
OTHER_TOOLCHAINS = {path.stem for path in ROOT.glob("cmake/**/*.cmake")} - {"host", "sanitized"}


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run sampled checks in full")
    parser.addoption("--host-only", action="store_true", help="leave out the cases of other builds")


@pytest.fixture
def long_run(request):
    return request.config.getoption("--long")


def of_another_build(item):
    """Whether a parameter names one, as do "m4" and "host+clang+O0"."""
    values = item.callspec.params.values() if hasattr(item, "callspec") else []
    names = [value for value in values if isinstance(value, str)]
    return any(name.split("+")[0] in OTHER_TOOLCHAINS or name.startswith("host+") for name in names)


def pytest_collection_modifyitems(config, items):
    def wanted(item):
        slow = item.get_closest_marker("long") or item.get_closest_marker("slow_proof")
        too_long = slow and not config.getoption("--long")
        return not too_long and not (config.getoption("--host-only") and of_another_build(item))

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)
