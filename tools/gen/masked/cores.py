"""What each core calls the operations of words.py, and which registers it has."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from tools.gen.common.thumb import listed
from tools.gen.m0 import asm as m0
from tools.gen.masked.words import Gadget, Word
from tools.gen.rv32 import asm as rv32


@dataclass(frozen=True)
class Operation:
    """One instruction. In its text {d} is the register of `result`, and {0} and {1} are those of
    the sources."""

    text: str
    result: Word | None
    sources: tuple[Word, ...]
    offset: int | None = None  # of a load or a store, in bytes from the first source
    in_place: int = 0  # {d} must be one of this many first sources, and {1} is then the other


class Core:
    folder: str  # of src/arch
    heading = m0.HEADING
    registers: Sequence[str]  # those that hold the arguments come first
    unsaved: Sequence[str]  # which a function need not preserve
    spares: tuple[str, ...] = ()  # can only be copied
    reach = 2044  # the largest offset of a load
    move, clear, load, store, advance = "", "", "", "", ""
    loads_late = False  # where registers are too few to load ahead

    def operations(self, gadget: Gadget) -> list[Operation]:
        uses = Counter(operand for step in gadget.steps for operand in step.operands)
        every = []
        for step in gadget.steps:
            if step.op == "load":
                every.append(Operation("load", step, step.operands, 4 * step.number))
            elif step.op == "store":
                every.append(Operation("store", None, step.operands, 4 * step.number))
            else:
                every += self.compute(step, uses)
        needed, kept = set[Word](), []  # a NOT or a shift may have joined another instruction
        for operation in reversed(every):
            if operation.result is None or operation.result in needed:
                needed.update(operation.sources)
                kept.append(operation)
        return kept[::-1]

    def cleared(self, register: str) -> str:
        """A spare register is cleared from the first, which must be clear."""
        text = self.move if register in self.spares else self.clear
        return text.format(self.registers[0], d=register)

    def compute(self, word: Word, uses: Counter[Word]) -> Iterator[Operation]:
        raise NotImplementedError

    def function(self, name: str, body: list[str], saved: Collection[str], frame: int) -> str:
        """`saved` are the registers to preserve, and `frame` the bytes that the body has at sp."""
        raise NotImplementedError


def _and_not(word: Word) -> tuple[Word, Word] | None:
    """a and b, if the word is a & ~b."""
    for a, b in (word.operands, word.operands[::-1]) if word.op == "and" else ():
        if b.op == "not":
            return a, b.operands[0]
    return None


def _shifted(word: Word, op: str, distance: int) -> Word:
    """A part of one operation that takes several instructions."""
    return Word(word.gadget, op, word.operands, distance)


ARM_NAMES = {"xor": "eor", "and": "and", "or": "orr", "sub": "sub"}
ARM_SHIFTS = {"shl": "lsl", "shr": "lsr", "ror": "ror"}


def _thumb_function(
    name: str, start: list[str], body: list[str], end: list[str], frame: int
) -> str:
    return m0.function(name, [*start, f"sub sp, #{frame}", *body, f"add sp, #{frame}", *end])


class CortexM4(Core):
    folder = "armv7em"
    unsaved = ("r0", "r1", "r2", "r3", "r12", "lr")
    registers = (*unsaved, *(f"r{n}" for n in range(4, 12)))
    move, clear = "mov {d}, {0}", "movs {d}, #0"
    load, store = "ldr {d}, [{0}, #{at}]", "str {1}, [{0}, #{at}]"

    def compute(self, word: Word, uses: Counter[Word]) -> Iterator[Operation]:
        if pair := _and_not(word):
            yield Operation("bic {d}, {0}, {1}", word, pair)
        elif word.op in ARM_NAMES:
            a, b = word.operands
            text = f"{ARM_NAMES[word.op]} {{d}}, {{0}}, {{1}}"
            if b.op in ARM_SHIFTS and uses[b] <= 2 and not b.input:  # the barrel shifter is free
                text, b = f"{text}, {ARM_SHIFTS[b.op]} #{b.number}", b.operands[0]
            yield Operation(text, word, (a, b))
        else:
            texts = {op: f"{name} {{d}}, {{0}}, #{word.number}" for op, name in ARM_SHIFTS.items()}
            texts["less"] = f"sub {{d}}, {{0}}, #{word.number}"
            texts["nibble"] = f"ubfx {{d}}, {{0}}, #{4 * word.number}, #4"
            yield Operation(texts.get(word.op, "mvn {d}, {0}"), word, word.operands)

    def function(self, name: str, body: list[str], saved: Collection[str], frame: int) -> str:
        saved = [register for register in self.registers[6:] if register in saved]
        start, end = f"push {listed(*saved, 'lr')}", f"pop {listed(*saved, 'pc')}"
        return _thumb_function(name, [start], body, [end], frame)


class CortexM0(Core):
    folder = "armv6m"
    registers = tuple(f"r{n}" for n in range(8))
    spares = ("r12", "lr", "r8", "r9", "r10", "r11")
    unsaved = ("r0", "r1", "r2", "r3", "r12", "lr")
    reach, loads_late = 124, True
    move, clear, advance = "mov {d}, {0}", "movs {d}, #0", "{sign}s {d}, #{by}"
    load, store = CortexM4.load, CortexM4.store

    def compute(self, word: Word, uses: Counter[Word]) -> Iterator[Operation]:
        if pair := _and_not(word):
            yield Operation("bics {d}, {1}", word, pair, in_place=1)
        elif word.op == "sub":
            yield Operation("subs {d}, {0}, {1}", word, word.operands)
        elif word.op in ARM_NAMES:
            yield Operation(f"{ARM_NAMES[word.op]}s {{d}}, {{1}}", word, word.operands, in_place=2)
        elif word.op == "ror":
            distance = Word(word.gadget, "constant")
            yield Operation(f"movs {{d}}, #{word.number}", distance, ())
            yield Operation("rors {d}, {1}", word, (*word.operands, distance), in_place=1)
        elif word.op == "less":
            yield Operation(f"subs {{d}}, #{word.number}", word, word.operands, in_place=1)
        elif word.op == "nibble":
            top = _shifted(word, "shl", 28 - 4 * word.number)
            yield Operation(f"lsls {{d}}, {{0}}, #{top.number}", top, word.operands)
            yield Operation("lsrs {d}, {0}, #28", word, (top,))
        elif word.op == "not":
            yield Operation("mvns {d}, {0}", word, word.operands)
        else:
            text = f"{ARM_SHIFTS[word.op]}s {{d}}, {{0}}, #{word.number}"
            yield Operation(text, word, word.operands)

    def function(self, name: str, body: list[str], saved: Collection[str], frame: int) -> str:
        high = any(register in saved for register in self.spares[2:])
        start, end = (m0.SAVE, m0.RETURN) if high else (m0.SAVE[:1], m0.RETURN[-1:])
        return _thumb_function(name, start, body, end, frame)


class Rv32(Core):
    folder, heading = "rv32", ""
    registers = rv32.REGISTERS
    unsaved = tuple(register for register in registers if register[0] != "s")
    move, clear = "mv {d}, {0}", "li {d}, 0"
    load, store = "lw {d}, {at}({0})", "sw {1}, {at}({0})"

    def compute(self, word: Word, uses: Counter[Word]) -> Iterator[Operation]:
        def by_number(name: str, result: Word, source: Word, number: int) -> Operation:
            return Operation(f"{name} {{d}}, {{0}}, {number}", result, (source,))

        source = word.operands[0]
        if word.op == "ror":
            low, high = _shifted(word, "shr", word.number), _shifted(word, "shl", 32 - word.number)
            yield by_number("srli", low, source, low.number)
            yield by_number("slli", high, source, high.number)
            yield Operation("or {d}, {0}, {1}", word, (low, high))
        elif word.op == "nibble":
            if word.number:
                low = _shifted(word, "shr", 4 * word.number)
                yield by_number("srli", low, source, low.number)
            yield by_number("andi", word, low if word.number else source, 15)
        elif len(word.operands) == 2:
            yield Operation(f"{word.op} {{d}}, {{0}}, {{1}}", word, word.operands)
        else:
            name = {"shl": "slli", "shr": "srli", "less": "addi", "not": "xori"}[word.op]
            number = {"less": -word.number, "not": -1}.get(word.op, word.number)
            yield by_number(name, word, source, number)

    def function(self, name: str, body: list[str], saved: Collection[str], frame: int) -> str:
        size = rv32.aligned(frame)
        return "\n" + rv32.function(name, [f"addi sp, sp, -{size}", *body, f"addi sp, sp, {size}"])


CORES = [CortexM4(), CortexM0(), Rv32()]
