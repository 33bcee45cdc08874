"""Runs the functions of a linked image on ints or symbols. Subclasses have the instructions."""

import re
import subprocess
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from elftools.elf.elffile import ELFFile

from proofs.arithmetic.words import UNKNOWN, Unproved, Word, known, unsigned
from tools.meter.machine import RETURN_ADDRESS, STACK_TOP

STACK_BYTES, GAP = 0x800, 64  # the gap is between buffers
Step = Callable[[], None]
Operand = Callable[[], Word]


class Instruction(NamedTuple):
    name: str
    operands: str
    size: int
    place: str  # function+offset


class Cell(NamedTuple):
    """What one store wrote. Each of its bytes refers to it."""

    word: Word
    start: int
    end: int


@cache
def _disassemble(image: Path, *objdump: str) -> dict[int, Instruction]:
    text = subprocess.run([*objdump, "-d", image], capture_output=True, text=True, check=True)
    listing, function, start = {}, "", 0
    for line in text.stdout.splitlines():
        if label := re.fullmatch(r"(\w+) <([^.].*)>:", line):
            start, function = int(label[1], 16), label[2]
        elif found := re.match(r" *(\w+):\t([0-9a-f ]+)\t(\S+)\s*(.*)", line):
            address, size = int(found[1], 16), len(found[2].replace(" ", "")) // 2
            operands = re.split(r"\s+(?:[<@;]|# |//)", found[4])[0]
            place = f"{function}+{address - start:#x}"
            listing[address] = Instruction(found[3], operands, size, place)
    return listing


class Executor:
    BITS: ClassVar[int] = 32
    SYNTAX: ClassVar[str]  # objdump's -M
    REGISTERS: ClassVar[int]
    FIRST_ARGUMENT: ClassVar[int]
    SP: ClassVar[int]
    LINK: ClassVar[int]

    def __init__(self, image: Path, tools: str) -> None:
        self.listing = dict(_disassemble(image, f"{tools}objdump", "-M", self.SYNTAX))
        self.steps: dict[int, tuple[Step, int]] = {}  # of all that has run, with the next address
        self.registers: list[Word] = [UNKNOWN] * self.REGISTERS
        self.pc, self.unused = RETURN_ADDRESS, STACK_TOP
        self.memory: dict[int, Cell] = {}
        with image.open("rb") as file:
            elf: Any = ELFFile(file)
            symbols = elf.get_section_by_name(".symtab").iter_symbols()
            self.symbols: dict[str, int] = {symbol.name: symbol["st_value"] for symbol in symbols}
            for segment in elf.iter_segments("PT_LOAD"):
                data, start = segment.data(), segment["p_vaddr"]
                for at in range(0, len(data), 4):
                    self._put(start + at, 4, int.from_bytes(data[at : at + 4], "little"))
        self._constants = set(self.memory)

    def compile(self, address: int, instruction: Instruction) -> Step | None:
        """None if the instruction is not known."""
        raise NotImplementedError

    def forget_registers(self) -> None:
        self.registers[:] = [UNKNOWN] * self.REGISTERS

    def assign(self, register: int, value: Operand) -> Step:
        registers, bits, mask = self.registers, self.BITS, (1 << self.BITS) - 1

        def step() -> None:
            word = value()
            registers[register] = word & mask if type(word) is int else word.truncated(bits)

        return step

    def jump(self, target: Word) -> None:
        self.pc = known(target) & ~1

    def _put(self, address: int, size: int, word: Word) -> None:
        cell = Cell(word, address, address + size)
        for at in range(address, address + size):
            self.memory[at] = cell

    def store(self, address: Word, size: int, word: Word) -> None:
        address = unsigned(known(address), self.BITS)
        ends = {address, address + size - 1}
        if not (ends <= self.memory.keys() and ends.isdisjoint(self._constants)):
            raise Unproved(f"a store outside the buffers, at {address:#x}")
        self._put(address, size, word if type(word) is int else word.stored(8 * size))

    def load(self, address: Word, size: int) -> Word:
        """Right in its low `size` bytes."""
        address = unsigned(known(address), self.BITS)
        cells = [self.memory.get(at) for at in range(address, address + size)]
        word, done = 0, 0
        while done < size:
            if (cell := cells[done]) is None:
                raise Unproved(f"a load outside the buffers, at {address:#x}")
            if cell.word is UNKNOWN:
                return UNKNOWN
            run, skipped = 1, address + done - cell.start
            while done + run < size and cells[done + run] is cell:
                run += 1
            part = cell.word >> 8 * skipped if skipped else cell.word
            if run == size:
                return part
            word += unsigned(part, 8 * run) << 8 * done
            done += run
        return word

    def allocate(self, size: int) -> int:
        address = self.unused + GAP
        self.unused = address + -(-size // 8) * 8
        self.forget(address, size)
        return address

    def forget(self, address: int, size: int) -> None:
        self._put(address, size, UNKNOWN)

    def protect(self, address: int, size: int) -> None:
        self._constants.update(range(address, address + size))

    def write(self, address: int, words: Iterable[Word], size: int = 1) -> None:
        for i, word in enumerate(words):
            self.store(address + size * i, size, word)

    def place(self, words: list[Word], size: int = 1) -> int:
        address = self.allocate(size * len(words))
        self.write(address, words, size)
        return address

    def pointers(self, structure: str, count: int) -> list[int]:
        size = self.BITS // 8
        return [self.load(self.symbols[structure] + size * i, size) for i in range(count)]

    def call(self, function: int, *arguments: int) -> None:
        self.forget_registers()
        self.forget(STACK_TOP - STACK_BYTES, STACK_BYTES)
        self.registers[self.FIRST_ARGUMENT : self.FIRST_ARGUMENT + len(arguments)] = arguments
        self.registers[self.SP], self.registers[self.LINK] = STACK_TOP, RETURN_ADDRESS
        self.jump(function)
        while self.pc != RETURN_ADDRESS:
            self.step()

    def step(self) -> None:
        address = self.pc
        step, self.pc = self.steps.get(address) or self._decode(address)
        try:
            step()
        except (Unproved, TypeError, AttributeError) as error:  # or a symbol lacks the operation
            name, operands, _, place = self.listing[address]
            raise Unproved(f"{place}: {name} {operands}: {error}") from error

    def _decode(self, address: int) -> tuple[Step, int]:
        instruction = self.listing[address]
        if not (step := self.compile(address, instruction)):
            raise Unproved(f"{instruction.place}: the instruction {instruction.name} is not known")
        self.steps[address] = step, address + instruction.size
        return self.steps[address]
