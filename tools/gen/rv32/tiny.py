"""The sweep of src/mul/schoolbook.h in RV32IM assembly. The 27 points live on the stack."""

from collections.abc import Iterator

from tools.gen import Bound, banner
from tools.gen.common.operands import PUBLIC_LIMIT, SECRET_LIMIT
from tools.gen.rv32.asm import Registers, aligned, function

BLOCK, POINTS, HIGH = 8, 27, 19
BOTH_FIELDS = 1 + (1 << HIGH)
LOW_BIAS = 1 << HIGH - 1
FRAME = aligned(4 * POINTS)
SUM, LAST, NEXT, WINDOW, GAP = "a0", "a1", "a2", "a3", "a4"  # LAST is s until it is moved on
Code = Iterator[str]


def evaluate(t: list[str], spare: list[str], point: int, points: int) -> Code:
    """Stores the diagonal block of a Toeplitz matrix, and the two others less that one."""
    if points == 1:
        yield f"sw {t[0]}, {4 * point}(sp)"
        return
    half, third = (len(t) + 1) // 4, points // 3
    middle, fresh, spare = t[half:-half], spare[: half - 1], spare[half - 1 :]
    for n, (out, block) in enumerate([(t[:half] + fresh, t), (fresh + t[-half:], t[2 * half :])]):
        yield from (f"sub {x}, {y}, {z}" for x, y, z in zip(out, block, middle, strict=False))
        yield from evaluate(out, spare, point + (n + 1) * third, third)
    yield from evaluate(middle, spare, point, third)


def prepare_points() -> Code:
    registers = Registers(SUM, LAST, NEXT, WINDOW, GAP)
    low, t, spare = registers.one(), registers.take(2 * BLOCK - 1), registers.take(5)
    yield from (f"slli {low}, {GAP}, 4", f"sub {low}, {WINDOW}, {low}")
    for start in range(0, len(t), len(spare)):
        group = [(t[i], x, 2 * (2 * BLOCK + 1 + i)) for i, x in enumerate(spare, start)]
        yield from (f"lh {entry}, {offset}({WINDOW})" for entry, _, offset in group)
        yield from (f"lh {x}, {offset}({low})" for _, x, offset in group)
        for entry, x, _ in group:
            yield from (f"slli {entry}, {entry}, {HIGH}", f"add {entry}, {entry}, {x}")
    yield from evaluate(t, spare, 0, POINTS)


def apply(v: list[str], spare: list[str], point: int, points: int, loaded: list[str]) -> Code:
    """The matrix times v, left in v's registers in reverse. Each point is loaded a turn early."""
    if points == 1:
        factor = loaded[point % 2]
        if point + 1 < POINTS:
            yield f"lw {loaded[1 - point % 2]}, {4 * point + 4}(sp)"
        yield f"mul {v[0]}, {v[0]}, {factor}"
        if point == 0:  # it reaches every row, so it carries the low field's bias
            yield from (f"li {factor}, {LOW_BIAS:#x}", f"add {v[0]}, {v[0]}, {factor}")
        return
    half, third = len(v) // 2, points // 3
    shared, spare = spare[:half], spare[half:]
    yield from (f"add {x}, {v[i]}, {v[half + i]}" for i, x in enumerate(shared))
    for n, part in enumerate([shared, v[half:], v[:half]]):
        yield from apply(part, spare, point + n * third, third, loaded)
    yield from (f"add {x}, {x}, {shared[i % half]}" for i, x in enumerate(v))


