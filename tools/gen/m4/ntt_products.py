"""The products modulo x^4 - root of the Cortex-M4's NTT."""

from itertools import product

from tools.gen.m4.code import Code, constant, leaf, registers
from tools.gen.m4.ntt_constants import TAIL, TAIL_ENTRY_BYTES, Q
from tools.gen.m4.ntt_forward import HELD, MODULUS, function, groups_of, two_layers

MINUS_INVERSE = -pow(Q, -1, 2**32)


def montgomery(code: Code, low: str, high: str, minus_inverse: str, modulus: str) -> None:
    code.emit("smlal", low, high, code.op("mul", low, minus_inverse), modulus)


class Frame:
    """Of tail_and_multiply: sixteen values or none, four roots, -1 / Q, and four pointers."""

    def __init__(self, *, has_values: bool) -> None:
        self.has_values, self.roots = has_values, 64 * has_values
        words = range(self.roots + 16, self.roots + 36, 4)
        self.inverse, self.last, self.public, self.secret, self.entry = words


def block_products(code: Code, frame: Frame, *, accumulate: bool) -> None:
    """Each output is four long multiplies and a Montgomery reduction, which also clears the low
    word for the next. Between outputs, the value of a that wraps takes the root, in place."""
    low = code.op("mov", 0) if accumulate else code.variable()
    inverse_ = code.load("sp", frame.inverse)

    def reduce(high: str) -> None:
        montgomery(code, low, high, inverse_, MODULUS)

    for at in range(0, 64, 16):
        secret = code.load("sp", frame.secret)
        public = "sp" if frame.has_values else code.load("sp", frame.public)
        a = [code.load(public, at + 4 * i) for i in range(4)]
        s = [code.load(secret, at + 4 * i) for i in range(4)]
        for k in (3, 2, 1, 0):
            high = code.load("r0", at + 4 * k) if accumulate else code.variable()
            if k < 3:
                root, wrapped = code.load("sp", frame.roots + at // 4), a[k + 1]
                low, a[k + 1] = code.variable(), code.variable()
                code.emit("smull", low, a[k + 1], wrapped, root)
                reduce(a[k + 1])
            low = low if accumulate else code.variable()
            for i in range(4):
                code.emit("smlal" if i or accumulate else "smull", low, high, a[i], s[k - i])
            reduce(high)
            code.store(high, "r0", at + 4 * k)


def tail_and_multiply(name: str, *, accumulate: bool, tails: int = 1) -> str:
    """Sixteen values pass from layers 5 and 6 to the products through the stack, and so do their
    roots: the products have no register to spare for pointers. With two `tails`, the secret
    takes those layers too, in place; with none, the public operand has taken them already."""
    frame, first = Frame(has_values=tails > 0), Code(registers("r0", MODULUS, *HELD))
    entry, last = first.load("sp", frame.entry), first.load("sp", frame.last)
    roots = [first.load(entry, 4 * len(HELD) + 8 * i) for i in range(4)]
    for i, root in enumerate(roots):
        first.store(root, "sp", frame.roots + 4 * i)
    first.emit("cmp", entry, last)
    first.store(first.op("add", entry, TAIL_ENTRY_BYTES), "sp", frame.entry)
    if tails:
        public = first.load("sp", frame.public)
        first.load_into(HELD, entry)
        two_layers(first, groups_of(TAIL), "sp", public)
        first.store(first.op("add", public, 64), "sp", frame.public)
    if tails == 2:
        secret = first.load("sp", frame.secret)
        two_layers(first, groups_of(TAIL), secret, secret)

    second = Code(registers("r0", MODULUS))
    block_products(second, frame, accumulate=accumulate)
    for pointer in [frame.secret] if tails else [frame.secret, frame.public]:
        second.store(second.op("add", second.load("sp", pointer), 64), "sp", pointer)
    body = ["ldm r3, {r3, r12}", f"str r3, [sp, #{frame.entry}]", f"str r12, [sp, #{frame.last}]"]
    body += [
        *constant(MODULUS, Q),
        *constant("r1", MINUS_INVERSE),
        f"str r1, [sp, #{frame.inverse}]",
    ]
    body += ["1:", *first.lines(), *second.lines(), "add r0, r0, #64", "bne 1b"]
    comment = "r0: sum, r1: public, r2: secret, r3: the first and last table entries"
    return function(name, comment, leaf(body, "r1", "r2", "r3", buffer=frame.public))


# Where the operands of two products lie, behind one pointer. The sum replaces a of the first.
OPERANDS = {"a": 1024, "s": 2048, "b": 0, "t": 3072}
CONSTANTS = {"modulus": 0, "inverse": 4, "entry": 8, "end": 12}  # the frame


class TwoProducts:
    """One block of a s + b t, whose seven sums are too many for the registers.

    Those of x^3 to x^6 come first. The root folds the last three into the sums of x^0 to x^2, which
    then take their own terms. Loads come in runs, as many at once as there are free registers."""

    def __init__(self, code: Code, block: int) -> None:
        self._code, self._at = code, 16 * block
        self._values: dict[str, str] = {}
        self._sums: dict[int, tuple[str, str]] = {}
        self._start_terms(range(3, 7))
        self._load("a0 a1 a2 a3 s0 s1 s2 s3")
        self._load("b1 b2 b3 t2 t3")
        self._load("b0 t1")
        self._load("entry t0 modulus inverse")
        self._finish(3)

        entry, t0 = self._values["entry"], self._values["t0"]
        wide_root, root = (code.load(entry, 4 * len(HELD) + 8 * block + 4 * i) for i in (0, 1))
        self._values = {"t0": t0}
        self._load("b0 b1 t1")
        for k in range(3):
            (low, high), self._sums[k] = self._sums[k + 4], (code.variable(), code.variable())
            code.emit("umull", *self._sums[k], low, root)
            code.emit("smlal", *self._sums[k], high, wide_root)
        self._start_terms(range(3))
        self._load("")
        self._load("b2 t2 a0 s1 s2")
        self._load("a1 a2 s0 modulus inverse")
        for k in range(3):
            self._finish(k)

    def _start_terms(self, degrees: range) -> None:
        terms = product(degrees, [("a", "s"), ("b", "t")], range(4))
        self._terms = [(k, f"{x}{i}", f"{y}{k - i}") for k, (x, y), i in terms if 0 <= k - i < 4]

    def _load(self, names: str) -> None:
        """Then takes every term that it can."""
        code, values = self._code, self._values
        for name in names.split():
            if name in CONSTANTS:
                values[name] = code.load("sp", CONSTANTS[name])
            else:
                values[name] = code.load("r0", OPERANDS[name[0]] + self._at + 4 * int(name[1]))
        for k, x, y in [term for term in self._terms if {*term[1:]} <= values.keys()]:
            self._terms.remove((k, x, y))
            multiply = "smlal" if k in self._sums else "smull"
            total = self._sums.setdefault(k, (code.variable(), code.variable()))
            code.emit(multiply, *total, values[x], values[y])

    def _finish(self, k: int) -> None:
        montgomery(self._code, *self._sums[k], self._values["inverse"], self._values["modulus"])
        self._code.store(self._sums[k][1], "r0", OPERANDS["a"] + self._at + 4 * k)


def two_products() -> str:
    """The tails of both public operands in place, and then the products."""
    tails, code = Code(registers("r0", MODULUS, *HELD)), Code(registers("r0"))
    entry = tails.load("sp", CONSTANTS["entry"])
    tails.load_into([MODULUS], "sp", CONSTANTS["modulus"])
    tails.load_into(HELD, entry)
    groups = [[OPERANDS[x] + at for at in group] for x in "ba" for group in groups_of(TAIL)]
    two_layers(tails, groups, "r0", "r0")
    for block in range(4):
        TwoProducts(code, block)
    entry, end = code.load("sp", CONSTANTS["entry"]), code.load("sp", CONSTANTS["end"])
    entry = code.op("add", entry, TAIL_ENTRY_BYTES)
    code.store(entry, "sp", CONSTANTS["entry"])
    code.emit("cmp", entry, end)
    body = [*constant("r3", Q), *constant("r12", MINUS_INVERSE), "stm sp, {r3, r12}"]
    body += ["1:", *tails.lines(), *code.lines(), "add r0, r0, #64", "bne 1b"]
    comment = "r0: b, then a, s and t; r1: first, r2: end"
    return function("two_products", comment, leaf(body, "r1", "r2", buffer=CONSTANTS["entry"]))
