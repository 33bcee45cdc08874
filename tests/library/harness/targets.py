"""The builds of the library that the tests run, by name."""

import platform
from functools import cache

import pytest

from tests.library.harness.library import Library
from tests.library.harness.process import VALGRIND, Process
from tests.sampling import sampled
from tools import ROOT, catalog
from tools.meter import images
from tools.meter.images import make
from tools.meter.machine import Machine

CORES = list(catalog.MAIN_CORES)
# Between them, these have every kernel of the cores with no multiplier.
WITHOUT_M = [("rv32e", "tiny"), ("rv32e", "small"), ("rv32e", "slowmul"), ("rv32i", "fast")]
MAIN_PROFILES = catalog.MAIN_PROFILES
LEVELS = ["lightsaber", "saber", "firesaber"]

# Linux on other processors, and the emulator of each.
FOREIGN = {name: core.qemu for name, core in catalog.CORES.items() if core.qemu}

# Variants of the host build.
_LEVELS = {"O0": "-O0", "O2": "-O2", "O3+lto": "-O3 -flto", "Os": "-Os", "Oz": "-Oz"}
COMPILERS = {
    f"host+{compiler}+{level}": [f"CC={compiler}", f"CFLAGS={flags}", f"LDFLAGS={linker}"]
    for compiler, linker in [("gcc", ""), ("clang", "-fuse-ld=lld")]
    for level, flags in _LEVELS.items()
}

# One worker takes all the tests of a variant, rather than wait while the other builds it.
_LONG = {"host+gcc+Oz": [pytest.mark.long]}  # with gcc it differs little from -Os
EACH_COMPILER = [
    pytest.param(name, marks=[pytest.mark.xdist_group(name), *_LONG.get(name, [])])
    for name in COMPILERS
]


def profiles(target):
    emulated = target in [*catalog.METERED_CORES, *FOREIGN]
    return images.profiles(x86=platform.machine() == "x86_64" and not emulated)


def distinct_profiles(target):
    """For slow checks. The Saber+ profiles are 3 schedules times 4 NTTs, and four hold them all."""
    kept = ["strategy1-ntt5", "strategy2-ntt6", "strategy3-ntt7", "strategy3-ntt8"]
    return [name for name in profiles(target) if name in kept or not name.startswith("strategy")]


def with_profiles(*targets):
    return [(target, profile) for target in targets for profile in profiles(target)]


def with_sampled_profiles(*targets):
    """The distinct profiles, and with --long the others too."""
    always = [(target, profile) for target in targets for profile in distinct_profiles(target)]
    return sampled(with_profiles(*targets), *always)


@cache
def probe(target):
    make(f"probe-{target}", *COMPILERS.get(target, []))
    return ROOT / "build" / target / "probe"


@cache
def machine(target, *launcher):
    if target in catalog.METERED_CORES and target not in FOREIGN:
        return Machine(probe(target), target)
    return Process(probe(target), [FOREIGN[target]] if target in FOREIGN else launcher)


def under_valgrind(target):
    return machine(target, *VALGRIND)


def library(target, profile, set_name="saber"):
    return Library(machine(target), profile, set_name)
