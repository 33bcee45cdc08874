"""Thumb as steps, from Capstone's text: Armv6-M, and Armv7E-M with moves to and from the FPU."""

import re
from collections.abc import Callable
from functools import reduce
from operator import or_

import capstone

from tools.leakage.steps import CARRY, GREATER, OVERFLOW, RESULT, Builder, Op, Probe, Unknown, Value

# Each is followed by its opposite.
CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
SHIFTS = {"lsl": Op.LEFT, "lsr": Op.RIGHT, "asr": Op.RIGHT_SIGNED, "ror": Op.ROTATE}
LOGIC: dict[str, Callable[[Value, Value], Value]] = {
    "mov": lambda _, b: b,
    "mvn": lambda _, b: ~b,
    "and": lambda a, b: a & b,
    "bic": lambda a, b: a & ~b,
    "orr": lambda a, b: a | b,
    "orn": lambda a, b: a | ~b,
    "eor": lambda a, b: a ^ b,
    "mul": lambda a, b: a * b,
}
COMPARISONS = {"cmp": "sub", "cmn": "add", "tst": "and", "teq": "eor"}
SIZES = {"b": 1, "h": 2, "": 4}

Handler = Callable[..., None]
FORMS: list[tuple[re.Pattern[str], Handler]] = []


def form(pattern: str) -> Callable[[Handler], Handler]:
    """The method gets the pattern's groups from the mnemonic, and then the operands."""

    def register(method: Handler) -> Handler:
        FORMS.append((re.compile(pattern), method))
        return method

    return register


