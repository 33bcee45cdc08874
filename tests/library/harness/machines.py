"""For each build of the matrix, a machine that runs it and keeps a trace of each call."""

import re

import unicorn

from tests.library.harness.matrix import run
from tests.library.harness.process import Process
from tests.library.harness.tracer import QemuTracer, Tracer


class Multiplying(Tracer):
    """Its trace also has the operands of every multiply whose time depends on them."""

    def __init__(self, program, core, registers_at):
        super().__init__(program, core)
        for address, registers in registers_at(self, program):
            self.emulator.hook_add(unicorn.UC_HOOK_CODE, self._note, registers, address, address)

    def _note(self, emulator, _address, _size, registers):
        self._operands += map(emulator.reg_read, registers)

    def call(self, name, *arguments):
        self._operands = []
        return super().call(name, *arguments)

    @property
    def trace(self):
        return super().trace, self._operands


def multiply_instructions(machine, program):
    """Each one's address, and the registers of its two factors."""
    if machine.core.emulator[0] == unicorn.UC_ARCH_RISCV:
        tools, names, prefix = "riscv64-unknown-elf-", unicorn.riscv_const, "UC_RISCV_REG_"
    else:
        tools, names, prefix = "arm-none-eabi-", unicorn.arm_const, "UC_ARM_REG_"
    listing = run(f"{tools}objdump", "-d", "--no-show-raw-insn", program)
    for at, name, operands in re.findall(r"(\w+):\t([su]?m+(?:u|l[as]|aal)[\w.]*)\t(.*)", listing):
        registers = re.findall(r"\w+", operands.upper())
        results = 2 if re.match(r"[su]m(ull|lal|lsld|aal)", name) else len(registers) > 2
        yield int(at, 16), [getattr(names, prefix + x) for x in registers[results:][:2]]


def _multiply_helper(machine, _):
    if address := machine.symbols.get("__mulsi3"):
        yield address, machine.core.arguments[:2]


def start(build, program):
    name = build.core.qemu or build.core.machine or build.core_name
    if name == "host":
        return Process(program)  # Valgrind stands in for the trace
    if name.startswith("qemu"):
        return QemuTracer(program, name)
    slow = multiply_instructions if build.core_name == "arm7" else _multiply_helper
    return Multiplying(program, name, slow)
