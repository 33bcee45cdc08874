"""Cores whose multiplier is absent or slow, or takes a time that depends on its operands."""

import re
from functools import cache

import pytest
import unicorn
from unicorn import arm_const, riscv_const

from tests import tolerance
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library, Status
from tests.library.harness.programs import lines_of_disassembly
from tests.library.harness.targets import CORES, WITHOUT_M, probe, with_profiles
from tests.sampling import sampled
from tools.meter.images import measure
from tools.meter.machine import Machine
from tools.report.ml_kem import M0_SLOW

# Each sampler, each form of secret key and each family of hashes.
SETS = ["lightsaber", "lightsaber-plus3", "ulightsaber-90s"]
MULTIPLY = re.compile(r"(\w+):\t[su]?m(?:ul|la|ls|ua|us)[\w.]*\t(.*)")


@cache
def cycles(core, profile):
    return measure(core, profile, "saber").cycles


@pytest.mark.parametrize(
    ("core", "profile"),
    sampled(with_profiles("rv32i", "rv32e"), *WITHOUT_M, ("rv32e", "portable-tiny")),
)
def test_decapsulation_without_a_multiplier(core, profile):
    assert cycles(core, profile)[2] <= 12_000_000


def test_slowmul_beats_shifts_and_adds_alone():
    for slowmul, tiny in zip(cycles("rv32e", "slowmul"), cycles("rv32e", "tiny"), strict=True):
        assert slowmul <= 0.6 * tiny


def test_slowmul_keeps_up_with_ml_kem_in_8_kb():
    figures = measure("m0", "slowmul", "saber", "m0-slowmul")
    for ours, theirs in zip(figures.cycles, M0_SLOW.kilocycles, strict=True):
        assert ours <= 1.05 * 1000 * theirs * (1 + tolerance.share("m0"))
    assert figures.ram <= 8192


class Multiplying(Machine):
    """Keeps the registers that each multiply instruction finds."""

    def __init__(self, program, core):
        super().__init__(program, core)
        self.operands = []
        names, prefix = (riscv_const, "RISCV") if core == "rv32" else (arm_const, "ARM")
        for line in lines_of_disassembly(MULTIPLY, core, program):
            at, listed = MULTIPLY.search(line).groups()
            first, *others = re.findall(r"\w+", listed.upper())
            read = others if len(others) > 1 else [first, *others]
            registers = [getattr(names, f"UC_{prefix}_REG_{name}") for name in read]
            address = int(at, 16)
            self.emulator.hook_add(unicorn.UC_HOOK_CODE, self._note, registers, address, address)

    def _note(self, emulator, _address, _size, registers):
        self.operands += map(emulator.reg_read, registers)


def multiplies_a_secret(machine, profile, set_name):
    def operands(seed):
        machine.operands = []
        saber, honest = Library(machine, profile, set_name), exchange(set_name, seed)
        saber.assert_exchange(honest)
        key = b"\x77" * len(honest.sk) if seed else honest.sk
        assert (saber.check_secret_key(key) == Status.OK) == (not seed)
        return machine.operands

    return operands(0) != operands(1)


@pytest.mark.parametrize("core", CORES)
def test_nomul_multiplies_no_secret(core):
    machine = Multiplying(probe(core), core)
    for set_name in SETS:
        assert not multiplies_a_secret(machine, "nomul", set_name)
    assert multiplies_a_secret(machine, "slowmul", "lightsaber")
