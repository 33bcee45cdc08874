"""The Thumb instructions of ARMv6-M and ARMv7E-M that the Keccaks and the NTTs have."""

import operator
import re
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from proofs.arithmetic.arm import CONDITIONS, SHIFTS, Arm, split, unknown
from proofs.arithmetic.executor import Instruction, Operand, Step
from proofs.arithmetic.words import UNKNOWN, Word, known, low_product, signed, unsigned

PC = 15


def _half(word: Word, which: str) -> Word:
    return signed(word >> 16 if which == "t" else word, 16)


def _halves_product(which: str, a: Word, b: Word, c: Word = 0) -> Word:
    if which[0] == "w":
        return (signed(a) * _half(b, which[1]) >> 16) + c
    return _half(a, which[0]) * _half(b, which[1]) + c


def _rounded_product(a: Word, b: Word, c: Word = 0) -> Word:
    return (signed(a) * signed(b) + 2**31 >> 32) + c


def _inserted(word: Word, field: Word, start: int, width: int) -> Word:
    return word & ~((1 << width) - 1 << start) | unsigned(field, width) << start


# With an s, these set N and Z.
LOGICAL: dict[str, Callable[..., Word]] = {
    "mov": lambda a: a,
    "mvn": operator.invert,
    "and": operator.and_,
    "orr": operator.or_,
    "eor": operator.xor,
    "bic": lambda a, b: a & ~b,
    "mul": low_product,
}
# These set no flag that a branch reads.
PLAIN: dict[str, Callable[..., Word]] = {
    "movw": lambda a: a,
    "addw": operator.add,
    "subw": operator.sub,
    "mla": lambda a, b, c: c + low_product(a, b),
    "mls": lambda a, b, c: c - low_product(a, b),
    "smmulr": _rounded_product,
    "smmlar": _rounded_product,
    "smmla": lambda a, b, c: (signed(a) * signed(b) >> 32) + c,
    **{
        name + which: partial(_halves_product, which)
        for name in ("smul", "smla")
        for which in ("bb", "bt", "wb", "wt")
    },
    "uxtb": lambda a: unsigned(a, 8),
    "uxth": lambda a: unsigned(a, 16),
    "sxth": lambda a: signed(a, 16),
    "ubfx": lambda a, start, width: unsigned(a >> start, width),
    "sbfx": lambda a, start, width: signed(a >> start, width),
    "pkhbt": lambda a, b: a & 0xFFFF | b & 0xFFFF0000,
    "pkhtb": lambda a, b: a & 0xFFFF0000 | b & 0xFFFF,
    "rev16": lambda a: a >> 8 & 0x00FF00FF | a << 8 & 0xFF00FF00,
}
# These also read their destination.
IN_PLACE: dict[str, Callable[..., Word]] = {
    "movt": lambda word, top: _inserted(word, top, 16, 16),
    "bfi": _inserted,
}
SUMS = ("add", "adc", "sub", "sbc", "rsb", "neg")
LONG = ("smull", "smlal", "umull")
SIZES = {"": 4, "d": 4, "h": 2, "sh": 2, "b": 1, "sb": 1}
TRANSFERS = [way + size for way in ("ldr", "str") for size in SIZES]
MULTIPLE = ("push", "pop", "ldmia", "ldmdb", "stmia", "stmdb")
OTHERS = ("cmp", "tst", "uadd8", "sel", "b", "bl", "bx", "blx", "cbz", "cbnz", "nop")
WITHOUT_S = "|".join([*PLAIN, *IN_PLACE, *LONG, *TRANSFERS, *MULTIPLE, *OTHERS])
WITH_S = "|".join([*LOGICAL, *SHIFTS, *SUMS])
MNEMONIC = re.compile(rf"(?:({WITHOUT_S})|({WITH_S})(s)?)({CONDITIONS})?(?:\.[nw])?")