class Thumb(Builder):
    disassembler = capstone.Cs(
        capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS
    )
    disassembler.syntax = capstone.CS_OPT_SYNTAX_NOREGNAME
    names = (*(f"r{n}" for n in range(13)), "sp", "lr", *(f"s{n}" for n in range(32)))
    arguments, link = names[:4], "lr"

    def __init__(self, probes: list[Probe]) -> None:
        super().__init__(probes)
        self._it_block: list[str] = []  # the conditions of the instructions to come

    def may_pause(self) -> bool:
        return not self._it_block

    def translate(self, mnemonic: str, operands: str) -> None:
        name, skips = mnemonic.partition(".")[0], False
        if self._it_block:
            condition = self._it_block.pop(0)
            name, holds = name.removesuffix(condition), self.holds(condition)
            # Arithmetic may run in some traces only, but no access or branch.
            skips = bool(re.fullmatch(r"v?(ld|st|push|pop).*|bl?x?", name)) or operands[:2] == "pc"
            if skips:
                self.jump(self.following, holds ^ 1)
            else:
                self.condition = self.zero - holds
        words = re.findall(r"(?:lsl|lsr|asr|ror) #\w+|[-\w]+|[]!]", operands)
        for pattern, method in FORMS:
            if match := pattern.fullmatch(name):
                method(self, *match.groups(), *words)
                self.ends_run &= not skips
                return
        raise Unknown

    def read(self, operand: str) -> Value:
        if operand in self.names:
            return Value(self, self.names.index(operand))
        return self.copy(self.address + 4 & ~3 if operand == "pc" else int(operand, 0))

    def write(self, name: str, value: Value) -> None:
        if name == "pc":
            self.jump(value)
        else:
            super().write(name, value)

    def shifted(self, operand: str, shift: str = "") -> Value:
        value = self.read(operand)
        return value.apply(SHIFTS[shift[:3]], int(shift[5:], 0)) if shift else value

    def half(self, operand: str, which: str) -> Value:
        return self.read(operand).field(16 * (which == "t"), 16, signed=True)

    def holds(self, condition: str) -> Value:
        result, carry, overflow = (Value(self, flag) for flag in (RESULT, CARRY, OVERFLOW))
        zero, negative = result.below(1), result >> 31
        at_least = negative ^ overflow ^ 1
        tests = zero, carry, negative, overflow, carry & ~zero, at_least, at_least & ~zero
        pair, opposite = divmod(CONDITIONS.index(condition), 2)
        return tests[pair] ^ opposite

    def carry_out(self, kind: str, value: Value, amount: Value) -> None:
        last = value.apply(SHIFTS[kind], amount - 1)
        carry = last >> 31 if kind == "lsl" else last & 1
        self.assign(CARRY, (self.zero - amount.below(1)).select(Value(self, CARRY), carry))

    @form("nop")
    def nothing(self) -> None:
        pass

    @form("i(t[te]*)")
    def if_then(self, pattern: str, condition: str) -> None:
        first = CONDITIONS.index(condition)
        self._it_block = [CONDITIONS[first ^ (letter == "e")] for letter in pattern]

    @form(f"b({'|'.join(CONDITIONS)})")
    def branch(self, condition: str, target: str) -> None:
        self.jump(self.read(target), self.holds(condition))

    @form("cb(n?)z")
    def branch_on_zero(self, negated: str, register: str, target: str) -> None:
        self.jump(self.read(target), self.read(register).below(1) ^ len(negated))

    @form("b(l?)x?")
    def call(self, links: str, target: str) -> None:
        destination = self.copy(self.read(target))
        if links:
            self.write("lr", self.copy(self.following | 1))
        self.jump(destination)

    @form("tb([bh])")
    def table_branch(self, size: str, _: str, index: str, *__: str) -> None:
        entry = self.load(self.read(index) * SIZES[size] + self.following, SIZES[size])
        self.jump(entry + entry + self.following)

    @form(f"({'|'.join(LOGIC)}|add|adc|sub|sbc|rsb)([sw]?)")
    def data(self, name: str, suffix: str, *operands: str) -> None:
        self.write(operands[0], self.compute(name, suffix == "s", *operands))

    @form(f"({'|'.join(COMPARISONS)})")
    def compare(self, name: str, *operands: str) -> None:
        self.compute(COMPARISONS[name], True, *operands)

    def compute(self, name: str, sets_flags: bool, *operands: str) -> Value:
        shift = operands[-1] if "#" in operands[-1] else ""
        first, second = operands[-3:-1] if shift else operands[-2:]
        a, b = self.read(first), self.shifted(second, shift)
        result = LOGIC[name](a, b) if name in LOGIC else self.add(name, sets_flags, a, b)
        if sets_flags:
            self.assign(RESULT, result)
            if name in LOGIC and shift:
                self.carry_out(shift[:3], self.read(second), self.read(shift[5:]))
            elif name in LOGIC and second not in self.names and _is_rotated(int(second, 0)):
                self.assign(CARRY, b >> 31)
        return result

    def add(self, name: str, sets_flags: bool, a: Value, b: Value) -> Value:
        a, b = (b, a) if name == "rsb" else (a, b)
        addend = b if name in ("add", "adc") else ~b
        if name in ("adc", "sbc"):
            result = a + addend + Value(self, CARRY)
        else:
            result = a + b if name == "add" else a - b
        if sets_flags:
            self.assign(CARRY, (a ^ addend).select(~result, a) >> 31)
            self.assign(OVERFLOW, ((a ^ result) & (addend ^ result)) >> 31)
        return result

    @form(f"({'|'.join(SHIFTS)})(s?)")
    def shift(self, kind: str, sets_flags: str, *operands: str) -> None:
        value, amount = self.read(operands[-2]), self.read(operands[-1]) & 255
        by = amount if operands[-1] in self.names else int(operands[-1], 0)
        result = value.apply(SHIFTS[kind], by)
        if sets_flags:
            self.assign(RESULT, result)
            self.carry_out(kind, value, amount)
        self.write(operands[0], result)

    @form("adr")
    def near_address(self, out: str, offset: str) -> None:
        self.write(out, self.read("pc") + int(offset, 0))

    @form("movt")
    def move_top(self, out: str, top: str) -> None:
        self.write(out, self.read(out) & 0xFFFF | int(top, 0) << 16)

    @form("([su])bfx")
    def extract(self, sign: str, out: str, source: str, low: str, bits: str) -> None:
        self.write(out, self.read(source).field(int(low, 0), int(bits, 0), signed=sign == "s"))

    @form("bf([ic])")
    def insert(self, kind: str, out: str, *operands: str) -> None:
        low, bits = (int(operand, 0) for operand in operands[-2:])
        source = self.read(operands[0]) << low if kind == "i" else self.zero
        self.write(out, self.copy((1 << bits) - 1 << low).select(source, self.read(out)))

    @form("([su])xt(a?)([bh])")
    def extend(self, sign: str, adds: str, size: str, out: str, *operands: str) -> None:
        value = self.shifted(*operands[len(adds) :]).field(0, 8 * SIZES[size], signed=sign == "s")
        self.write(out, value + self.read(operands[0]) if adds else value)

    @form("uxtb16")
    def extend_both(self, out: str, *source: str) -> None:
        self.write(out, self.shifted(*source) & 0x00FF_00FF)

    @form("pkh(bt|tb)")
    def pack(self, halves: str, out: str, first: str, *second: str) -> None:
        mask = self.copy(0xFFFF if halves == "bt" else 0xFFFF_0000)
        self.write(out, mask.select(self.read(first), self.shifted(*second)))

    @form("(rbit|rev|rev16)")
    def reverse(self, name: str, out: str, source: str) -> None:
        value = self.read(source)
        for width in {"rbit": (1, 2, 4, 8, 16), "rev": (8, 16), "rev16": (8,)}[name]:
            value = self.copy(0xFFFF_FFFF // (2**width + 1)).select(value >> width, value << width)
        self.write(out, value)

    @form("clz")
    def leading_zeros(self, out: str, source: str) -> None:
        self.write(out, self.zero.apply(Op.CLZ, self.read(source)))

    @form("([su])(add|sub)(8|16)")
    def parallel(self, sign: str, name: str, width: str, out: str, *operands: str) -> None:
        bits, results, flags = int(width), [], []
        for low in range(0, 32, bits):
            a, b = (self.read(each).field(low, bits, signed=sign == "s") for each in operands)
            exact = a + b if name == "add" else a - b
            greater = ~(exact - (1 << bits) if (sign, name) == ("u", "add") else exact).sign()
            results.append(exact.field(0, bits) << low)
            flags.append(greater.field(0, bits) << low)
        self.assign(GREATER, reduce(or_, flags))
        self.write(out, reduce(or_, results))

    @form("sel")
    def select(self, out: str, a: str, b: str) -> None:
        self.write(out, Value(self, GREATER).select(self.read(a), self.read(b)))

    def accumulate(self, out: str, product: Value, addend: str) -> None:
        self.write(out, product + self.read(addend) if addend else product)

    @form("ml([as])")
    def multiply_add(self, kind: str, out: str, a: str, b: str, addend: str) -> None:
        product = self.read(a) * self.read(b)
        self.accumulate(out, product if kind == "a" else self.zero - product, addend)

    @form("sm(?:ul|la)([btw])([bt])")
    def multiply_half(self, x: str, y: str, out: str, a: str, b: str, addend: str = "") -> None:
        half = self.half(b, y)
        product = self.read(a).signed_high(half << 16) if x == "w" else self.half(a, x) * half
        self.accumulate(out, product, addend)

    @form("sm[ul]([as])d(x?)")
    def multiply_dual(self, kind: str, swaps: str, out: str, a: str, b: str, add: str = "") -> None:
        pairs = zip("bt", "tb" if swaps else "bt", strict=True)
        low, high = (self.half(a, x) * self.half(b, y) for x, y in pairs)
        self.accumulate(out, low + high if kind == "a" else low - high, add)

    @form("smm(?:ul|la)(r?)")
    def multiply_high(self, rounds: str, out: str, a: str, b: str, addend: str = "") -> None:
        x, y = self.read(a), self.read(b)
        self.accumulate(out, x.signed_high(y) + (x * y >> 31 if rounds else 0), addend)

    @form("([su])m(ul|la|aa)l")
    def multiply_long(self, sign: str, kind: str, low: str, high: str, a: str, b: str) -> None:
        x, y = self.read(a), self.read(b)
        bottom, top = x * y, x.signed_high(y) if sign == "s" else x.apply(Op.MUL_HIGH, y)
        for addend in map(self.read, {"ul": [], "la": [low], "aa": [low, high]}[kind]):
            bottom += addend
            top += bottom.below(addend)
        top += self.read(high) if kind == "la" else 0
        self.write(low, bottom)
        self.write(high, top)

    @form("vmov")
    def move_float(self, *operands: str) -> None:
        registers = _singles(operands)
        middle = len(registers) // 2
        for out, source in zip(registers[:middle], registers[middle:], strict=True):
            self.write(out, self.read(source))

    @form("v?(ld|st)r(s?)([bhd]?)")
    def access(self, kind: str, signed: str, size: str, *operands: str) -> None:
        count, close = 2 if size == "d" else 1, operands.index("]")
        (base, *offset), after = operands[count:close], operands[close + 1 :]
        address = self.read(base) + (self.shifted(*offset) if offset else 0)
        updated = None if not after else address if after == ("!",) else address + int(after[0], 0)
        registers = _singles(operands[:count])
        self.transfer(kind, registers, address, base, updated, SIZES.get(size, 4), bool(signed))

    @form("v?(ld|st)m(ia|db|)")
    def access_many(self, kind: str, order: str, base: str, *operands: str) -> None:
        registers, start = _singles(operands[operands[0] == "!" :]), self.read(base)
        end = start + (-4 if order == "db" else 4) * len(registers)
        updated = end if operands[0] == "!" else None
        self.transfer(kind, registers, end if order == "db" else start, base, updated)

    @form("v?(push|pop)")
    def access_stack(self, name: str, *operands: str) -> None:
        self.access_many(*(("st", "db") if name == "push" else ("ld", "ia")), "sp", "!", *operands)

    def transfer(
        self,
        kind: str,
        registers: list[str],
        address: Value,
        base: str,
        updated: Value | None,
        size: int = 4,
        signed: bool = False,
    ) -> None:
        loaded = {}
        for n, name in enumerate(registers):
            if kind == "st":
                self.store(address + 4 * n, self.read(name), size)
            else:
                loaded[name] = self.load(address + 4 * n, size, signed=signed)
        for name, value in (({base: updated} if updated else {}) | loaded).items():
            self.write(name, value)


def _singles(registers: tuple[str, ...]) -> list[str]:
    """A double register is two single ones."""
    return [
        single
        for name in registers
        for single in ([f"s{2 * int(name[1:]) + n}" for n in (0, 1)] if name[0] == "d" else [name])
    ]


def _is_rotated(constant: int) -> bool:
    """Such an immediate sets the carry, unlike a byte or a repeated one."""
    return constant > 255 and constant % 0x10001 != 0
