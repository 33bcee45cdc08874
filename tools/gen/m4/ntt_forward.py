"""The forward passes of the Cortex-M4's NTT.

A pass merges two layers, so that its twiddles stay in registers. A butterfly is four instructions:
Barrett's quotient, two multiplies that accumulate onto the other input, and 2 a - (a + w b).
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from math import gcd

from tools.gen.common.ntt import Pass
from tools.gen.common.thumb import listed
from tools.gen.m4 import asm
from tools.gen.m4.code import Code, constant, leaf, registers
from tools.gen.m4.ntt_constants import HEAD, Q, factors, quotient

MODULUS = "lr"
HELD = [f"r{n}" for n in range(7, 13)]  # three twiddles, each followed by its quotient
QUARTER_BYTES, P_BITS = 256, 10


def function(name: str, comment: str, body: list[str]) -> str:
    return asm.function(f"saber_m4_{name}", comment, body)


def butterfly(code: Code, low: str, high: str, pair: Sequence[str]) -> tuple[str, str]:
    twiddle, estimate = pair
    multiple = code.op("smmulr", high, estimate)
    total = code.op("mls", multiple, MODULUS, code.op("mla", high, twiddle, low))
    return total, code.op("rsb", total, low, "lsl #1")


def groups_of(shape: Pass) -> list[list[int]]:
    """The offsets of the values that meet in a block's two layers."""
    return [[4 * (j + i * shape.stride) for i in range(shape.size)] for j in range(shape.stride)]


def reduced(code: Code, total: str, value: str, reciprocal: str) -> str:
    """`total`, less the multiple of Q that is nearest to `value`."""
    return code.op("mls", code.op("smmulr", value, reciprocal), MODULUS, total)


def two_layers(
    code: Code, groups: list[list[int]], out: str, source: str, *, reduce: bool = False
) -> None:
    for offsets in groups:
        x = [code.load(source, offset) for offset in offsets]
        for low, high, twiddle in HEAD.forward():
            x[low], x[high] = butterfly(code, x[low], x[high], HELD[2 * twiddle :][:2])
        for value, offset in zip(x, offsets, strict=True):
            result = reduced(code, value, value, code.op("mov", quotient(1))) if reduce else value
            code.store(result, out, offset)


def sweep(
    name: str, groups: list[list[int]], step: int, entry_bytes: int = 24, *, reduce: bool = False
) -> str:
    """In place, for each table entry from `first` to `end`: the groups, and a step along."""
    code = Code(registers("r0", "r1", MODULUS, *HELD))
    code.load_into(HELD, "r1")
    two_layers(code, groups, "r0", "r0", reduce=reduce)
    code.emit("add", "r1", "r1", entry_bytes)
    code.emit("cmp", "r1", code.load("sp", 0))
    body = [*constant(MODULUS, Q), "1:", *code.lines(), f"add r0, r0, #{step}", "bne 1b"]
    return function(name, "r0: poly, r1: first, r2: end", leaf(body, "r2"))


def fields(code: Code, width: int, count: int, distance: int) -> Iterator[list[str]]:
    """Signed fields of four packed streams, `distance` bytes apart, from r1."""

    def next_words(index: int) -> list[str]:
        return [code.load("r1", 4 * index + distance * k) for k in range(4)]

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


def spread(name: str, width: int, distance: int, halves: Sequence[int] = (0, 1)) -> str:
    """Unpacks, and takes the first two layers with no reduction, for these halves of the result."""
    f, count = factors(), 32 // gcd(width, 32)
    assert max(abs(f[0]), abs(f[3])) < 2**15  # so that they share a register
    values = dict(zip(HELD, [f[0] % 2**16 + (f[3] << 16), f[1], f[2]], strict=False))
    f0_f3, f1, f2 = values
    code = Code(registers("r0", "r1", *values))
    for j, x in enumerate(fields(code, width, count, distance)):
        scaled = code.op("smulbb", x[0], f0_f3)
        evens = [code.op(("mla", "mls")[half], x[2], f2, scaled) for half in halves]
        for n, half in enumerate(halves):
            # The second half's root is the cube of the first's, or minus that.
            by_f1, by_f3 = (x[3], x[1]) if half else (x[1], x[3])
            total = code.op("smlabt", by_f3, f0_f3, code.op("mla", by_f1, f1, evens[n]))
            outputs = [total, code.op("rsb", total, evens[n], "lsl #1")]
            for k, value in enumerate(outputs[:: -1 if half and factors(2)[1] != f[3] else 1]):
                code.store(value, "r0", 4 * j + (2 * n + k) * QUARTER_BYTES)
    code.emit("cmp", "r0", code.load("sp", 0))
    body = [*(line for pair in values.items() for line in constant(*pair)), "1:", *code.lines()]
    body += [f"add r0, r0, #{4 * count}", f"add r1, r1, #{width * count // 8}", "bne 1b"]
    body = leaf(body, "r2")
    if width == P_BITS:  # read where it lies, in a key or a ciphertext
        runs = groupby(body, lambda line: line.startswith("ldr") and "[sp" not in line)
        body = [x for loads, run in runs for x in (asm.at_any_address(*run) if loads else run)]
    last = f"add.w r2, r0, #{QUARTER_BYTES - 4 * count}"
    return function(name, "r0: poly, r1: packed", [last, *body])


def spread_quarter() -> str:
    """One mask lifts two nibbles to the tops of halfwords: 2^12 s times 16 f, over 2^16."""
    f, mask = HELD[:4], "lr"
    code = Code(registers("r0", "r1", mask, *f))
    for word, j in product(range(2), range(4)):
        if j == 0:
            words = [code.load("r1", 32 * k + 4 * word) for k in range(4)]
        both = code.op("and", mask, words[0], f"lsl #{12 - 4 * j}")
        sums = [code.op(f"smulw{half}", f[0], both) for half in "bt"]
        for other, factor in zip(words[1:], f[1:], strict=True):
            both = code.op("and", mask, other, f"lsl #{12 - 4 * j}")
            sums = [code.op(f"smlaw{h}", factor, both, s) for h, s in zip("bt", sums, strict=True)]
        code.store(sums[0], "r0", 32 * word + 4 * j)
        code.store(sums[1], "r0", 32 * word + 4 * j + 16)
    code.emit("cmp", "r1", code.load("sp", 0))
    body = [f"ldm r2, {listed(*f)}", f"mov {mask}, #0xF000F000", "1:", *code.lines()]
    body += ["add r0, r0, #64", "add r1, r1, #8", "bne 1b"]
    comment = "r0: quarter, r1: nibbles, r2: factors"
    return function("spread_quarter", comment, ["add.w r3, r1, #24", *leaf(body, "r3")])