class Thumb(Arm):
    """The listing gives each instruction of an IT block its condition, so IT itself is idle."""

    SYNTAX, REGISTERS, SP, LINK = "reg-names-std", 16, 13, 14
    NAMES: ClassVar = {f"r{i}": i for i in range(13)} | {"sp": SP, "lr": LINK, "pc": PC}
    selected: Word  # the GE flags, as a mask of bytes

    def forget_registers(self) -> None:
        super().forget_registers()
        self.selected = UNKNOWN

    def compile(self, address: int, instruction: Instruction) -> Step | None:
        if re.fullmatch("it[te]*", instruction.name):
            return lambda: None
        if not (mnemonic := MNEMONIC.fullmatch(instruction.name)):
            return None
        name, texts = mnemonic[1] or mnemonic[2], split(instruction.operands)
        step = self._compile(name, texts, sets_flags=bool(mnemonic[3]))
        if re.search(r"\bpc\b", instruction.operands):
            if re.search(r"pc, #-?\d+\]?$", instruction.operands) and texts[0] != "pc":
                step = partial(self._from_literal, step, address + 4 & ~3)
            elif name in MULTIPLE or (name == "ldr" and texts[0] == "pc"):
                step = partial(self._to_pc, step)
            else:
                return None
        return self.only_if(mnemonic[4], step)

    def _from_literal(self, step: Step, base: int) -> None:
        self.registers[PC] = base
        step()
        self.registers[PC] = UNKNOWN

    def _to_pc(self, step: Step) -> None:
        step()
        self.jump(self.registers[PC])

    def _compile(self, name: str, texts: list[str], *, sets_flags: bool) -> Step:
        if name == "nop":
            return lambda: None
        if name in ("b", "bl", "bx", "blx", "cbz", "cbnz"):
            return self._branch(name, texts)
        if name in MULTIPLE:
            return self._multiple(name, texts)
        if name in TRANSFERS:
            kind = name[3:]
            extend = None if SIZES[kind] == 4 else signed if kind[0] == "s" else unsigned
            return self.transfer(texts, SIZES[kind], extend, load=name[0] == "l")
        if name in LONG:
            return self._long(name, texts)
        if name == "cmp":
            a, b = map(self.operand, texts)
            return lambda: self.add_with_flags(a(), b(), -1)
        if name == "tst":
            return self._logical("and", texts)

        short = len(texts) == 2 and name in (*LOGICAL, *SHIFTS, *SUMS)
        reads_first = name in IN_PLACE or (short and name not in ("mov", "mvn", "neg"))
        sources = texts if reads_first else texts[1:]
        operands = [*map(self.operand, sources)]
        if name in SUMS:
            value = self._sum(name, operands, sets_flags=sets_flags)
        elif name in SHIFTS:
            value = partial(self._shift, name, *operands, sets_flags=sets_flags)
        elif sets_flags:
            value = self._logical(name, sources)
        else:
            own = {"uadd8": self._add_bytes, "sel": self._select}
            value = _applied((LOGICAL | PLAIN | IN_PLACE | own)[name], operands)
        return self.assign(self.NAMES[texts[0]], value)

    def _logical(self, name: str, sources: list[str]) -> Operand:
        """A shifted operand or a wide immediate may set the carry, which is then not known."""
        value = _applied(LOGICAL[name], [*map(self.operand, sources)])
        keeps_carry = sources[-1] in self.NAMES

        def with_flags() -> Word:
            self.result = value()
            self.carry = self.carry if keeps_carry else unknown
            return self.result

        return with_flags

    def _sum(self, name: str, operands: list[Operand], *, sets_flags: bool) -> Operand:
        a, b = [lambda: 0, *operands][-2:][:: -1 if name == "rsb" else 1]
        sign = 1 if name in ("add", "adc") else -1
        if not sets_flags and name not in ("adc", "sbc"):
            return (lambda: a() + b()) if sign > 0 else (lambda: a() - b())

        def value() -> Word:
            extra = self.carry() if name == "adc" else 1 - self.carry() if name == "sbc" else 0
            if sets_flags:
                return self.add_with_flags(a(), b(), sign, extra)
            return a() + sign * (b() + extra)

        return value

    def _shift(self, name: str, source: Operand, by: Operand, *, sets_flags: bool) -> Word:
        word, distance, shift = source(), known(by()) % 256, SHIFTS[name]
        result = shift(word, distance, 32)
        if sets_flags:
            self.result = result
        if sets_flags and distance:  # the last bit to leave
            place = 31 if name == "lsl" else 0
            self.carry = lambda: unsigned(shift(word, distance - 1, 32) >> place, 1)
        return result

    def _add_bytes(self, a: Word, b: Word) -> int:
        sums = {at: (known(a) >> at & 255) + (known(b) >> at & 255) for at in range(0, 32, 8)}
        self.selected = sum(255 << at for at, total in sums.items() if total > 255)
        return sum(total % 256 << at for at, total in sums.items())

    def _select(self, a: Word, b: Word) -> Word:
        return a & self.selected | b & ~self.selected

    def _long(self, name: str, texts: list[str]) -> Step:
        low, high, a, b = map(self.operand, texts)
        extend, total = signed if name[0] == "s" else unsigned, [0]
        set_low = self.assign(self.NAMES[texts[0]], lambda: total[0])
        set_high = self.assign(self.NAMES[texts[1]], lambda: total[0] >> 32)

        def step() -> None:
            total[0] = extend(a()) * extend(b())
            if name == "smlal":
                total[0] += (high() << 32) + unsigned(low())
            set_low()
            set_high()

        return step

    def _multiple(self, name: str, texts: list[str]) -> Step:
        if name in ("push", "pop"):
            name, texts = "stmdb" if name == "push" else "ldmia", ["sp!", *texts]
        base, *indices = (self.NAMES[text] for text in re.findall(r"\w+", " ".join(texts)))
        distance = 4 * len(indices) * (-1 if name.endswith("db") else 1)

        def step() -> None:
            start = known(self.registers[base])
            self.move(indices, start + min(distance, 0), 4, load=name[0] == "l")
            if texts[0][-1] == "!":
                self.registers[base] = start + distance

        return step

    def _branch(self, name: str, texts: list[str]) -> Step:
        target = self.operand(texts[-1] if name[-1] == "x" else f"#0x{texts[-1]}")
        if name[0] == "c":
            tested, if_zero = self.operand(texts[0]), name == "cbz"
            return lambda: self.jump(target()) if (known(tested()) == 0) == if_zero else None

        def step() -> None:
            address = target()
            if name in ("bl", "blx"):
                self.registers[self.LINK] = self.pc | 1
            self.jump(address)

        return step


def _applied(operation: Callable[..., Word], operands: list[Operand]) -> Operand:
    return lambda: operation(*[operand() for operand in operands])
