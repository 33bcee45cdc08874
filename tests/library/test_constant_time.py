"""No branch, address or division depends on a secret. proofs/constant_time has the small cores."""

import re
from functools import cache

import pytest

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library, Status, Tainted
from tests.library.harness.programs import lines_of_disassembly
from tests.library.harness.targets import (
    CORES,
    EACH_COMPILER,
    FOREIGN,
    MAIN_PROFILES,
    probe,
    profiles,
    under_valgrind,
)
from tests.library.harness.tracer import QemuTracer, Tracer, traces

# Each schedule, each kind of matrix, each sampler and both forms of secret key.
SETS = ["lightsaber", "saber-plus3", "firesaber-plus1"]
ONE_SET = ["lightsaber-plus3"]  # for a profile whose codec another has tried on them all


def variants(profile, long_run):
    """What uSaber and 90s add is the same code under every profile, and slow."""
    return ["ulightsaber-90s"] if long_run or profile == "fast" else []


def complaints(target, profile, set_name):
    valgrind = under_valgrind(target)
    before, honest = valgrind.complaints(), exchange(set_name)
    saber = Tainted(valgrind, profile(valgrind) if callable(profile) else profile, set_name)
    saber.assert_exchange(honest)
    assert saber.check_secret_key(honest.sk) == Status.OK
    return valgrind.log() if valgrind.complaints() > before else None


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_valgrind_finds_no_use_of_a_secret(target, long_run):
    for profile in profiles(target):
        every_set = long_run or profile in [*MAIN_PROFILES, "portable-fast"]
        for set_name in (SETS if every_set else ONE_SET) + variants(profile, long_run):
            assert complaints(target, profile, set_name) is None, (profile, set_name)


@pytest.mark.xdist_group("host+gcc+O2")
@pytest.mark.parametrize(
    ("fault", "complaint"),
    [("fault_secret_branch", "Conditional jump"), ("fault_secret_address", "Use of uninitialised")],
)
def test_valgrind_finds_planted_leaks(fault, complaint):
    assert complaint in complaints("host+gcc+O2", lambda valgrind: valgrind.call(fault), "saber")


@cache
def tracer(core):
    if core == "armhf":
        return QemuTracer(probe(core), FOREIGN[core])
    return Tracer(probe(core), core)


@pytest.mark.parametrize("core", ["aarch64"])
def test_cores_beyond_the_proof_take_one_path(core, long_run):
    for set_name in SETS + variants("fast", long_run):
        saber = Library(tracer(core), "fast", set_name)
        assert list(traces(saber, 0)) == list(traces(saber, 1)), set_name


@pytest.mark.parametrize("core", [*CORES, "aarch64", "armhf"])
def test_traces_show_planted_leaks(core):
    def keygen_traces(fault):
        saber = Library(tracer(core), tracer(core).call(fault), "lightsaber")
        return next(traces(saber, 0)), next(traces(saber, 1))

    first, second = keygen_traces("fault_secret_branch")
    assert first.branches != second.branches
    first, second = keygen_traces("fault_secret_address")
    assert first.branches == second.branches and first.addresses != second.addresses


DIVISION = re.compile(r"\t([isu]?div[a-z]*|remu?)\s|\s<?__\w*(div|mod)\w*")


@pytest.mark.parametrize(
    "target", [*CORES, "aarch64", *(p for p in EACH_COMPILER if "lto" not in p.values[0])]
)
def test_no_division(target):
    assert lines_of_disassembly(DIVISION, target, probe(target).with_name("libsaber.a")) == []
    assert lines_of_disassembly(DIVISION, target, probe(target))  # which holds a planted one
