"""The Saber+ paper's NTT at each depth, with its layer merging, in C and in RV32 assembly."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tools.gen import Bound, banner
from tools.gen.common import c, ntt
from tools.gen.common.ntt import N, Pass, centred
from tools.gen.common.operands import PUBLIC_LIMIT, SECRET_LIMIT
from tools.gen.rv32 import asm as rv32

M = 10_487_809
M_INVERSE = pow(M, -1, 2**32)
TWIDDLES = [centred(w << 32, M) for w in ntt.twiddles(M, root=23_394)]  # in Montgomery form
MERGING = {5: (3, 2), 6: (3, 3), 7: (3, 4), 8: (4, 4)}


class Step(NamedTuple):
    """A macro of either language, on values of a group, with a twiddle by its place in the tree."""

    macro: str
    values: tuple[int, ...]
    twiddle: int


@dataclass(frozen=True)
class Sweep:
    """A pass in one direction: what is done to each group, and where its twiddles lie."""

    shape: Pass
    steps: list[Step]
    first_tree: int  # in words from the start of the table
    tree_step: int


@dataclass(frozen=True)
class Transform:
    layers: int

    @property
    def passes(self) -> tuple[Pass, Pass]:
        first, second = MERGING[self.layers]
        return Pass(0, first), Pass(first, second)

    def table(self) -> list[int]:
        """The trees in the order of their use; then two factors for the inverse's last layer,
        which remove 2^layers and the 2^-32 of the block products."""
        trees = [TWIDDLES[k] for p in self.passes for b in range(p.blocks) for k in p.tree(b)]
        scale = 2 ** (32 - self.layers)
        return [*trees, centred(scale << 32, M), centred(scale * TWIDDLES[1], M)]

    def forward(self) -> Iterator[Sweep]:
        for shape in self.passes:
            steps = [Step("butterfly", (b.low, b.high), b.twiddle) for b in shape.forward()]
            yield Sweep(shape, steps, shape.blocks - 1, shape.size - 1)

    def inverse(self) -> Iterator[Sweep]:
        scale = 2**self.layers - 1
        for shape in reversed(self.passes):
            steps = [Step("inverse_butterfly", (b.low, b.high), b.twiddle) for b in shape.inverse()]
            if shape.done == 0:
                last = [step for step in steps if step.twiddle == 0]
                steps = [step for step in steps if step.twiddle != 0]
                steps += [step._replace(twiddle=scale + 1) for step in last]
                steps += [Step("scale", step.values[:1], scale) for step in last]
            last_tree = shape.blocks - 1 + (shape.blocks - 1) * (shape.size - 1)
            yield Sweep(shape, steps, last_tree, 1 - shape.size)

    def bounds(self) -> list[Bound]:
        """The secret starts smaller than the public operand, so one bound serves both."""
        first, second = self.passes
        rows = first.grow(PUBLIC_LIMIT, _times)
        rows += second.grow(rows[-1][1], _times)
        block = (N >> self.layers) * rows[-1][1] ** 2
        block += _reduced(block) * (M // 2)
        rows.append(("block product, in 64 bits", block, 2**63 - 1))
        largest = _reduced(block)
        for shape in (second, first):
            values = [largest] * shape.size
            rows += shape.grow_inverse(values, _times)
            largest = max(values)
        rows.append(("before centring", _times(largest), M))
        return [*rows, ("true product", N * PUBLIC_LIMIT * SECRET_LIMIT, M // 2)]


def _reduced(x: int) -> int:
    return (x >> 32) + M // 2 + 2


def _times(x: int) -> int:
    return _reduced(x * (M // 2))


def bounds() -> dict[str, list[Bound]]:
    return {f"Montgomery NTT modulo {M:,}, {n} layers": Transform(n).bounds() for n in MERGING}


C_HEADING = """#include "mul/papers/montgomery.h"

#if !defined(SABER_ARCH_NOMUL)
SABER_INLINE void scale(int32_t *a, int32_t twiddle) {
    *a = saber_montgomery_reduce(saber_long_product(*a, twiddle));
}

SABER_INLINE void butterfly(int32_t *a, int32_t *b, int32_t twiddle) {
    const int32_t product = saber_montgomery_reduce(saber_long_product(*b, twiddle));
    *b = *a - product;
    *a += product;
}

