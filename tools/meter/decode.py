"""Machine code to the few facts that a cycle model needs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import capstone
from capstone import arm_const as arm

NONE: frozenset[int] = frozenset()


class Instruction(NamedTuple):
    address: int
    size: int
    kind: str
    writes: frozenset[int] = NONE
    reads: frozenset[int] = NONE  # on ARM, only the registers that form an address
    moved: int = 0  # registers in a multiple load or store
    backward: bool = False  # a conditional branch to a lower address
    offset: int = 0  # on ARM, what an address adds to its registers


THUMB_KINDS = {
    name: kind
    for kind, names in {
        "branch": "b cbz cbnz",
        "call": "bl",
        "load_pc": "tbb tbh",
        "indirect": "bx blx",
        "it": "it",
        "div": "sdiv udiv",
        "mul": "mul",
        "mla": "mla mls",
        "mul_long": "smull umull smlal umlal",
    }.items()
    for name in names.split()
}
NO_RESULT = ("st", "ldm", "push", "pop", "cmp", "cmn", "tst", "teq", "cb")


def _thumb_kind(name: str, registers: list[int], memory: Any) -> tuple[str, int]:
    writes_pc = registers[:1] == [arm.ARM_REG_PC]
    if name in ("ldrd", "strd"):
        return "multiple", 2
    if name.removeprefix("v").startswith(("push", "pop", "ldm", "stm")):
        moved = registers if name.endswith(("push", "pop")) else registers[1:]
        words = sum(2 if arm.ARM_REG_D0 <= r <= arm.ARM_REG_D31 else 1 for r in moved)
        return "multiple", words
    if name.startswith(("ldr", "vldr")):
        return "load_pc" if writes_pc else "load", 0
    if name.startswith(("str", "vstr")):
        return "store_indexed" if memory and memory.index else "store", 0
    if name in ("mov", "add") and writes_pc:
        return "indirect", 0
    if name == "vmov" and len(registers) > 2:
        return "vmov_pair", 0
    return THUMB_KINDS.get(name, "alu"), 0


def decode_thumb(code: bytes, address: int) -> Iterator[Instruction]:
    decoder = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
    decoder.detail = True
    for found in decoder.disasm(code, address):
        registers = [o.reg for o in found.operands if o.type == arm.ARM_OP_REG]
        memory = next((o.mem for o in found.operands if o.type == arm.ARM_OP_MEM), None)
        kind, moved = _thumb_kind(found.insn_name(), registers, memory)
        reads = frozenset((memory.base, memory.index)) - {0} if memory else NONE
        if found.insn_name().startswith(("ldm", "stm")):
            reads = frozenset(registers[:1])
        results = 0 if found.insn_name().startswith(NO_RESULT) else 1 + (kind == "mul_long")
        writes = frozenset(registers[:results])
        offset = memory.disp if memory else 0
        yield Instruction(found.address, found.size, kind, writes, reads, moved, offset=offset)


Fields = tuple[str, int, tuple[int, ...]]  # kind, destination, sources


def _rv32_full(word: int) -> Fields:
    opcode, funct3 = word & 127, word >> 12 & 7
    rd, rs1, rs2 = word >> 7 & 31, word >> 15 & 31, word >> 20 & 31
    arithmetic = "alu" if word >> 25 != 1 else "mul" if funct3 < 4 else "div"
    by_opcode: dict[int, Fields] = {
        0x03: ("load" if funct3 == 2 else "load_narrow", rd, (rs1,)),
        0x13: ("alu", rd, (rs1,)),
        0x23: ("store", 0, (rs1, rs2)),
        0x2F: ("load", rd, (rs1, rs2)),
        0x33: (arithmetic, rd, (rs1, rs2)),
        0x63: ("branch", 0, (rs1, rs2)),
        0x67: ("indirect", rd, (rs1,)),
        0x6F: ("jump", rd, ()),
        0x73: ("load_narrow", rd, ()),  # a CSR is as slow to read
    }
    return by_opcode.get(opcode, ("alu", rd, ()))


def _rv32_compressed(word: int) -> Fields:
    rd, rs, link = word >> 7 & 31, word >> 2 & 31, word >> 12 & 1
    high, low, sp = 8 + (rd & 7), 8 + (rs & 7), 2
    by_quadrant_and_funct3: dict[tuple[int, int], Fields] = {
        (0, 0): ("alu", low, (sp,)),
        (0, 2): ("load", low, (high,)),
        (0, 6): ("store", 0, (high, low)),
        (1, 1): ("jump", 1, ()),
        (1, 2): ("alu", rd, ()),
        (1, 3): ("alu", rd, ()),
        (1, 4): ("alu", high, (high, low) if word >> 10 & 3 == 3 else (high,)),
        (1, 5): ("jump", 0, ()),
        (1, 6): ("branch", 0, (high,)),
        (1, 7): ("branch", 0, (high,)),
        (2, 2): ("load", rd, (sp,)),
        (2, 4): ("alu", rd, (rd, rs) if link else (rs,)) if rs else ("indirect", link, (rd,)),
        (2, 6): ("store", 0, (sp, rs)),
    }
    return by_quadrant_and_funct3.get((word & 3, word >> 13), ("alu", rd, (rd,)))


def decode_rv32(code: bytes, address: int) -> Iterator[Instruction]:
    at = 0
    while at < len(code):
        size = 4 if code[at] & 3 == 3 else 2
        word = int.from_bytes(code[at : at + size], "little")
        kind, rd, sources = _rv32_full(word) if size == 4 else _rv32_compressed(word)
        backward = kind == "branch" and bool(word >> (31 if size == 4 else 12) & 1)
        writes, reads = frozenset([rd]) - {0}, frozenset(sources) - {0}
        yield Instruction(address + at, size, kind, writes, reads, backward=backward)
        at += size


def decode_aarch64(code: bytes, address: int) -> Iterator[Instruction]:
    """They are only counted."""
    return (Instruction(address + at, 4, "alu") for at in range(0, len(code), 4))
