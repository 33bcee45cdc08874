"""The Saber+ paper's NTT for the Cortex-M4, at each depth.

Its butterflies are the paper's. Its passes merge two layers rather than three or four: with no FPU
to hold them, a third layer's twiddles would be loaded anew for every butterfly.
"""

from tools.gen import Bound
from tools.gen.common import c
from tools.gen.common.ntt import INT32_MAX, Pass
from tools.gen.common.thumb import words
from tools.gen.m4 import asm
from tools.gen.m4.code import Code, constant, leaf, registers
from tools.gen.papers import montgomery
from tools.gen.papers.montgomery import M_INVERSE, MERGING, TWIDDLES, M, Transform

POLY, TABLE, BLOCK_END, MODULUS, INVERSE = "r0", "r1", "r2", "r3", "r4"
HELD = ["r5", "r6", "r7"]
UNROLL = 2
STORED_BITS = 24


def bounds() -> dict[str, list[Bound]]:
    """How layers are merged changes no bound. A reduced secret must also fit its three bytes."""
    stored = (
        "stored secret",
        (INT32_MAX * (2**32 % M) >> 32) + M // 2 + 1,
        2 ** (STORED_BITS - 1) - 1,
    )
    return {f"Cortex-M4 {name}": [*rows, stored] for name, rows in montgomery.bounds().items()}


def times(code: Code, value: str, twiddle: str) -> str:
    low, high = code.variable(), code.variable()
    code.emit("smull", low, high, value, twiddle)
    code.emit("smlal", low, high, code.op("mul", low, INVERSE), MODULUS)
    return high


def forward(code: Code, x: list[str], shape: Pass) -> None:
    for low, high, twiddle in shape.forward():
        product = times(code, x[high], HELD[twiddle])
        x[high], x[low] = code.op("sub", x[low], product), code.op("add", x[low], product)


def inverse(code: Code, x: list[str], shape: Pass) -> None:
    """The last layer also scales: its sums by what has replaced the table's pointer."""
    for low, high, twiddle in shape.inverse():
        difference, x[low] = code.op("sub", x[high], x[low]), code.op("add", x[low], x[high])
        x[high] = times(code, difference, HELD[twiddle])
        if shape.done == twiddle == 0:
            x[low] = times(code, x[low], TABLE)


def sweep(shape: Pass, *, inverted: bool) -> list[str]:
    code = Code(registers(POLY, TABLE, BLOCK_END, MODULUS, INVERSE, *HELD))
    groups = min(UNROLL, shape.stride)
    for first in range(groups):
        offsets = [4 * (first + i * shape.stride) for i in range(shape.size)]
        x = [code.load(POLY, offset) for offset in offsets]
        (inverse if inverted else forward)(code, x, shape)
        for value, offset in zip(x, offsets, strict=True):
            code.store(value, POLY, offset)
    lines = ["1:", *(f"ldr {twiddle}, [{TABLE}], #4" for twiddle in HELD[: shape.size - 1])]
    lines += [f"ldr {TABLE}, [{TABLE}]"] * (inverted and shape.done == 0)
    if groups == shape.stride:
        lines += [*code.lines(), f"add r0, r0, #{4 * shape.stride * shape.size}"]
    else:
        lines += [f"add r2, r0, #{4 * shape.stride}", "2:", *code.lines()]
        lines += [f"add r0, r0, #{4 * groups}", "cmp r0, r2", "bne 2b"]
        lines += [f"add r0, r0, #{4 * shape.stride * (shape.size - 1)}"]
    return [*lines, "ldr r2, [sp]", "cmp r0, r2", "bne 1b", "sub r0, r0, #1024"]


def transform(layers: int, *, inverted: bool) -> str:
    step = -1 if inverted else 1
    passes = [Pass(done, min(2, layers - done)) for done in range(0, layers, 2)][::step]
    table = [TWIDDLES[k] for p in passes for b in range(p.blocks)[::step] for k in p.tree(b)]
    if inverted:
        *_, scale, table[-3] = Transform(layers).table()
        table.append(scale)
    name = f"saber_m4_ntt{layers}_{'inverse' if inverted else 'forward'}"
    body = [f"adr.w {TABLE}, .L{name}", *constant(MODULUS, M), *constant(INVERSE, -M_INVERSE)]
    body += [line for shape in passes for line in sweep(shape, inverted=inverted)]
    body = ["add.w r2, r0, #1024", *leaf(body, "r2")]
    return asm.function(name, "r0: poly", body, [f".L{name}:", *words(table)])


def generate() -> dict[str, str]:
    parts = [transform(layers, inverted=way) for layers in MERGING for way in (False, True)]
    summary = "The Montgomery NTT at 5, 6, 7 and 8 layers, for the Cortex-M4."
    roots = [
        c.array(f"static const int32_t saber_m4_ntt{n}_roots[]", TWIDDLES[2 ** (n - 1) : 2**n])
        for n in MERGING
    ]
    return {
        "src/arch/armv7em/papers/generated/montgomery.S": asm.source(__name__, summary, *parts),
        "src/arch/armv7em/papers/generated/montgomery_roots.h": c.header(
            __name__, "The last layer's twiddles.", "SABER_M4_MONTGOMERY_ROOTS_H", "\n".join(roots)
        ),
    }
