"""The passes of the Cortex-M4's NTT; src/arch/armv7em/ntt.c declares and combines them.

A pass merges two layers, so that its twiddles stay in registers. A butterfly is four instructions:
Barrett's quotient, two multiplies that accumulate onto the other input, and 2 a - (a + w b).
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from math import gcd

from tools.gen.common.ntt import Butterfly, Pass
from tools.gen.common.thumb import listed
from tools.gen.m4 import asm
from tools.gen.m4.code import Code, constant, leaf, registers
from tools.gen.m4.ntt_constants import (
    HEAD,
    MIDDLE,
    PUBLIC_SCALE,
    SECRET_SCALE,
    TAIL,
    Q,
    factors,
    pairs,
    quotient,
    tree,
)

MODULUS = "lr"
HELD = [f"r{n}" for n in range(7, 13)]  # three twiddles, each followed by its quotient
QUARTER_BYTES, TAIL_ENTRY_BYTES, P_BITS = 256, 40, 10
Group = Callable[[Code, list[str]], None]


def function(name: str, comment: str, body: list[str]) -> str:
    return asm.function(f"saber_m4_{name}", comment, body)


def held(butterfly: Butterfly) -> list[str]:
    return HELD[2 * butterfly.twiddle :][:2]


def forward(code: Code, x: list[str]) -> None:
    for butterfly in HEAD.forward():
        (twiddle, estimate), low, high = held(butterfly), x[butterfly.low], x[butterfly.high]
        multiple = code.op("smmulr", high, estimate)
        total = code.op("mls", multiple, MODULUS, code.op("mla", high, twiddle, low))
        x[butterfly.low], x[butterfly.high] = total, code.op("rsb", total, low, "lsl #1")


def sum_and_difference(code: Code, x: list[str], butterfly: Butterfly) -> None:
    low, high = x[butterfly.low], x[butterfly.high]
    x[butterfly.high], x[butterfly.low] = code.op("sub", high, low), code.op("add", low, high)


def inverse_butterfly(code: Code, x: list[str], butterfly: Butterfly) -> None:
    sum_and_difference(code, x, butterfly)
    twiddle, estimate = held(butterfly)
    multiple = code.op("smmulr", x[butterfly.high], estimate)
    x[butterfly.high] = code.op(
        "mls", multiple, MODULUS, code.op("mul", x[butterfly.high], twiddle)
    )


def inverse(code: Code, x: list[str]) -> None:
    for butterfly in HEAD.inverse():
        inverse_butterfly(code, x, butterfly)


def inverse_and_reduce(code: Code, x: list[str]) -> None:
    """The first layer's sums come near 2^31. Reduced here, nothing needs it again."""
    for butterfly in HEAD.inverse():
        inverse_butterfly(code, x, butterfly)
        if butterfly.twiddle:
            multiple = code.op("smmulr", x[butterfly.low], code.op("mov", quotient(1)))
            x[butterfly.low] = code.op("mls", multiple, MODULUS, x[butterfly.low])


def block(code: Code, shape: Pass, group: Group, out: str, source: str) -> None:
    for first in range(shape.stride):
        offsets = [4 * (first + i * shape.stride) for i in range(shape.size)]
        x = [code.load(source, offset) for offset in offsets]
        group(code, x)
        for value, offset in zip(x, offsets, strict=True):
            code.store(value, out, offset)


def sweep(name: str, shape: Pass, group: Group, entry_bytes: int) -> str:
    """From `in` to `out`, a block for each table entry from `first` to `last`."""
    code = Code(registers("r0", "r1", MODULUS, *HELD))
    entry, last = code.load("sp", 0), code.load("sp", 4)
    code.emit("ldm", entry, listed(*HELD))
    code.emit("cmp", entry, last)
    code.store(code.op("add", entry, entry_bytes), "sp", 0)
    block(code, shape, group, "r0", "r1")
    advance = [f"add {pointer}, {pointer}, #{16 * shape.stride}" for pointer in ("r0", "r1")]
    body = [*constant(MODULUS, Q), "1:", *code.lines(), *advance, "bne 1b"]
    return function(name, "r0: out, r1: in, r2: first, r3: last", leaf(body, "r2", "r3"))


def fields(code: Code, width: int, count: int, distance: int) -> Iterator[list[str]]:
    """Signed fields of four packed streams, `distance` bytes apart, whose pointer is at [sp]."""

    def next_words(index: int) -> list[str]:
        pointer = code.load("sp", 0)
        return [code.load(pointer, 4 * index + distance * k) for k in range(4)]

    words: list[str] = []
    for index, start in (divmod(width * i, 32) for i in range(count)):
        if start == 0:
            words = next_words(index)
        if start + width <= 32:
            yield [code.op("sbfx", word, start, width) for word in words]
            continue
        lows = [code.op("lsr", word, start) for word in words]
        words = next_words(index + 1)
        yield [
            code.op("sbfx", code.op("orr", low, word, f"lsl #{32 - start}"), 0, width)
            for low, word in zip(lows, words, strict=True)
        ]


