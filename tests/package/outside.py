"""Builds programs as a user would: in a folder outside the checkout, with flags of their own."""

import shlex

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.residue import SETS, Watched, deepest_difference
from tests.library.harness.targets import MAIN_PROFILES, probe
from tools import ROOT
from tools.meter.meter import Meter

# No C library is installed for these. -fbuiltin lets gcc assume one, as it does in most firmware.
COMPILERS = {
    "rv32": "riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 -ffreestanding -fbuiltin",
    "m4": "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -ffreestanding -fbuiltin",
    "m0": "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -ffreestanding -fbuiltin",
}
STRICT = "-Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror"
SECTIONS = "-ffunction-sections -fdata-sections"
FOR_EMULATOR = f"-nostdlib -T {shlex.quote(str(ROOT / 'tools/meter/image.ld'))}"


def decapsulation_cycles(program, core):
    saber, honest = Library(Meter(program, core), "fast", "lightsaber"), exchange("lightsaber")
    assert saber.decaps(honest.sk, honest.ct) == honest.ss
    return saber.machine.cost().cycles


def assert_as_fast_as_our_build(program, core):
    """In modelled cycles, which shows that the flags that matter have come along."""
    assert decapsulation_cycles(program, core) <= 1.01 * decapsulation_cycles(probe(core), core)


def assert_no_residue(machine):
    for profile in MAIN_PROFILES:
        for set_name in SETS:
            assert deepest_difference(Watched(machine, profile, set_name)) == 0, (profile, set_name)
