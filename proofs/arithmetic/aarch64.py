"""As much of AArch64 as its Keccak has: general registers, at their full width."""

import operator
import re
from collections.abc import Callable
from typing import ClassVar

from proofs.arithmetic.arm import CONDITIONS, Arm, split
from proofs.arithmetic.executor import Instruction, Step
from proofs.arithmetic.words import Word, rotated_right

OPERATIONS: dict[str, Callable[..., Word]] = {
    "mov": lambda a: a,
    "add": operator.add,
    "sub": operator.sub,
    "eor": operator.xor,
    "bic": lambda a, b: a & ~b,
    "ror": lambda a, b: rotated_right(a, b, 64),
}


class Aarch64(Arm):
    BITS, SYNTAX, REGISTERS, SP, LINK = 64, "aliases", 32, 31, 30
    NAMES: ClassVar = {f"x{i}": i for i in range(31)} | {"sp": SP}

    def compile(self, address: int, instruction: Instruction) -> Step | None:
        name, texts = instruction.name, split(instruction.operands)
        if name in ("paciasp", "autiasp", "nop"):  # the second undoes the first
            return lambda: None
        if name == "ret":
            link = self.operand([*texts, "x30"][0])
            return lambda: self.jump(link())
        if branch := re.fullmatch(rf"b(?:\.({CONDITIONS}))?", name):
            return self.only_if(branch[1], lambda: self.jump(int(texts[0], 16)))
        if not texts or texts[0] not in self.NAMES:
            return None
        if name == "adrp":
            return self.assign(self.NAMES[texts[0]], lambda: int(texts[1], 16))
        if name in ("ldr", "ldp", "str", "stp"):
            return self.transfer(texts, 8, None, load=name[0] == "l")
        if name == "cmp":
            a, b = map(self.operand, texts)
            return lambda: self.add_with_flags(a(), b(), -1)
        if operation := OPERATIONS.get(name):
            operands = [*map(self.operand, texts[1:])]
            return self.assign(self.NAMES[texts[0]], lambda: operation(*[x() for x in operands]))
        return None
