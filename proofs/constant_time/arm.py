"""What the library uses of Thumb, Thumb-2 with DSP, and the Arm state, from objdump's text.

The flags are words: `nz` is the result that set N and Z, `c` is 0 or 1, `v` has V in its top bit,
and `ge` is a mask of bytes. objdump gives each instruction of an IT block its condition, and a
condition counts as a branch, except in `select`.
"""

import re

from proofs.constant_time.steps import ALL, UNKNOWN, Operand, Translation, Unsupported

PC = "r15"
SHIFTS = ("lsl", "lsr", "asr", "ror")
LOGICAL = {"and": "AND", "bic": "AND", "tst": "AND", "orr": "OR", "orn": "OR"}
LOGICAL |= {"eor": "XOR", "teq": "XOR"}
ARITHMETIC = ("add", "adc", "cmn", "sub", "sbc", "cmp", "rsb", "rsc")
COMPARISONS = ("cmp", "cmn", "tst", "teq")
# Each of the first row is the opposite of the one beneath it.
CONDITIONS = ("ne", "cs", "mi", "hi", "lt", "le",
              "eq", "cc", "pl", "ls", "ge", "gt")  # fmt: skip
CONSTANT = r"r(?!15)\d+, #\d+"
MNEMONIC = re.compile(
    rf"""(?: (?P<alu>{"|".join([*SHIFTS, *LOGICAL, *ARITHMETIC])}|mov|mvn|neg|mul) (?P<s>s?)
           | (?P<other>b|bl|bx|blx|cbn?z|tb[bh]|it[te]*|nop|push|pop|(?:ld|st)m(?:ia|ib|db|da)?
               |ldrs[bh]|(?:ld|st)r[bhd]?|addw|subw|mov[wt]|bf[ic]|[su]bfx|[su]xta?[bh]|rev|rev16
               |clz|udiv|ml[as]|[su]m(?:ull|lal)|sm(?:ul|la)[btw][bt]|sm(?:uad|lad)x?
               |smm(?:ul|la)r?|pkhbt|pkhtb|uadd8|uadd16|sel)
         ) (?P<condition>{"|".join(CONDITIONS)})? (?:\.[nw])?""",
    re.VERBOSE,
)


