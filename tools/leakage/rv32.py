"""RV32IMC as steps, from Capstone's text."""

import re
from collections.abc import Callable

import capstone

from tools.leakage.steps import Builder, Op, Unknown, Value

# What each alias and compressed instruction stands for, by its number of operands.
ALIASES = {
    ("nop", 0): "add zero zero zero",
    ("ret", 0): "jalr zero ra 0",
    ("j", 1): "jal zero {0}",
    ("jal", 1): "jal ra {0}",
    ("jr", 1): "jalr zero {0} 0",
    ("jalr", 1): "jalr ra {0} 0",
    ("li", 2): "add {0} zero {1}",
    ("mv", 2): "add {0} {1} 0",
    ("not", 2): "xor {0} {1} -1",
    ("neg", 2): "sub {0} zero {1}",
    ("seqz", 2): "sltu {0} {1} 1",
    ("snez", 2): "sltu {0} zero {1}",
    ("sltz", 2): "slt {0} {1} zero",
    ("sgtz", 2): "slt {0} zero {1}",
    ("blez", 2): "bge zero {0} {1}",
    ("bgtz", 2): "blt zero {0} {1}",
    **{(f"b{test}z", 2): f"b{test} {{0}} zero {{1}}" for test in ("eq", "ne", "lt", "ge")},
    ("addi16sp", 2): "add sp sp {1}",
    ("addi4spn", 3): "add {0} sp {2}",
    ("lwsp", 3): "lw {0} {1} sp",
    ("swsp", 3): "sw {0} {1} sp",
}
SIGN = 1 << 31
ARITHMETIC: dict[str, Callable[[Value, Value], Value]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "sll": lambda a, b: a << (b & 31),
    "srl": lambda a, b: a >> (b & 31),
    "sra": lambda a, b: a.apply(Op.RIGHT_SIGNED, b & 31),
    "sltu": lambda a, b: a.below(b),
    "slt": lambda a, b: (a ^ SIGN).below(b ^ SIGN),
    "mul": lambda a, b: a * b,
    "mulh": lambda a, b: a.signed_high(b),
    "mulhu": lambda a, b: a.apply(Op.MUL_HIGH, b),
    "mulhsu": lambda a, b: a.apply(Op.MUL_HIGH, b) - (a.sign() & b),
}
# Each branch is taken if this is not zero; its opposite, if it is.
BRANCHES = {"bne": "xor", "blt": "slt", "bltu": "sltu"}
OPPOSITES = {"beq": "bne", "bge": "blt", "bgeu": "bltu"}
SIZES = {"b": 1, "h": 2, "w": 4}


class Rv32(Builder):
    disassembler = capstone.Cs(
        capstone.CS_ARCH_RISCV, capstone.CS_MODE_RISCV32 | capstone.CS_MODE_RISCVC
    )
    names = (
        *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
        *(f"a{n}" for n in range(8)),
        *(f"s{n}" for n in range(2, 12)),
        *(f"t{n}" for n in range(3, 7)),
    )
    arguments, link = names[10:18], "ra"

    def read(self, operand: str) -> Value:
        if operand in self.names:
            return Value(self, self.names.index(operand))
        return self.copy(int(operand, 0))

    def write(self, name: str, value: Value) -> None:
        if name != "zero":
            super().write(name, value)

    def translate(self, mnemonic: str, operands: str) -> None:
        name, words = mnemonic.removeprefix("c."), re.findall(r"[-\w]+", operands)
        if alias := ALIASES.get((name, len(words))):
            name, *words = alias.format(*words).split()
        if compute := ARITHMETIC.get(name.replace("i", "")):
            a, b = words[-2:]
            self.write(words[0], compute(self.read(a), self.read(b)))
        elif test := BRANCHES.get(OPPOSITES.get(name, name)):
            zero = ARITHMETIC[test](self.read(words[0]), self.read(words[1])).below(1)
            self.jump(self.address + int(words[2], 0), zero if name in OPPOSITES else zero ^ 1)
        elif re.fullmatch("[ls][bhw]u?", name):
            address, size = self.read(words[2]) + int(words[1], 0), SIZES[name[1]]
            if name[0] == "s":
                self.store(address, self.read(words[0]), size)
            else:
                self.write(words[0], self.load(address, size, signed=name in ("lb", "lh")))
        elif name in ("lui", "auipc"):
            base = self.address if name == "auipc" else 0
            self.write(words[0], self.copy(base + (int(words[1], 0) << 12)))
        elif name in ("jal", "jalr"):
            target = self.copy(self.address if name == "jal" else self.read(words[1]))
            self.write(words[0], self.copy(self.following))
            self.jump(target + int(words[-1], 0))
        else:
            raise Unknown