def spread(name: str, width: int, scale: int, distance: int) -> str:
    """Unpacks, and takes the first two layers with no reduction."""
    f, count = HELD[:4], 32 // gcd(width, 32)
    code = Code(registers("r0", *f))
    for j, x in enumerate(fields(code, width, count, distance)):
        scaled = code.op("mul", x[0], f[0])
        evens = [code.op(sign, x[2], f[2], scaled) for sign in ("mla", "mls")]
        # The second half's root is the cube of the first's, or minus that.
        sign = "mla" if factors(scale, 2)[1] == factors(scale)[3] else "mls"
        for half, (step, near, far) in enumerate([("mla", f[1], f[3]), (sign, f[3], f[1])]):
            total = code.op(step, x[3], far, code.op(step, x[1], near, evens[half]))
            other = code.op("rsb", total, evens[half], "lsl #1")
            code.store(total, "r0", 4 * j + 2 * half * QUARTER_BYTES)
            code.store(other, "r0", 4 * j + (2 * half + 1) * QUARTER_BYTES)
    pointer, end = code.load("sp", 0), code.load("sp", 4)
    code.store(code.op("add", pointer, width * count // 8), "sp", 0)
    code.emit("add", "r0", "r0", 4 * count)
    code.emit("cmp", "r0", end)
    setup = [line for pair in zip(f, factors(scale), strict=True) for line in constant(*pair)]
    body = leaf([*setup, "1:", *code.lines(), "bne 1b"], "r1", "r2")
    if width == P_BITS:  # read where it lies, in a key or a ciphertext
        runs = groupby(body, lambda line: line.startswith("ldr") and "[sp" not in line)
        body = [x for loads, run in runs for x in (asm.at_any_address(*run) if loads else run)]
    return function(name, "r0: poly, r1: packed", [f"add.w r2, r0, #{QUARTER_BYTES}", *body])


def spread_quarter() -> str:
    """One mask lifts two nibbles to the tops of halfwords: 2^12 s times 16 f, over 2^16."""
    f, mask = HELD[:4], "lr"
    code = Code(registers("r0", "r1", mask, *f))
    words = [code.load("r1", 32 * k) for k in range(4)]
    for j in range(4):
        both = code.op("and", mask, words[0], f"lsl #{12 - 4 * j}")
        sums = [code.op(f"smulw{half}", f[0], both) for half in "bt"]
        for word, factor in zip(words[1:], f[1:], strict=True):
            both = code.op("and", mask, word, f"lsl #{12 - 4 * j}")
            sums = [code.op(f"smlaw{h}", factor, both, s) for h, s in zip("bt", sums, strict=True)]
        code.store(sums[0], "r0", 4 * j)
        code.store(sums[1], "r0", 4 * j + 16)
    code.emit("cmp", "r1", code.load("sp", 0))
    body = [f"ldm r2, {listed(*f)}", f"mov {mask}, #0xF000F000", "1:", *code.lines()]
    body += ["add r0, r0, #32", "add r1, r1, #4", "bne 1b"]
    comment = "r0: quarter, r1: nibbles, r2: factors"
    return function("spread_quarter", comment, ["add.w r3, r1, #28", *leaf(body, "r3")])


# The frame of tail_and_multiply: sixteen values, four roots, -1 / Q, and four pointers.
ROOTS, INVERSE, LAST, PUBLIC, SECRET, ENTRY = 64, 80, 84, 88, 92, 96


def block_products(code: Code, *, accumulate: bool) -> None:
    """Each output is four long multiplies and a Montgomery reduction, which also clears the low
    word for the next. Between outputs, the value of a that wraps takes the root, in place."""
    inverse_, low = code.load("sp", INVERSE), code.variable()

    def reduce(high: str) -> None:
        code.emit("smlal", low, high, code.op("mul", low, inverse_), MODULUS)

    if accumulate:
        low = code.op("mov", 0)
    for at in range(0, 64, 16):
        secret = code.load("sp", SECRET)
        a = [code.load("sp", at + 4 * i) for i in range(4)]
        s = [code.load(secret, at + 4 * i) for i in range(4)]
        for k in (3, 2, 1, 0):
            high = code.load("r0", at + 4 * k) if accumulate else code.variable()
            if k < 3:
                root, wrapped = code.load("sp", ROOTS + at // 4), a[k + 1]
                low, a[k + 1] = code.variable(), code.variable()
                code.emit("smull", low, a[k + 1], wrapped, root)
                reduce(a[k + 1])
            low = low if accumulate else code.variable()
            for i in range(4):
                code.emit("smlal" if i or accumulate else "smull", low, high, a[i], s[k - i])
            reduce(high)
            code.store(high, "r0", at + 4 * k)


def tail_and_multiply(name: str, *, accumulate: bool) -> str:
    """Sixteen values pass from layers 5 and 6 to the products through the stack, and so do their
    roots: the products have no register to spare for pointers."""
    first = Code(registers("r0", MODULUS, *HELD))
    entry, last, public = (first.load("sp", offset) for offset in (ENTRY, LAST, PUBLIC))
    first.emit("cmp", entry, last)
    first.store(first.op("add", public, 64), "sp", PUBLIC)
    first.emit("ldm", f"{entry}!", listed(*HELD))
    for i, root in enumerate([first.load(entry, 4 * i) for i in range(3)]):
        first.store(root, "sp", ROOTS + 4 * i)
    first.store(first.load(entry, 12), "sp", ROOTS + 12)
    first.store(first.op("add", entry, 16), "sp", ENTRY)
    block(first, TAIL, forward, "sp", public)

    second = Code(registers("r0", MODULUS))
    block_products(second, accumulate=accumulate)
    second.store(second.op("add", second.load("sp", SECRET), 64), "sp", SECRET)
    body = ["ldm r3, {r3, r12}", f"str r3, [sp, #{ENTRY}]", f"str r12, [sp, #{LAST}]"]
    body += [
        *constant(MODULUS, Q),
        *constant("r1", -pow(Q, -1, 2**32)),
        f"str r1, [sp, #{INVERSE}]",
    ]
    body += ["1:", *first.lines(), *second.lines(), "add r0, r0, #64", "bne 1b"]
    comment = "r0: sum, r1: public, r2: secret, r3: the first and last table entries"
    return function(name, comment, leaf(body, "r1", "r2", "r3", buffer=PUBLIC))


def gather(name: str, *, accumulate: bool) -> str:
    """Undoes layers 2 and 1. As Q is 1 modulo 2^13, x mod Q is there x less its quotient."""
    code, count = Code(registers("r0", "r1", MODULUS, *HELD)), 4
    *inner, _, _ = butterflies = list(HEAD.inverse())
    for j in range(count):
        x = [code.load("r1", 4 * j + QUARTER_BYTES * k) for k in range(4)]
        for butterfly in inner:
            inverse_butterfly(code, x, butterfly)
        for butterfly in butterflies[len(inner) :]:
            sum_and_difference(code, x, butterfly)
        for k in (2, 3, 0, 1):
            offset, (twiddle, estimate) = 2 * j + QUARTER_BYTES // 2 * k, HELD[:2]
            if k == 0:
                reciprocal = code.op("mvn", quotient(1) - 1)
            if k < 2:
                out = code.op("smmlar", x[k], reciprocal, x[k])
            else:
                out = code.op("mla", x[k], twiddle, code.op("smmulr", x[k], estimate))
            if accumulate:
                out = code.op("add", out, code.load("r0", offset, "ldrh"))
            code.store(out, "r0", offset, "strh")
    code.emit("cmp", "r1", code.load("sp", 0))
    twiddles = pairs(tree(HEAD, 0))
    twiddles[1] = -quotient(twiddles[0])
    loaded = zip([MODULUS, *HELD], [Q, *twiddles], strict=True)
    body = [*(line for pair in loaded for line in constant(*pair)), "1:", *code.lines()]
    body += [f"add r0, r0, #{2 * count}", f"add r1, r1, #{4 * count}", "bne 1b"]
    last = f"add.w r2, r1, #{QUARTER_BYTES - 4 * count}"
    return function(name, "r0: coefficients, r1: poly", [last, *leaf(body, "r2")])


def generate() -> dict[str, str]:
    text = asm.source(
        __name__,
        "The passes of the Cortex-M4's NTT.",
        spread("spread_13", 13, PUBLIC_SCALE, QUARTER_BYTES),
        spread("spread_10", P_BITS, PUBLIC_SCALE, 8 * P_BITS),
        spread("spread_secret", 4, SECRET_SCALE, 32),
        spread_quarter(),
        sweep("middle", MIDDLE, forward, 24),
        sweep("tail", TAIL, forward, TAIL_ENTRY_BYTES),
        tail_and_multiply("tail_set", accumulate=False),
        tail_and_multiply("tail_add", accumulate=True),
        sweep("untail", TAIL, inverse_and_reduce, -TAIL_ENTRY_BYTES),
        sweep("unmiddle", MIDDLE, inverse, -24),
        gather("gather_set", accumulate=False),
        gather("gather_add", accumulate=True),
    )
    return {"src/arch/armv7em/generated/ntt.S": text}
