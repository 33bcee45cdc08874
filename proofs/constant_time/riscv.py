"""What the library uses of RV32IMC and Zbb, from objdump's text without aliases."""

import re

from proofs.constant_time.steps import ALL, Operand, Translation, Unsupported

OPERATIONS = {
    **{name: name.upper() for name in ("add", "sub", "and", "or", "xor", "ror", "clz")},
    **{name: name.upper() for name in ("mul", "mulh", "mulhu", "divu")},
    **{"sll": "LSL", "srl": "LSR", "sra": "ASR", "sltu": "BELOW"},
}
WIDTHS = {"b": 8, "h": 16, "w": 32}
COMPRESSED = {
    "j": "jal x0,{0}",
    "jal": "jal x1,{0}",
    "jr": "jalr x0,0({0})",
    "jalr": "jalr x1,0({0})",
    "beqz": "beq {0},x0,{1}",
    "bnez": "bne {0},x0,{1}",
    "li": "addi {0},x0,{1}",
    "mv": "addi {0},{1},0",
    "lui": "lui {0},{1}",
    "addi16sp": "addi {0},{0},{1}",
    "addi4spn": "addi {0},{1},{2}",
    **dict.fromkeys(("lw", "lwsp"), "lw {0},{1}"),
    **dict.fromkeys(("sw", "swsp"), "sw {0},{1}"),
    **{
        name: name + " {0},{0},{1}"
        for name in ("add", "addi", "sub", "and", "andi", "or", "xor", "slli", "srli", "srai")
    },
}


def read(text: str) -> Operand:
    if re.fullmatch(r"x\d+", text):
        return 0 if text == "x0" else text
    return int(text, 0) & ALL


class RiscV(Translation):
    OBJDUMP = ("riscv64-unknown-elf-objdump", "-M", "no-aliases,numeric")
    REGISTERS = tuple(f"x{i}" for i in range(1, 32))
    SP, LINK, FIRST_ARGUMENT = "x2", "x1", 9

    def translate(self) -> None:
        address, _, name, operands = self.instruction
        if name.startswith("c.") and name[2:] in COMPRESSED:
            name, operands = COMPRESSED[name[2:]].format(*operands.split(",")).split()
        match name, re.findall(r"[^,()]+", operands):
            case "lui" | "auipc", [d, upper]:
                self.write(d, (int(upper, 0) << 12) + (address if name == "auipc" else 0) & ALL)
            case "jal", [d, target]:
                self.jump(d, int(target, 16))
            case "jalr", [d, offset, base]:
                self.jump(d, self.op("ADD", read(base), read(offset)))
            case "beq" | "bne" | "blt" | "bge" | "bltu" | "bgeu", [a, b, target]:
                test = {"beq": "xor", "bne": "xor", "blt": "slt", "bge": "slt"}.get(name, "sltu")
                result = self.compute(test, read(a), read(b))
                self.skip_if(result if name in ("beq", "bge", "bgeu") else self.is_zero(result))
                self.target = int(target, 16)
            case "lb" | "lbu" | "lh" | "lhu" | "lw", [d, offset, base]:
                signed = name in ("lb", "lh")
                self.write(d, self.load(WIDTHS[name[1]], read(base), read(offset), signed=signed))
            case "sb" | "sh" | "sw", [value, offset, base]:
                self.emit(f"STORE{WIDTHS[name[1]]}", read(value), read(base), read(offset))
            case _, [d, *sources] if sources:
                plain = re.sub(r"(?<=^(add|and|xor|sll|srl|sra|slt|ror))i|(?<=^or)i", "", name)
                self.write(d, self.compute(plain, *map(read, sources)))
            case _:
                raise Unsupported

    def write(self, register: str, value: Operand) -> None:
        if register != "x0":
            self.move(register, value)

    def jump(self, link: str, target: Operand) -> None:
        self.write(link, self.instruction.end)
        self.target = target

    def compute(self, name: str, a: Operand, b: Operand = 0) -> Operand:
        match name:
            case "sll" | "srl" | "sra" | "ror" | "rol" if isinstance(b, str):
                self.timed("shift", b)
                by = self.op("AND", self.op("SUB", 0, b) if name == "rol" else b, 31)
                return self.op(OPERATIONS.get(name, "ROR"), a, by)
            case "mul" | "mulh" | "mulhu":
                self.timed("multiply", a, b)
            case "divu":
                self.timed("division", a, b)
            case "slt":
                return self.op("BELOW", self.op("XOR", a, 1 << 31), self.op("XOR", b, 1 << 31))
            case "andn" | "orn" | "xnor":
                return self.op({"andn": "AND", "orn": "OR"}.get(name, "XOR"), a, self.invert(b))
            case "min" | "max" | "minu" | "maxu":
                less = self.op("SUB", 0, self.compute("slt" + name[3:], a, b))
                return self.blend(less, *((a, b) if name.startswith("min") else (b, a)))
            case "sext.b" | "sext.h" | "zext.h":
                return self.field(a, 0, WIDTHS[name[-1]], signed=name[0] == "s")
            case "rev8":
                return self.swap_bytes(a)
        if name not in OPERATIONS:
            raise Unsupported
        return self.op(OPERATIONS[name], a, b)
