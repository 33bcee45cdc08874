"""Sampling and packing for the Cortex-M4, a chunk of 64 coefficients to a call."""

from tools.gen.m4 import asm
from tools.gen.m4.code import Code, constant, leaf, registers

CHUNK = 64
WIDTHS = (3, 4, 6, 10)


def chunk_loop(code: Code, out_step: int, in_step: int) -> list[str]:
    """r0 writes, r1 reads, and r12 is where it ends."""
    advance = [f"add r0, r0, #{out_step}", f"add r1, r1, #{in_step}"]
    return ["1:", *code.lines(), *advance, "cmp r1, r12", "bne 1b"]


def sample(mu: int) -> str:
    """With its second half inverted, a field has mu / 2 more ones than its coefficient's value.
    All the fields that fit a word are counted at once: by two bits, by four, and then whole."""
    count, together = 16, 32 // mu
    field = (1 << mu) - 1
    patterns = [field - (field >> mu // 2), 0x333, 0xCCC, *(15 << at for at in range(4, mu, 4))]
    masks = {
        f"r{n}": sum((pattern & field) << mu * i for i in range(together))
        for n, pattern in enumerate(patterns, 2)
    }
    second_half, even, odd, *nibbles = masks
    code = Code(registers("r0", "r1", "r12", *masks))
    words: list[str] = []
    out = ""
    for first in range(0, count, together):
        fields = range(first, min(first + together, count))
        if mu * fields.stop > 32 * len(words):
            words += [code.load("r1", 4 * i) for i in range(count * mu // 32)[len(words) :][:2]]
        index, start = divmod(mu * first, 32)
        x = code.op("eor", second_half, words[index], *[f"lsr #{start}"] * (start != 0))
        if start + mu * len(fields) > 32:
            x = code.op("eor", x, words[index + 1], f"lsl #{32 - start}")
        x = code.op("sub", x, code.op("and", x, 0xAAAAAAAA), "lsr #1")
        x = code.op("add", code.op("and", x, even), code.op("and", x, odd), "lsr #2")
        for n, nibble in enumerate(nibbles, 1):
            x = code.op("add", x, code.op("and", x, nibble), f"lsr #{4 * n}")
        for i in fields:
            x = code.op("lsr", x, mu) if i > first else x
            if i % 8 == 0:
                out = x
            else:
                code.emit("bfi", out, x, 4 * (i % 8), 4)
            if i % 8 == 7:
                biased = code.op("add", out, (8 - mu // 2) * 0x11111111)
                code.store(code.op("eor", biased, 0x88888888), "r0", i // 8 * 4)
    body = [line for pair in masks.items() for line in constant(*pair)]
    body += [f"add r12, r1, #{CHUNK * mu // 8}", *chunk_loop(code, count // 2, count * mu // 8)]
    return asm.function(f"saber_m4_sample_{mu}", "r0: nibbles, r1: bytes", leaf(body))


def sample_8() -> str:
    """Eight bytes are sorted into a word of their low nibbles and one of their high nibbles. The
    ones in every nibble are counted at once, and the difference of the counts is the result."""
    code = Code(registers("r0", "r1", "r12"))
    for at in range(0, 32, 8):
        if at % 16 == 0:
            words = [code.load("r1", at + 4 * i) for i in range(4)]
        low, high = words[at % 16 // 4 :][:2]
        x = [code.op("pkhbt", low, high, "lsl #16"), code.op("pkhtb", high, low, "asr #16")]
        for width, mask in (8, 0x00FF00FF), (4, 0x0F0F0F0F):
            swap = code.op("and", code.op("eor", x[1], x[0], f"lsr #{width}"), mask)
            x = [code.op("eor", x[0], swap, f"lsl #{width}"), code.op("eor", x[1], swap)]
        biased = ""
        for sign, word in zip(("add", "sub"), x, strict=True):
            twos = code.op("sub", word, code.op("and", word, 0xAAAAAAAA), "lsr #1")
            even, odd = (code.op("and", twos, mask) for mask in (0x33333333, 0xCCCCCCCC))
            biased = code.op(sign, biased, even) if biased else code.op("orr", even, 0x88888888)
            biased = code.op(sign, biased, odd, "lsr #2")
        code.store(code.op("eor", biased, 0x88888888), "r0", at // 2)
    body = [f"add r12, r1, #{CHUNK}", *chunk_loop(code, 16, 32)]
    return asm.function("saber_m4_sample_8", "r0: nibbles, r1: bytes", leaf(body))


def pack(width: int) -> str:
    """Two coefficients at a time. A dual multiply closes the gap between their fields, and moves
    them up to `floor` whatever the shift, which is at most that."""
    floor = 13 - width
    shift, addend, mask, factors = "r2", "r3", "r4", "r5"
    pairs = 16
    code = Code(registers("r0", "r1", "r12", shift, addend, mask, factors))
    out, loaded = "", []
    for i in range(pairs):
        if i % 4 == 0:
            loaded = [code.load("r1", 4 * (i + k)) for k in range(4)]
        fields = code.op("and", code.op("uadd16", loaded[i % 4], addend), mask)
        both = code.op("smuad", fields, factors)
        index, start = divmod(2 * width * i, 32)
        move = "lsl" if start >= floor else "lsr", abs(start - floor)
        out = (
            code.op("orr", out, both, "{} #{}".format(*move))
            if start
            else code.op(move[0], both, floor)
        )
        if start + 2 * width >= 32:
            code.store(out, "r0", 4 * index)
        if start + 2 * width > 32:
            out = code.op("lsr", both, 32 - start + floor)
    body = [f"pkhbt {addend}, {addend}, {addend}, lsl #16", f"add r12, r1, #{2 * CHUNK}"]
    body += [*constant(mask, 0x10001 * (2**width - 1)), *constant(factors, 2**floor + 2**29)]
    body += [f"lsl {mask}, {mask}, {shift}", f"lsr {factors}, {factors}, {shift}"]
    body += chunk_loop(code, pairs * width // 4, 4 * pairs)
    comment = "r0: bytes, r1: coefficients, r2: shift, r3: addend"
    return asm.function(f"saber_m4_pack_{width}", comment, leaf(body))


def generate() -> dict[str, str]:
    summary = "Sampling and packing for the Cortex-M4."
    text = asm.source(__name__, summary, sample(6), sample_8(), sample(10), *map(pack, WIDTHS))
    return {"src/arch/armv7em/generated/codec.S": text}
