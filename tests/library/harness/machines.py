"""For each build of the matrix, a machine that runs it and keeps a trace of each call."""

import hashlib
import os
import re

import unicorn

from tests.library.harness.matrix import run
from tests.library.harness.process import Process
from tests.library.harness.tracer import Tracer

BLOCK = re.compile(rb"\[[^/]*/([^/]*)")  # the address, in a line of QEMU's log


class Logged(Process):
    """Under QEMU, whose log has the branches of a call, but not its addresses."""

    def __init__(self, program, qemu):
        self._file = program.with_name("blocks")
        self._file.unlink(missing_ok=True)
        name, *options = qemu.split()
        super().__init__(program, [name, "-d", "exec,nochain", "-D", self._file, *options])
        self._blocks = self._file.open("rb")

    def call(self, name, *arguments):
        result = super().call(name, *arguments)
        self.read(self._stack_top, 1)  # by then the call's last line is written
        log = self._blocks.read()
        os.truncate(self._file, 0)  # both ends keep their places, and gigabytes become a hole
        start = log.index(f" {name}\n".encode())
        blocks = BLOCK.findall(log, start, log.index(b" call_below_pad", start))
        self.trace = hashlib.sha256(b"".join(blocks)).digest()
        return result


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
        return Logged(program, name)
    slow = multiply_instructions if build.core_name == "arm7" else _multiply_helper
    return Multiplying(program, name, slow)
