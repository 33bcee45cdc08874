"""The builds of the library that the tests run, by name."""

import platform
from functools import cache

from bench import images
from bench.images import ROOT, make
from bench.machine import Machine
from tests.library.harness.library import Library
from tests.library.harness.process import Process

CORES = ["rv32", "m4", "m0"]
MAIN_PROFILES = images.MAIN_PROFILES
LEVELS = ["lightsaber", "saber", "firesaber"]

# Linux on other processors, and the emulator of each.
FOREIGN = {"aarch64": "qemu-aarch64", "armhf": "qemu-arm", "powerpc": "qemu-ppc"}

# Variants of the host build. Valgrind 3.19 cannot read clang's DWARF 5.
_LEVELS = {"O0": "-O0", "O2": "-O2", "O3+lto": "-O3 -flto", "Os": "-Os", "Oz": "-Oz"}
COMPILERS = {
    f"host+{compiler}+{level}": [f"CC={compiler}", f"CFLAGS={flags}", f"LDFLAGS={linker}"]
    for compiler, linker in [("gcc", ""), ("clang", "-fuse-ld=lld")]
    for level, flags in _LEVELS.items()
}


def profiles(target):
    return images.profiles(x86=platform.machine() == "x86_64" and target not in [*CORES, *FOREIGN])


def with_profiles(*targets):
    return [(target, profile) for target in targets for profile in profiles(target)]


@cache
def probe(target):
    make(f"probe-{target}", *COMPILERS.get(target, []))
    return ROOT / "build" / target / "probe"


@cache
def machine(target, *launcher):
    if target in CORES:
        return Machine(probe(target), target)
    return Process(probe(target), [FOREIGN[target]] if target in FOREIGN else launcher)


def library(target, profile, set_name="saber"):
    return Library(machine(target), profile, set_name)