class Arm(Translation):
    OBJDUMP = ("arm-none-eabi-objdump", "-M", "reg-names-raw")
    REGISTERS = (*(f"r{i}" for i in range(15)), "nz", "c", "v", "ge")
    SP, LINK, FIRST_ARGUMENT = "r13", "r14", 0

    def translate(self) -> None:
        if not (mnemonic := MNEMONIC.fullmatch(self.instruction.name)):
            raise Unsupported
        self.text = self.instruction.operands.replace("sp", "r13").replace("lr", "r14")
        self.text = self.text.replace("pc", PC)
        name, operands = mnemonic["alu"] or mnemonic["other"], self.text.split(", ")
        self.thumb = len(self.instruction.encoding) != 8
        self.sets_flags = bool(mnemonic["s"]) or name in COMPARISONS
        if mnemonic["condition"]:
            fails = self.fails(mnemonic["condition"])
            if not self.thumb and name in ("mov", "mvn") and re.fullmatch(CONSTANT, self.text):
                self.select(name, fails, *operands)
                return
            self.skip_if(fails)
        match name, operands:
            case "b" | "bl" | "bx" | "blx", [to]:
                self.write(PC, self.read(to) if to.startswith("r") else int(to, 16))
                if name.startswith("bl"):
                    self.move(self.LINK, self.instruction.end | self.thumb)
            case "cbz" | "cbnz", [register, to]:
                self.skip_if(register if name == "cbz" else self.is_zero(register))
                self.target = int(to, 16)
            case "tbb" | "tbh", ["[r15", index, *_]:
                offset = self.op("LSL", index.rstrip("]"), int(name == "tbh"))
                halfwords = self.load(16 if name == "tbh" else 8, self.read(PC), offset)
                self.write(PC, self.op("ADD", self.read(PC), self.op("LSL", halfwords, 1)))
            case "push" | "pop", _:
                self.transfer_many("stmdb" if name == "push" else "ldm", "r13!", operands)
            case _, [base, *registers] if name.startswith(("ldm", "stm")):
                self.transfer_many(name, base, registers)
            case _ if name.startswith(("ldr", "str")):
                self.transfer(name)
            case "smull" | "umull" | "smlal" | "umlal", [low, high, a, b]:
                self.multiply_long(name, low, high, a, b)
            case _ if name.startswith(("it", "nop")):
                pass
            case _, [d, *rest] if mnemonic["alu"] or name in ("addw", "subw"):
                self.data_processing(name.removesuffix("w"), d, rest)
            case _, [d, *rest] if name.startswith(("sm", "ml")):
                self.write(d, self.multiply(name, *rest))
            case _, [d, *rest]:
                self.write(d, self.rearrange(name, d, rest))

    def read(self, text: str) -> Operand:
        if text == PC:  # with an immediate, its word is meant
            pc = self.instruction.address + (4 if self.thumb else 8)
            literal = self.instruction.name[:2] != "tb" and re.search(r"#|r15\]", self.text)
            return pc & ~3 if literal else pc
        if text in self.REGISTERS:
            return text
        if not text.startswith("#"):
            raise Unsupported
        return int(text[1:], 0) & ALL

    def write(self, register: str, value: Operand) -> None:
        if register != PC:
            self.move(register, value)
        elif isinstance(value, int):
            self.target = value
        else:
            self.move("target", value)
            self.target = "target"

    def select(self, name: str, fails: Operand, d: str, constant: str) -> None:
        """gcc makes masks so in the Arm state. It takes one cycle, whether it runs or not."""
        if self.sets_flags:
            raise Unsupported
        value = self.invert(self.read(constant)) if name == "mvn" else self.read(constant)
        self.write(d, self.blend(self.op("SUB", 0, self.is_zero(fails)), value, d))

    def fails(self, condition: str) -> Operand:
        if condition in CONDITIONS[:6]:
            return self.is_zero(self.holds(condition))
        return self.holds(CONDITIONS[CONDITIONS.index(condition) - 6])

    def holds(self, condition: str) -> Operand:
        """Not zero if it does."""
        match condition:
            case "ne" | "cs":
                return "nz" if condition == "ne" else "c"
            case "mi" | "lt":
                return self.op("LSR", "nz" if condition == "mi" else self.op("XOR", "nz", "v"), 31)
            case "hi":
                return self.op("AND", "c", self.op("BELOW", 0, "nz"))
        return self.op("OR", self.holds("lt"), self.is_zero("nz"))

    def shifted(self, operands: list[str], *, carry: bool = False) -> Operand:
        """An immediate, a register, or a register and its shift."""
        match [self.read(operands[0]), *" ".join(operands[1:]).split()]:
            case [int() | str() as value]:
                if carry and isinstance(value, int) and value > 255:
                    self.move("c", UNKNOWN)
                return value
            case [str(value), str(kind), str(amount)] if kind in SHIFTS:
                by = self.read(amount)
            case _:
                raise Unsupported
        if isinstance(by, str):
            self.timed("shift", by)
            if carry:
                self.move("c", UNKNOWN)
            return self.op(kind.upper(), value, self.op("AND", by, 255))
        if carry and by:
            self.move("c", self.field(value, 32 - by if kind == "lsl" else by - 1, 1))
        return self.op(kind.upper(), value, by)

    def data_processing(self, name: str, d: str, rest: list[str]) -> None:
        if name == "neg":
            name, rest = "rsb", [*rest, "#0"]
        if name not in ("mov", "mvn") and (name in COMPARISONS or len(rest) == 1):
            rest = [d, *rest]
        if name in SHIFTS:
            name, rest = "mov", [rest[0], name, *rest[1:]]
        if name in ("mov", "mvn"):
            result = self.shifted(rest, carry=self.sets_flags)
            result = self.invert(result) if name == "mvn" else result
        elif name == "mul":
            result = self.multiply(name, *rest)
            if self.sets_flags and not self.thumb:  # Armv4 spoils it
                self.move("c", UNKNOWN)
        elif name in LOGICAL:
            b = self.shifted(rest[1:], carry=self.sets_flags)
            b = self.invert(b) if name in ("bic", "orn") else b
            result = self.op(LOGICAL[name], self.read(rest[0]), b)
        else:
            result = self.add(name, self.read(rest[0]), self.shifted(rest[1:]))
        if self.sets_flags:
            self.move("nz", result)
        if name not in COMPARISONS:
            self.write(d, result)

    def add(self, name: str, a: Operand, b: Operand) -> Operand:
        if name in ("rsb", "rsc"):
            a, b = b, a
        subtracts, carries = name not in ("add", "adc", "cmn"), name in ("adc", "sbc", "rsc")
        addend = self.invert(b) if subtracts else b
        partial = self.op("SUB", a, b) if subtracts and not carries else self.op("ADD", a, addend)
        result = self.op("ADD", partial, "c") if carries else partial
        if self.sets_flags:
            if carries:
                carry = self.op(
                    "OR", self.op("BELOW", partial, a), self.op("BELOW", result, partial)
                )
            elif subtracts:
                carry = self.is_zero(self.op("BELOW", a, b))
            else:
                carry = self.op("BELOW", result, a)
            self.move("c", carry)
            self.move(
                "v", self.op("AND", self.op("XOR", a, result), self.op("XOR", addend, result))
            )
        return result

    def half(self, value: Operand, which: str) -> Operand:
        return self.field(value, 16 if which == "t" else 0, 16, signed=True)

    def multiply(self, name: str, a: str, b: str, addend: str | None = None) -> Operand:
        self.timed("multiply", a, b)
        if name in ("mul", "mla", "mls"):
            product = self.op("MUL", a, b)
        elif name.startswith("smm"):
            product = self.op("MULH", a, b)
            if name.endswith("r"):
                product = self.op("ADD", product, self.op("LSR", self.op("MUL", a, b), 31))
        elif name[4] == "w":
            product = self.op("MULH", a, self.op("LSL", self.half(b, name[5]), 16))
        else:
            pairs = {"d": ["bb", "tt"], "dx": ["bt", "tb"]}.get(name[4:], [name[4:]])
            products = [self.op("MUL", self.half(a, x[0]), self.half(b, x[1])) for x in pairs]
            product = self.op("ADD", *products) if products[1:] else products[0]
        return self.op("SUB" if name == "mls" else "ADD", addend, product) if addend else product

    def multiply_long(self, name: str, low: str, high: str, a: str, b: str) -> None:
        self.timed("long multiply", a, b)
        top, bottom = self.op("MULH" if name[0] == "s" else "MULHU", a, b), self.op("MUL", a, b)
        if name.endswith("lal"):
            self.timed("long multiply", low, high)
            bottom = self.op("ADD", bottom, low)
            top = self.op("ADD", self.op("ADD", top, high), self.op("BELOW", bottom, low))
        self.write(high, top)
        self.write(low, bottom)

    def rearrange(self, name: str, d: str, rest: list[str]) -> Operand:
        numbers = [int(text[1:], 0) for text in rest if text.startswith("#")]
        match name, rest:
            case "movw", _:
                return numbers[0]
            case "movt", _:
                return self.blend(0xFFFF, d, numbers[0] << 16)
            case "bfi" | "bfc", [source, *_]:
                low, width = numbers
                new = self.op("LSL", source, low) if name == "bfi" else 0
                return self.blend((1 << width) - 1 << low, new, d)
            case "ubfx" | "sbfx", [source, _, _]:
                return self.field(source, *numbers, signed=name[0] == "s")
            case "uxtb" | "uxth" | "sxtb" | "sxth", _:
                width = 8 if name[3] == "b" else 16
                return self.field(self.shifted(rest), 0, width, signed=name[0] == "s")
            case "uxtab" | "uxtah" | "sxtab" | "sxtah", [addend, *source]:
                return self.op("ADD", addend, self.rearrange(name.replace("a", ""), d, source))
            case "rev", [source]:
                return self.swap_bytes(source)
            case "rev16", [source]:
                return self.op("ROR", self.swap_bytes(source), 16)
            case "clz", [source]:
                return self.op("CLZ", source)
            case "udiv", [a, b]:
                self.timed("division", a, b)
                return self.op("DIVU", a, b)
            case "pkhbt" | "pkhtb", [a, *b]:
                return self.blend(0xFFFF if name == "pkhbt" else 0xFFFF_0000, a, self.shifted(b))
            case "uadd8" | "uadd16", [a, b]:
                return self.add_lanes(int(name[4:]), a, b)
            case "sel", [a, b]:
                return self.blend("ge", a, b)
        raise Unsupported

    def add_lanes(self, width: int, a: str, b: str) -> Operand:
        lane = (1 << width) - 1
        tops = ALL // lane << width - 1
        below = self.op("ADD", self.op("AND", a, ALL ^ tops), self.op("AND", b, ALL ^ tops))
        differs = self.op("AND", self.op("XOR", a, b), tops)
        carries = self.op("AND", self.blend(differs, below, a), tops)
        self.move("ge", self.op("MUL", self.op("LSR", carries, width - 1), lane))
        return self.op("XOR", below, differs)

    def transfer(self, name: str) -> None:
        form = r"(r\d+)(?:, (r\d+))?, \[(r\d+)(?:, (.+))?\](?:(!)|, (.+))?"
        if not (parts := re.fullmatch(form, self.text)):
            raise Unsupported
        first, second, base, before, writes_back, after = parts.groups()
        index = before or after or "#0"
        offset = self.shifted(index.removeprefix("-").split(", "))
        offset = self.op("SUB", 0, offset) if index.startswith("-") else offset
        at = self.read(base), 0 if after else offset
        if name.endswith("d"):
            registers = [first, second or f"r{int(first[1:]) + 1}"]
            loaded = self.transfer_words(name, registers, self.op("ADD", *at), 0)
        elif name.startswith("ldr"):
            width = {"b": 8, "h": 16, "r": 32}[name[-1]]
            loaded = {first: self.load(width, *at, signed=name.startswith("ldrs"))}
        else:
            self.emit("STORE" + {"b": "8", "h": "16", "r": "32"}[name[-1]], self.read(first), *at)
            loaded = {}
        if writes_back or after:
            self.write(base, self.op("ADD", base, offset))
        for register, value in loaded.items():
            self.write(register, value)

    def transfer_many(self, name: str, base: str, listed: list[str]) -> None:
        registers = [text.strip("{}") for text in listed]
        if not {*registers} <= {*self.REGISTERS, PC}:
            raise Unsupported
        size, register = 4 * len(registers), base.rstrip("!")
        start = {"": 0, "ia": 0, "ib": 4, "db": -size, "da": 4 - size}[name[3:]]
        loaded = self.transfer_words(name, registers, register, start)
        if base.endswith("!"):
            self.write(register, self.op("SUB" if name[3:4] == "d" else "ADD", register, size))
        for register, value in reversed(loaded.items()):
            self.write(register, value)

    def transfer_words(
        self, name: str, registers: list[str], base: Operand, start: int
    ) -> dict[str, Operand]:
        """Gives what was loaded, since the base may be among the registers."""
        offsets = {register: start + 4 * i & ALL for i, register in enumerate(registers)}
        if name.startswith("ld"):
            return {register: self.load(32, base, at) for register, at in offsets.items()}
        for register, at in offsets.items():
            self.emit("STORE32", self.read(register), base, at)
        return {}
