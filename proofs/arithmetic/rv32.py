"""RV32IMC, and the two instructions of Zbb that the Keccak has."""

import operator
import re
from collections.abc import Callable

from proofs.arithmetic.executor import Executor, Instruction, Operand, Step
from proofs.arithmetic.words import Word, known, low_product, rotated_right, signed, unsigned

COMPRESSED = {
    "c.li": "addi {0} x0 {1}",
    "c.lui": "lui {0} {1}",
    "c.mv": "addi {0} {1} 0",
    "c.addi4spn": "addi {0} {1} {2}",
    "c.addi16sp": "addi {0} {0} {1}",
    "c.j": "jal x0 {0}",
    "c.jal": "jal x1 {0}",
    "c.jr": "jalr x0 0 {0}",
    "c.jalr": "jalr x1 0 {0}",
    "c.beqz": "beq {0} x0 {1}",
    "c.bnez": "bne {0} x0 {1}",
    **{f"c.{name}{sp}": name + " {0} {1} {2}" for name in ("lw", "sw") for sp in ("", "sp")},
    **{
        f"c.{name}": name + " {0} {0} {1}"
        for name in ("add", "addi", "sub", "and", "andi", "or", "xor", "slli", "srli", "srai")
    },
}
OPERATIONS: dict[str, Callable[[Word, Word], Word]] = {
    "add": operator.add,
    "sub": operator.sub,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "andn": lambda a, b: a & ~b,
    "sll": lambda a, b: a << known(b) % 32,
    "srl": lambda a, b: unsigned(a) >> known(b) % 32,
    "sra": lambda a, b: signed(a) >> known(b) % 32,
    "ror": lambda a, b: rotated_right(a, known(b)),
    "sltu": lambda a, b: -(unsigned(a) - unsigned(b) >> 32),
    "mul": low_product,
    "mulh": lambda a, b: signed(a) * signed(b) >> 32,
    "mulhu": lambda a, b: unsigned(a) * unsigned(b) >> 32,
}
BRANCHES: dict[str, Callable[[int, int], bool]] = {
    "beq": operator.eq,
    "bne": operator.ne,
    "bltu": operator.lt,
    "bgeu": operator.ge,
    "blt": lambda a, b: signed(a) < signed(b),
    "bge": lambda a, b: signed(a) >= signed(b),
}
SIZES = {"b": 1, "h": 2, "w": 4}


class Rv32(Executor):
    SYNTAX, REGISTERS, FIRST_ARGUMENT, SP, LINK = "no-aliases,numeric", 32, 10, 2, 1

    def _operand(self, text: str) -> Operand:
        if text[0] == "x" and text != "x0":
            registers, index = self.registers, int(text[1:])
            return lambda: registers[index]
        number = 0 if text == "x0" else int(text, 0)
        return lambda: number

    def compile(self, address: int, instruction: Instruction) -> Step | None:
        name, texts = instruction.name, re.findall(r"[^,()]+", instruction.operands)
        if name in COMPRESSED:
            name, *texts = COMPRESSED[name].format(*texts).split()
        if name in BRANCHES or name == "jal":
            texts[-1] = f"0x{texts[-1]}"
        if operation := OPERATIONS.get(name) or OPERATIONS.get(name.removesuffix("i")):
            a, b = map(self._operand, texts[1:])
            return self.assign(int(texts[0][1:]), lambda: operation(a(), b()))
        if name in ("lui", "auipc"):
            number = (int(texts[1], 0) << 12) + address * (name == "auipc")
            return self.assign(int(texts[0][1:]), lambda: number)
        if name in BRANCHES:
            a, b, target = map(self._operand, texts)
            return lambda: self.jump(target()) if BRANCHES[name](known(a()), known(b())) else None
        if name in ("jal", "jalr"):
            return self._call(int(texts[0][1:]), [*map(self._operand, texts[1:])])
        if access := re.fullmatch("([ls])([bhw])(u?)", name):
            source, offset, base = map(self._operand, texts)
            size, extend = SIZES[access[2]], unsigned if access[3] else signed
            if access[1] == "s":
                return lambda: self.store(base() + offset(), size, source())

            def loaded() -> Word:
                word = self.load(base() + offset(), size)
                return word if size == 4 else extend(word, 8 * size)

            return self.assign(int(texts[0][1:]), loaded)
        return None

    def _call(self, link: int, parts: list[Operand]) -> Step:
        def step() -> None:
            target = sum(part() for part in parts)
            self.registers[link] = self.pc  # x0 is never read from there
            self.jump(target)

        return step
