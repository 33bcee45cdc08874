"""Calls the functions of a linked program in engine.c, where all is secret unless declared not."""

import ctypes
import re
import subprocess
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from proofs.constant_time.arm import Arm
from proofs.constant_time.riscv import RiscV
from proofs.constant_time.steps import ALL, Instruction, Operand, Step, Unsupported, pruned
from tools import ROOT, catalog
from tools.meter.images import make
from tools.meter.machine import CORES as EMULATED
from tools.meter.machine import RETURN_ADDRESS, STACK_BYTES, STACK_TOP, Fault, Machine

ENGINE = Path(__file__).with_name("engine.c")
OPERATIONS = re.findall(r"\w+", ENGINE.read_text().split("enum operation {")[1].split("}")[0])
UNTRANSLATED, SECRET = 0, 1
FLASH, REGION_BYTES = 0x0800_0000, 1 << 19
MOST_WORDS, MOST_STEPS = 1 << 16, 1 << 20

# Those that Unicorn runs and whose words have 32 bits.
CORES = [
    name
    for name, core in catalog.CORES.items()
    if (core.machine or name) in {*EMULATED} - {"aarch64", "rv64"}
]

# The instructions whose time depends on their operands. Small cores shift a bit at a time.
ON_EVERY_CORE = frozenset(["division", "shift"])
MULTIPLIES = frozenset(["multiply", "long multiply"])
ON_SOME_CORES = {"m3": frozenset(["long multiply"]), "arm7": MULTIPLIES}

LINE = re.compile(r"^ *(\w+):\t([0-9a-f ]+?) *\t(\S+)\t?(.*?)(?:\s+(?:[<@;]|# ).*)?$", re.MULTILINE)


class Leak(Exception):
    """A secret may decide a branch, an address or an instruction's time."""


class Public(bytes):
    """Content that is allocated without taint."""


class _State(ctypes.Structure):
    _fields_ = (
        ("arrays", ctypes.c_void_p * 5),
        ("code_bytes", ctypes.c_int32),
        ("pc", ctypes.c_uint32),
        ("last_step", ctypes.c_uint32),
    )


@cache
def _engine() -> Any:
    make("build/taint.so")
    return ctypes.CDLL(str(ROOT / "build/taint.so"))


@cache
def _disassemble(objdump: tuple[str, ...], path: Path) -> dict[int, Instruction]:
    lines = LINE.findall(subprocess.check_output([*objdump, "-d", path], text=True))
    return {(at := int(address, 16)): Instruction(at, *rest) for address, *rest in lines}


