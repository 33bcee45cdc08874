"""Sampling and packing for the Cortex-M4, a chunk of 64 coefficients to a call."""

from math import lcm

from tools.gen.m4 import asm
from tools.gen.m4.code import Code, constant, leaf, registers

CHUNK = 64
MUS, WIDTHS = (6, 8, 10), (3, 4, 6, 10)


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


def pack(width: int) -> str:
    """Two coefficients at a time: a dual multiply by 1 and 2^width closes the gap between them."""
    shift, addend, mask, factors = "r2", "r3", "r4", "r5"
    pairs = max(lcm(2 * width, 32) // (2 * width), 8)
    code = Code(registers("r0", "r1", "r12", shift, addend, mask, factors))
    out, loaded = "", []
    for i in range(pairs):
        if i % 4 == 0:
            loaded = [code.load("r1", 4 * (i + k)) for k in range(4)]
        fields = code.op("lsr", code.op("uadd16", loaded[i % 4], addend), shift)
        both = code.op("smuad", code.op("and", fields, mask), factors)
        index, start = divmod(2 * width * i, 32)
        out = code.op("orr", out, both, f"lsl #{start}") if start else both
        if start + 2 * width >= 32:
            code.store(out, "r0", 4 * index)
        if start + 2 * width > 32:
            out = code.op("lsr", both, 32 - start)
    body = [f"pkhbt {addend}, {addend}, {addend}, lsl #16", f"add r12, r1, #{2 * CHUNK}"]
    body += [*constant(mask, 0x10001 * (2**width - 1)), *constant(factors, 1 + 2 ** (16 + width))]
    body += chunk_loop(code, pairs * width // 4, 4 * pairs)
    comment = "r0: bytes, r1: coefficients, r2: shift, r3: addend"
    return asm.function(f"saber_m4_pack_{width}", comment, leaf(body))


def generate() -> dict[str, str]:
    summary = "Sampling and packing for the Cortex-M4."
    text = asm.source(__name__, summary, *map(sample, MUS), *map(pack, WIDTHS))
    return {"src/arch/armv7em/generated/codec.S": text}