class Sweep:
    def __init__(self) -> None:
        registers = Registers(SUM, LAST, NEXT)
        self.v, self.spare, self.loaded = map(registers.take, (BLOCK, BLOCK - 1, 2))
        self.end, self.tail, self.flip, self.carry, self.nibble, self.eight = registers.take(6)
        self.high = registers.one()  # the block S', as nibbles plus 8
        self.low = self.spare[0]  # likewise S

    def lift(self, block: str) -> list[str]:
        return [f"xor {block}, {block}, {self.flip}", f"add {block}, {block}, {self.carry}"]

    def spread(self) -> Code:
        """Three nibbles of each block at a time fit the fields of a word."""
        temporary = self.spare[1]
        for start in range(0, BLOCK, 3):
            group, skip = self.v[start : start + 3], 4 * start
            three = group[0]
            if len(group) == 3:
                yield from (f"slli {three}, {self.low}, {20 - skip}", f"srli {three}, {three}, 20")
            else:
                yield f"srli {three}, {self.low}, {skip}"
            if skip:
                yield f"srli {temporary}, {self.high}, {skip}"
            yield f"slli {temporary}, {temporary if skip else self.high}, {HIGH}"
            yield f"add {three}, {three}, {temporary}"
            yield from (f"srli {x}, {three}, {4 * i}" for i, x in enumerate(group) if i)
        for x in self.v:
            yield from (f"and {x}, {x}, {self.nibble}", f"sub {x}, {x}, {self.eight}")

    def accumulate(self, gap: int) -> Code:
        out, old, mask = self.v[::-1], [*self.spare, self.loaded[0]], self.loaded[1]
        yield from (f"lw {x}, {4 * i}({SUM})" for i, x in enumerate(old))
        if gap == 1:
            yield f"li {mask}, {0x1FFF * BOTH_FIELDS:#x}"
        for i, (x, y) in enumerate(zip(out, old, strict=True)):
            add = f"add {x}, {x}, {y}"
            yield from (
                [add, f"and {x}, {x}, {mask}"] if gap == 1 else [f"srli {x}, {x}, {HIGH}", add]
            )
            yield f"sw {x}, {4 * i}({SUM})"

    def step(self, gap: int) -> Code:
        """One gap's end of the loop, which fetches the blocks of the next turn."""
        yield from (".balign 4", f"{gap}:", *self.accumulate(gap))
        yield from (f"addi {SUM}, {SUM}, {4 * BLOCK}", f"beq {SUM}, {self.end}, 9f")
        yield from (f"beq {NEXT}, {LAST}, {gap}0f", f"{gap}1:", f"addi {NEXT}, {NEXT}, 8")
        if gap == 2:
            yield f"mv {self.low}, {self.high}"
        yield from (f"{gap}2:", f"lw {self.high}, 0({NEXT})")
        if gap == 1:
            yield from (f"lw {self.low}, -4({NEXT})", *self.lift(self.low))
        yield from (*self.lift(self.high), "j 0b")
        yield from (f"{gap}0:", f"addi {NEXT}, {NEXT}, -128")
        yield from (f"not {self.flip}, {self.flip}", f"li {self.carry}, 0", f"j {gap}1b")

    def body(self) -> Code:
        yield from (f"addi sp, sp, -{FRAME}", *prepare_points())
        yield from (f"slli {NEXT}, {NEXT}, 2", f"add {NEXT}, {NEXT}, {LAST}")
        yield from (f"addi {LAST}, {LAST}, 124", f"addi {self.end}, {SUM}, 512")
        yield from (f"li {self.flip}, 0x77777777", f"li {self.carry}, 0x11111111")
        yield from (
            f"li {self.nibble}, {15 * BOTH_FIELDS:#x}",
            f"li {self.eight}, {8 * BOTH_FIELDS:#x}",
        )
        yield from (f"addi {GAP}, {GAP}, -1", f"lla {self.tail}, 1f", f"beqz {GAP}, 12f")
        yield from (f"lw {self.low}, -8({NEXT})", f"lla {self.tail}, 2f", *self.lift(self.low))
        yield from ("j 22f", ".balign 4", "0:", f"lw {self.loaded[0]}, 0(sp)", *self.spread())
        yield from apply(self.v, self.spare, 0, POINTS, self.loaded)
        yield from (f"jr {self.tail}", *self.step(1), *self.step(2), "9:", f"addi sp, sp, {FRAME}")


def bounds() -> dict[str, list[Bound]]:
    """Karatsuba is exact modulo 2^32, so only the low field's final value must fit."""
    product, coefficient = BLOCK * SECRET_LIMIT * PUBLIC_LIMIT, 0x1FFF
    rows = [
        ("low field: a block product, against the bias", product, LOW_BIAS),
        (
            "low field: biased, on a sum and one unmasked high field",
            LOW_BIAS + product + 2 * coefficient,
            (1 << HIGH) - 1,
        ),
    ]
    return {"Toeplitz schoolbook": rows}


def generate() -> dict[str, str]:
    head = banner(__name__, "The sweep of mul/schoolbook.h for RV32IM.")
    return {
        "src/arch/rv32/generated/tiny_sweep.S": head
        + function("saber_rv32_sweep", [*Sweep().body()])
    }