class TaintMachine(Machine):
    """It shares the loader and the buffers with the emulator, and runs nothing on it."""

    def __init__(self, path: Path, core: str, also_variable: Collection[str] = ()) -> None:
        self.isa = RiscV if core.startswith("rv") else Arm
        self._variable_time = {*ON_EVERY_CORE, *ON_SOME_CORES.get(core, ()), *also_variable}
        self._words: Any = (ctypes.c_uint32 * 2 * MOST_WORDS)()
        self._steps: Any = (ctypes.c_uint32 * 4 * MOST_STEPS)()
        self._entries = (ctypes.c_uint32 * (REGION_BYTES // 2))()
        self._values: Any = ctypes.create_string_buffer(3 * REGION_BYTES)
        self._taints: Any = ctypes.create_string_buffer(b"\xff" * 3 * REGION_BYTES)
        arrays: list[Any] = [self._words, self._steps, self._entries, self._values, self._taints]
        self._state = _State(tuple(map(ctypes.addressof, arrays)))
        self._indices: dict[Operand, int] = {}
        self._translated = [Step("", 0, 0, 0, 0)]  # an entry of 0 means none
        self.emulated_as = catalog.CORES[core].machine or core
        super().__init__(path, self.emulated_as)
        self._state.code_bytes = max(section.stop for section in self.flash) - FLASH
        self.instructions = _disassemble(self.isa.OBJDUMP, path)

    def _span(self, address: int, size: int) -> slice:
        if (at := _engine().locate(address, size)) < 0:
            raise Fault(f"no memory at {address:#x}")
        return slice(at, at + size)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._values[self._span(address, size)])

    def write(self, address: int, data: bytes) -> None:
        """Only the program itself is public, since its memory is below the stack."""
        self._values[self._span(address, len(data))] = data
        self.set_taint(address, len(data), secret=address >= STACK_TOP - STACK_BYTES)

    def set_taint(self, address: int, size: int, *, secret: bool) -> None:
        ctypes.memset(ctypes.byref(self._taints, self._span(address, size).start), -secret, size)

    def allocate(self, content: bytes, misalignment: int = 0, *, read_only: bool = False) -> int:
        address = super().allocate(content, misalignment, read_only=read_only)
        self.set_taint(address, len(content), secret=not isinstance(content, Public))
        return address

    def _index(self, operand: Operand) -> int:
        if operand not in self._indices:
            self._indices[operand] = index = len(self._indices)
            self._words[index][:] = (operand, 0) if isinstance(operand, int) else (0, ALL)
        return self._indices[operand]

    def word(self, name: str) -> Any:
        """The value and the taint of a register, to read or to write."""
        return self._words[self._index(name)]

    def call(self, name: str, *arguments: int) -> int:
        """The arguments and the stack pointer are public. Other registers and the stack are not."""
        in_registers = self.isa.REGISTERS[self.isa.FIRST_ARGUMENT :][: len(self.core.arguments)]
        stacked = b"".join(word.to_bytes(4, "little") for word in arguments[len(in_registers) :])
        sp = STACK_TOP - (len(stacked) + 15) // 16 * 16
        self.paint_stack()
        self.write(sp, stacked)
        self.set_taint(sp, len(stacked), secret=False)
        public = dict(zip(in_registers, arguments, strict=False))
        public |= {self.isa.SP: sp, self.isa.LINK: RETURN_ADDRESS}
        for register in self.isa.REGISTERS:
            self.word(register)[:] = public.get(register, 0), 0 if register in public else ALL
        pc = self.symbols[name] & ~1
        while (pc := self._run(pc)) != RETURN_ADDRESS:
            self._translate(pc)
        return int(self.word(in_registers[0])[0])

    def step(self, address: int) -> int:
        """Runs one instruction, and gives the address of the next."""
        self._translate(address, alone=True)
        try:
            return self._run(address)
        finally:
            self._entries[(address - FLASH) // 2] = 0

    def _run(self, pc: int) -> int:
        """As far as the first instruction that is not yet translated."""
        self._state.pc = pc
        if (stop := _engine().run(ctypes.byref(self._state))) == UNTRANSLATED:
            return int(self._state.pc)
        step = self._translated[self._state.last_step]
        if stop != SECRET:
            raise Fault(f"a stray access by {self._describe(step.address)}")
        what = {"JUMP_IF": "branch", "TIMED": step.d}.get(step.operation, "address")
        raise Leak(f"a secret {what}: {self._describe(step.address)}")

    def _translate(self, start: int, *, alone: bool = False) -> None:
        """As far as the first instruction that may branch."""
        block: list[Step] = []
        address = start
        while True:
            if address not in self.instructions:
                raise Fault(f"no instruction at {address:#x}")
            try:
                translation = self.isa(self.instructions[address])
            except Unsupported:
                raise Unsupported(self._describe(address)) from None
            steps, end = translation.steps, translation.instruction.end
            block += (s for s in steps if s.operation != "TIMED" or s.d in self._variable_time)
            if translation.target is not None or alone:
                break
            address = end
        target = end if translation.target is None else translation.target
        self._entries[(start - FLASH) // 2] = len(self._translated)
        for step in pruned([*block, Step("JUMP_IF", 0, 1, target, address)]):
            operands = map(self._index, step[1:4])
            self._steps[len(self._translated)][:] = OPERATIONS.index(step.operation), *operands
            self._translated.append(step)

    def _describe(self, address: int) -> str:
        _, _, name, operands = self.instructions[address]
        return f"`{name} {operands}` at {address:#x} in {self.function_at(address)}"
