"""Calls the functions of a bare-metal ELF file under the Unicorn emulator."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import unicorn
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from unicorn import arm64_const as arm64
from unicorn import arm_const as arm
from unicorn import riscv_const as riscv

from tools.meter.decode import Instruction, decode_aarch64, decode_rv32, decode_thumb
from tools.meter.zbb import add_zbb

PAGE = 0x1000
RETURN_ADDRESS = 0x3000_0000
STACK_BYTES, HEAP_BYTES, GUARD_BYTES = 0x4000, 0x40000, 32
# Unicorn checks every store for self-modifying code, unless its page cannot run. On Armv7-M
# nothing runs at this address. An unmapped page comes before, which catches a stack overflow.
STACK_TOP = 0x4000_0000 + STACK_BYTES
DATA_ONLY = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE
PAINT = hashlib.shake_128(b"paint").digest(STACK_BYTES)


class Fault(Exception):
    """The emulated code broke a rule of the machine or of the calling convention."""


@dataclass(frozen=True)
class Core:
    emulator: tuple[int, int]
    cpu: int
    decode: Callable[[bytes, int], Iterator[Instruction]]
    arguments: list[int]
    preserved: list[int]
    sp: int
    link: int
    pc: int
    thumb: int
    pointer_bytes: int = 4


def _cortex(cpu: int) -> Core:
    r = [getattr(arm, f"UC_ARM_REG_R{i}") for i in range(12)]
    mode = (unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    special = (arm.UC_ARM_REG_SP, arm.UC_ARM_REG_LR, arm.UC_ARM_REG_PC)
    return Core(mode, cpu, decode_thumb, r[:4], r[4:], *special, thumb=1)


def _rv32(*, embedded: bool = False) -> Core:
    """RV32E passes six arguments in registers, and has none above x15."""
    x = [getattr(riscv, f"UC_RISCV_REG_X{i}") for i in range(32)]
    mode = (unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
    arguments = x[10:16] if embedded else x[10:18]
    preserved = [*x[3:5], *x[8:10], *(x[16:] if embedded else x[18:28])]
    special = (x[2], x[1], riscv.UC_RISCV_REG_PC)
    return Core(
        mode, riscv.UC_CPU_RISCV32_SIFIVE_E31, decode_rv32, arguments, preserved, *special, 0
    )


def _aarch64() -> Core:
    """The Cortex-A53 has Armv8.0 alone."""
    x = [getattr(arm64, f"UC_ARM64_REG_X{i}") for i in range(31)]
    preserved = [*x[19:30], *(getattr(arm64, f"UC_ARM64_REG_D{i}") for i in range(8, 16))]
    mode = (unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
    special = (arm64.UC_ARM64_REG_SP, x[30], arm64.UC_ARM64_REG_PC)
    return Core(mode, arm64.UC_CPU_ARM64_A53, decode_aarch64, x[:8], preserved, *special, 0, 8)


CORES = {
    "aarch64": _aarch64(),
    "rv32": _rv32(),
    "rv32zbb": _rv32(),
    "rv32i": _rv32(),
    "rv32e": _rv32(embedded=True),
    "m4": _cortex(arm.UC_CPU_ARM_CORTEX_M4),
    "m0": _cortex(arm.UC_CPU_ARM_CORTEX_M0),
    # These run, but have no cycle model.
    "arm9": replace(
        _cortex(arm.UC_CPU_ARM_926), emulator=(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_ARM), thumb=0
    ),
    "rv64": replace(
        _rv32(),
        emulator=(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV64),
        cpu=riscv.UC_CPU_RISCV64_SIFIVE_E51,
        pointer_bytes=8,
    ),
}


def _translate(_: Any, address: int, access: int, entry: Any, __: Any) -> bool:
    """Tells the other cores that the stack and the buffers cannot run."""
    entry.paddr = address
    is_data = STACK_TOP - STACK_BYTES <= address < STACK_TOP + HEAP_BYTES
    entry.perms = DATA_ONLY if is_data else unicorn.UC_PROT_ALL
    return True


def written_part(stack: bytes, paint: bytes) -> bytes:
    """From the first word that is no longer paint."""
    changed = int.from_bytes(stack, "big") ^ int.from_bytes(paint[: len(stack)], "big")
    return stack[len(stack) - (changed.bit_length() + 31) // 32 * 4 :]


class Machine:
    """Segments are placed at their run addresses: no start-up code runs, and no device exists."""

    byte_order = "<"

    def __init__(self, path: Path, core: str) -> None:
        self._path, self.core = path, CORES[core]
        self.pointer_bytes = self.core.pointer_bytes
        self.emulator = unicorn.Uc(*self.core.emulator)
        self.emulator.ctl_set_cpu_model(self.core.cpu)
        if core.startswith(("rv", "m0")):  # with this TLB, Unicorn gets Thumb-2's IT blocks wrong
            self.emulator.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
            self.emulator.hook_add(unicorn.UC_HOOK_TLB_FILL, _translate)
        if core == "rv32zbb":
            add_zbb(self.emulator)
        self.emulator.mem_map(RETURN_ADDRESS, PAGE)
        self.emulator.mem_map(STACK_TOP - STACK_BYTES, STACK_BYTES + HEAP_BYTES, DATA_ONLY)
        with path.open("rb") as file:
            elf: Any = ELFFile(file)
            self._load_segments(elf)
            self._read_sections(elf)
            self._read_symbols(elf)
        self._unused = STACK_TOP
        self._constant: dict[int, bytes] = {}

    def _load_segments(self, elf: Any) -> None:
        segments = [s for s in elf.iter_segments("PT_LOAD") if s["p_memsz"]]
        # The emulator may fetch a word beyond the last instruction.
        ends = [(s["p_vaddr"], s["p_vaddr"] + s["p_memsz"] + 4) for s in segments]
        for page in {page for start, end in ends for page in range(start // PAGE, end // PAGE + 1)}:
            self.emulator.mem_map(page * PAGE, PAGE)
        for segment in segments:
            self.write(segment["p_vaddr"], segment.data())

    def _read_sections(self, elf: Any) -> None:
        self.flash: list[range] = []
        self.static_ram = 0
        for section in elf.iter_sections():
            start, size, flags = section["sh_addr"], section["sh_size"], section["sh_flags"]
            if flags & SH_FLAGS.SHF_ALLOC and flags & SH_FLAGS.SHF_WRITE:
                self.static_ram += size
            elif flags & SH_FLAGS.SHF_ALLOC and size:
                self.flash.append(range(start, start + size))

    def _read_symbols(self, elf: Any) -> None:
        self.symbols: dict[str, int] = {}
        functions = {}
        for symbol in elf.get_section_by_name(".symtab").iter_symbols():
            self.symbols[symbol.name] = symbol["st_value"]
            if symbol["st_info"]["type"] == "STT_FUNC":
                functions[symbol["st_value"] & ~1] = symbol.name
        self.functions: dict[int, str] = dict(sorted(functions.items()))
        self._starts = list(self.functions)

    def symbol(self, name: str) -> int:
        return self.symbols[name]

    def function_at(self, address: int) -> str:
        return self.functions[self._starts[max(bisect_right(self._starts, address) - 1, 0)]]

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.emulator.mem_read(address, size))

    def write(self, address: int, data: bytes) -> None:
        self.emulator.mem_write(address, data)

    def allocate(self, content: bytes, misalignment: int = 0, *, read_only: bool = False) -> int:
        """A buffer between guards. Every call checks them, and the buffer if it is read-only."""
        address = (self._unused + GUARD_BYTES + 7) // 8 * 8 + misalignment
        self._unused = address + len(content) + GUARD_BYTES
        self.write(address - GUARD_BYTES, PAINT[:GUARD_BYTES] + content + PAINT[:GUARD_BYTES])
        self._constant[address - GUARD_BYTES] = PAINT[:GUARD_BYTES]
        self._constant[address + len(content)] = PAINT[:GUARD_BYTES]
        if read_only and content:
            self._constant[address] = content
        return address

    def free_all(self) -> None:
        self._unused = STACK_TOP
        self._constant.clear()

    def call(self, name: str, *arguments: int) -> int:
        core, emulator = self.core, self.emulator
        spilled = arguments[len(core.arguments) :]
        stacked = b"".join(word.to_bytes(self.pointer_bytes, "little") for word in spilled)
        self._entry_sp = STACK_TOP - (len(stacked) + 15) // 16 * 16
        self.paint_stack()
        self.write(self._entry_sp, stacked)
        canaries = {register: 0xCA9A_0000 + register for register in core.preserved}
        canaries[core.sp] = self._entry_sp
        for register, value in [*zip(core.arguments, arguments, strict=False), *canaries.items()]:
            emulator.reg_write(register, value)
        emulator.reg_write(core.link, RETURN_ADDRESS | core.thumb)
        try:
            emulator.emu_start(self.symbols[name] | core.thumb, RETURN_ADDRESS)
        except unicorn.UcError as error:
            raise Fault(
                f"{name}: {error} in {self.function_at(emulator.reg_read(core.pc))}"
            ) from None
        if any(emulator.reg_read(register) != value for register, value in canaries.items()):
            raise Fault(f"{name} changed a register that it must preserve")
        if any(self.read(at, len(content)) != content for at, content in self._constant.items()):
            raise Fault(f"{name} wrote outside its outputs")
        return int(emulator.reg_read(core.arguments[0]))

    def paint_stack(self) -> None:
        self.write(STACK_TOP - STACK_BYTES, PAINT)

    def call_and_check(self, name: str, outputs: list[bytes], inputs: list[bytes]) -> None:
        """The function takes its outputs and then its inputs, and must give 0 and these outputs."""
        buffers = [self.allocate(bytes(len(output))) for output in outputs]
        status = self.call(name, *buffers, *map(self.allocate, inputs))
        if status or [*map(self.read, buffers, map(len, outputs))] != outputs:
            raise RuntimeError(f"{self._path.stem}: {name} gave a wrong result")

    def dead_stack(self) -> bytes:
        """What the last call left on the stack, from the deepest word that it wrote."""
        bottom = STACK_TOP - STACK_BYTES
        return written_part(self.read(bottom, self._entry_sp - bottom), PAINT)