SABER_INLINE void inverse_butterfly(int32_t *a, int32_t *b, int32_t twiddle) {
    const int32_t difference = *b - *a;
    *a += *b;
    *b = saber_montgomery_reduce(saber_long_product(difference, twiddle));
}
"""


def c_function(name: str, table: str, sweeps: Iterator[Sweep]) -> str:
    lines = [f"void {name}(saber_residue *poly, saber_watermark *mark) {{"]
    lines += ["    saber_mark_stack(mark, 0);"]
    for sweep in sweeps:
        size, stride = sweep.shape.size, sweep.shape.stride
        tree = f"{sweep.first_tree} {'+' if sweep.tree_step > 0 else '-'} {size - 1} * block"
        group = [
            "int32_t " + ", ".join(f"x{i} = p[{i * stride}]" for i in range(size)) + ";",
            *(
                f"{step.macro}({', '.join(f'&x{i}' for i in step.values)}, w[{step.twiddle}]);"
                for step in sweep.steps
            ),
            " ".join(f"p[{i * stride}] = x{i};" for i in range(size)),
        ]
        lines += [
            f"    for (size_t block = 0; block < {sweep.shape.blocks}; block++) {{",
            f"        const int32_t *w = {table} + {tree};",
            f"        saber_residue *p = poly + {size * stride} * block;",
            f"        for (size_t group = 0; group < {stride}; group++, p++) {{",
            *(f"            {line}" for line in group),
            "        }",
            "    }",
        ]
    return "\n".join([*lines, "}\n"])


RV32_MACROS = r"""
/* a2 holds M and a3 its inverse modulo 2^32; a4 and a5 are temporaries. */
.macro multiply out, x, twiddle
    mul a4, \x, \twiddle
    mulh \out, \x, \twiddle
    mul a4, a4, a3
    mulh a4, a4, a2
    sub \out, \out, a4
.endm

.macro scale a, twiddle
    multiply \a, \a, \twiddle
.endm

.macro butterfly a, b, twiddle
    multiply a5, \b, \twiddle
    sub \b, \a, a5
    add \a, \a, a5
.endm

.macro inverse_butterfly a, b, twiddle
    sub a5, \b, \a
    add \a, \a, \b
    multiply \b, a5, \twiddle
.endm
"""


def rv32_sweep(table: str, sweep: Sweep) -> list[str]:
    """Twiddles stay in registers for a block if they fit, and else are loaded as they are used."""
    size, stride = sweep.shape.size, sweep.shape.stride
    free = rv32.Registers("a0", "a1", "a2", "a3", "a4", "a5")
    x, (block_end, end) = free.take(size), free.take(2)
    used = list(dict.fromkeys(step.twiddle for step in sweep.steps))
    held = len(used) <= len(free)
    register = dict(
        zip(used, free.take(len(used)) if held else [free.one()] * len(used), strict=True)
    )
    loads = {twiddle: f"lw {register[twiddle]}, {4 * twiddle}(a1)" for twiddle in used}

    block = [loads.pop(twiddle) for twiddle in used] if held else []
    group = [f"lw {value}, {4 * stride * i}(a0)" for i, value in enumerate(x)]
    for step in sweep.steps:
        group += [loads.pop(step.twiddle)] if step.twiddle in loads else []
        group += [f"{step.macro} {', '.join(x[i] for i in step.values)}, {register[step.twiddle]}"]
    group += [f"sw {value}, {4 * stride * i}(a0)" for i, value in enumerate(x)]
    block += [f"addi {block_end}, a0, {4 * stride}"]
    block += rv32.loop(2, [*group, "addi a0, a0, 4"], "a0", block_end)
    block += [f"addi a0, a0, {4 * stride * (size - 1)}", f"addi a1, a1, {4 * sweep.tree_step}"]
    setup = [f"lla a1, {table} + {4 * sweep.first_tree}", f"addi {end}, a0, 1024"]
    return [*setup, *rv32.loop(1, block, "a0", end), "addi a0, a0, -1024"]


def rv32_function(name: str, table: str, sweeps: Iterator[Sweep]) -> str:
    body = [f"li a2, {M}", f"li a3, {centred(M_INVERSE, 2**32)}"]
    return rv32.function(name, body + [line for s in sweeps for line in rv32_sweep(table, s)])


def generate() -> dict[str, str]:
    declarations = [
        f"#define SABER_MONTGOMERY_M {M}\n"
        f"#define SABER_MONTGOMERY_M_INVERSE {M_INVERSE}U /* modulo 2^32 */\n"
    ]
    in_c, in_rv32 = [C_HEADING], [RV32_MACROS]
    for layers, (first, second) in MERGING.items():
        transform, name = Transform(layers), f"ntt{layers}"
        table = f"saber_{name}_twiddles"
        declaration = f"SABER_TABLE int32_t {table}[{len(transform.table())}]"
        declarations += [
            f"#define SABER_NTT{layers}_PASSES {first}, {second}\n"
            f"extern {declaration};\n"
            f"void saber_{name}_forward(saber_residue *poly, saber_watermark *mark);\n"
            f"void saber_{name}_inverse(saber_residue *poly, saber_watermark *mark);\n"
        ]
        in_c += [c.array(declaration, transform.table())]
        for direction, sweeps in (("forward", transform.forward), ("inverse", transform.inverse)):
            in_c += [c_function(f"saber_{name}_{direction}", table, sweeps())]
            in_rv32 += [rv32_function(f"saber_rv32_{name}_{direction}", table, sweeps())]
    summary = "The Montgomery NTT at 5, 6, 7 and 8 layers."
    heading = banner(__name__, summary)
    constants = c.header(__name__, summary, "SABER_MONTGOMERY_CONSTANTS_H", "\n".join(declarations))
    return {
        "src/mul/papers/generated/montgomery_constants.h": constants,
        "src/mul/papers/generated/montgomery_ntt.c": heading + "\n".join([*in_c, "#endif\n"]),
        "src/arch/rv32/papers/generated/montgomery.S": heading + "\n".join(in_rv32),
    }
