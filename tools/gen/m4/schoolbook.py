"""The Cortex-M4's multiplier for `tiny`: four coefficient products from each long multiply.

A word holds two coefficients, low + 2^19 high. The product of two words then has three fields:

    bits 0..18   low low        bits 19..37   low high + high low        bits 38..   high high

Only 13 bits of each field count. Its other six start in the middle of their range, and are set
back there before they can carry or borrow. The third field belongs to the first of the next word.
"""

from typing import NamedTuple

from tools.gen import Bound
from tools.gen.common.operands import PUBLIC_LIMIT, SECRET_LIMIT
from tools.gen.common.thumb import listed
from tools.gen.m4 import asm
from tools.gen.m4.code import Code, leaf, registers

COEFFICIENT_BITS, FIELD_BITS = 13, 19
GUARD_BITS = FIELD_BITS - COEFFICIENT_BITS
MIDDLE = 1 << GUARD_BITS - 1
STEPS = 32  # words in a chunk of a
LOW_PERIOD, HIGH_PERIOD = 12, 6  # steps between resets of the first and of the second field
OUTPUTS = 4  # words in a block: what one word of nibbles expands to

WINDOW_BYTES = 4 * (STEPS + OUTPUTS)
END, SUM, NIBBLES, INDEX = 0, 4, 8, 12  # the arguments, as they are spilled


class Window(NamedTuple):
    """Where the words of s lie that meet the chunk of a. They end with the block's own."""

    base: str
    start: int
    on_stack: int  # how many bytes of it, below the spilled arguments


BEHIND_THE_CHUNK = Window("r0", 4 * STEPS, 0)
ON_THE_STACK = Window("sp", 0, WINDOW_BYTES)  # for Armv8-M, whose workspace has no room


def bounds() -> dict[str, list[Bound]]:
    product, residue = PUBLIC_LIMIT * SECRET_LIMIT, 2**COEFFICIENT_BITS - 1
    room = 2 ** (FIELD_BITS - 1) - 1
    rows = [
        ("first field", LOW_PERIOD * product + 2 * residue, room),
        ("second field", HIGH_PERIOD * 2 * product + residue, room),
    ]
    return {"Cortex-M4 schoolbook": rows}


def expand(code: Code, nibbles: str, index: str, out: str, offset: int) -> None:
    """Word `index` of the nibbles, in four words. Below zero it wraps, and x^256 = -1."""
    word = code.op("ldr", f"[{nibbles}, {code.op('and', index, 31)}, lsl #2]")
    sign = code.op("orr", code.op("asr", index, 31), 1)
    for k in range(OUTPUTS):
        low, high = code.op("sbfx", word, 8 * k, 4), code.op("sbfx", word, 8 * k + 4, 4)
        pair = code.op("add", low, high, f"lsl #{FIELD_BITS}")
        code.store(code.op("mul", pair, sign), out, offset + 4 * k)


def fill_window(window: Window) -> list[str]:
    """Arguments stay in r0, r2 and r3; r4 runs over the window."""
    code = Code(registers("r0", "r2", "r3", "r4", "r5"))
    expand(code, "r2", "r5", "r4", 0)
    lines = [
        f"add r4, {window.base}, #{window.start}",
        f"sub r5, r3, #{STEPS // OUTPUTS}",
        "1:",
        *code.lines(),
    ]
    return [*lines, f"add r4, r4, #{4 * OUTPUTS}", "add r5, r5, #1", "cmp r5, r3", "bne 1b"]


def convolve(code: Code, place: Window, lows: list[str], highs: list[str]) -> None:
    """Each word of s is stored one block further down as it is read, in the loads' shadow."""
    base, start = place.base, place.start + 4
    window = [code.load(base, start + 4 * k) for k in range(OUTPUTS - 1)]
    for step in range(STEPS):
        if step and step % HIGH_PERIOD == 0:
            middle = code.op("mov", MIDDLE)
            for low, high in zip(lows, highs, strict=True):
                code.emit("bfi", high, middle, 0, GUARD_BITS)
                if step % LOW_PERIOD == 0:
                    code.emit("bfi", low, middle, COEFFICIENT_BITS, GUARD_BITS)
        window.append(code.load(base, start + 4 * (step + OUTPUTS - 1)))
        a = code.load("r0", 4 * (STEPS - 1 - step))
        if step:
            code.store(window[-1], base, start + 4 * (step - 1))
        for low, high, s in zip(lows, highs, window[step:], strict=True):
            code.emit("smlal", low, high, a, s)


def block(window: Window) -> list[str]:
    """r1 brings the third field of the block before, and takes this block's."""
    start, spills = Code(registers("r0", "r1")), window.on_stack
    nibbles, index, end = (start.load("sp", spills + offset) for offset in (NIBBLES, INDEX, END))
    start.store(start.op("add", index, 1), "sp", spills + INDEX)
    start.emit("cmp", index, end)
    expand(start, nibbles, index, window.base, window.start + 4 * STEPS)

    sums = [f"r{n}" for n in range(2, 2 + 2 * OUTPUTS)]
    lows, highs = sums[:OUTPUTS], sums[OUTPUTS:]
    code = Code(registers("r0", *sums))
    code.emit("ldr", "r12", pointer := f"[sp, #{spills + SUM}]")
    code.emit("ldm", "r12", listed(*lows))
    for low, high in zip(lows, highs, strict=True):
        code.emit("mov", high, MIDDLE)
        code.emit("bfi", low, high, COEFFICIENT_BITS, GUARD_BITS)
    code.emit("add", lows[0], lows[0], "r1")
    convolve(code, window, lows, highs)
    for low, high in zip(lows[1:], highs, strict=False):
        code.emit("add", low, low, code.op("ubfx", high, GUARD_BITS, COEFFICIENT_BITS))
    code.emit("ubfx", "r1", highs[-1], GUARD_BITS, COEFFICIENT_BITS)
    finish = [f"ldr r12, {pointer}", f"stm r12!, {listed(*lows)}", f"str r12, {pointer}"]
    return [*start.lines(), *code.lines(), *finish]


def routine(name: str, window: Window) -> str:
    body = [
        "add r1, r3, #31",
        f"str r1, [sp, #{window.on_stack + END}]",
        *fill_window(window),
        "mov r1, #0",
        "2:",
        *block(window),
        "bne 2b",
    ]
    body += ["sub r12, r12, #512", "ldr r0, [r12]", "sub r0, r0, r1", "str r0, [r12]"]
    body = leaf(body, "r0", "r1", "r2", "r3", buffer=window.on_stack)
    comment = "r0: scratch, r1: sum, r2: nibbles, r3: the word of them that meets the sum's start"
    return asm.function(name, comment, body)


def generate() -> dict[str, str]:
    routines = (
        routine("saber_m4_convolve", BEHIND_THE_CHUNK),
        routine("saber_m4_convolve_on_stack", ON_THE_STACK),
    )
    summary = "The inner loop of the Cortex-M4's schoolbook multiplier."
    return {"src/arch/armv7em/generated/convolve.S": asm.source(__name__, summary, *routines)}
