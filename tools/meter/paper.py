"""`make bench-arm-paper`: the ARM paper's experiments in modelled cycles, beside its figures."""

import struct
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tools import ROOT
from tools.meter.images import OPERATIONS, make, measure
from tools.meter.meter import Meter

PROFILES = ("toom-classical", "toom-inplace", "karatsuba-inplace")
SETS = ("saber-r1", "saber-sharp")
BASES = {
    "m4": {"C": "saber_base_portable", "DSP": "saber_m4_base"},
    "m0": {"C": "saber_base_portable"},
}
KARATSUBAS = {
    "classical": "saber_karatsuba_classical",
    "in place, not unrolled": "bench_karatsuba_rolled",
    "in place": "saber_karatsuba_inplace",
}
TOOMS = {"horizontal": "bench_toom_horizontal", "vertical": "saber_toom_add"}
SCRATCH_BYTES = 4096  # more than any of them needs

# The paper's cycles for one product with the DSP schoolbook.
PAPER_PRODUCTS = {
    (16, "schoolbook"): 587,
    (256, "Toom-Cook horizontal, Karatsuba classical"): 83_550,
    (256, "Toom-Cook vertical, Karatsuba classical"): 65_459,
    (256, "Toom-Cook vertical, Karatsuba in place"): 66_692,
}

# The paper's thousands of cycles for each operation, then the most bytes that any of them takes.
PAPER_SCHEMES = {
    ("m4", "toom-classical", "saber-r1"): (1147, 1444, 1543, 17763),
    ("m4", "toom-inplace", "saber-r1"): (1165, 1530, 1635, 8115),
    ("m4", "toom-inplace", "saber-sharp"): (1162, 1528, 1633, 7163),
    ("m0", "karatsuba-inplace", "saber-r1"): (4786, 6328, 7509, 6215),
    ("m0", "karatsuba-inplace", "saber-sharp"): (4782, 6325, 7507, 5175),
}


class ProductRow(NamedTuple):
    core: str
    base: str  # the 16 x 16 schoolbook
    size: int  # coefficients in an operand; 256 are taken modulo x^256 + 1
    method: str
    cycles: int
    paper: int | None


class SchemeRow(NamedTuple):
    core: str
    profile: str
    set_name: str
    figures: tuple[int, ...]  # cycles for each operation, then bytes of RAM
    paper: tuple[int, ...] | None  # likewise


def coefficients(values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}H", *values)


def convolve(f: list[int], g: list[int]) -> list[int]:
    h = [0] * (2 * len(f))
    for i, x in enumerate(f):
        for j, y in enumerate(g):
            h[i + j] += x * y
    return h


class Products:
    """Runs single products on an emulated core, and checks each against schoolbook."""

    def __init__(self, core: str) -> None:
        make(f"paper-image-{core}")
        self.meter = Meter(ROOT / f"build/images/{core}-paper.elf", core)

    def _run(self, name: str, expected: list[int], bits: int, *arguments: int) -> int:
        meter = self.meter
        out = meter.allocate(bytes(2 * len(expected)))
        meter.call(name, out, *arguments, meter.allocate(bytes(4)))  # and a watermark
        found = struct.unpack(f"<{len(expected)}H", meter.read(out, 2 * len(expected)))
        if any((x - y) % 2**bits for x, y in zip(found, expected, strict=True)):
            raise RuntimeError(f"{name} gave a wrong result")
        meter.free_all()
        return meter.cost().cycles

    def base_functions(self, base: str) -> list[str]:
        """The names of its `set` and `add`."""
        pointers = struct.unpack("<2I", self.meter.read(self.meter.symbol(base), 8))
        return [*map(self.meter.function_at, pointers)]

    def plain(self, name: str, base: str, f: list[int], g: list[int]) -> int:
        """The cycles of a Karatsuba product, or of a base, whose watermark is then the scratch."""
        buffers = map(self.meter.allocate, [coefficients(f), coefficients(g), bytes(SCRATCH_BYTES)])
        return self._run(name, convolve(f, g), 16, *buffers, self.meter.symbol(base))

    def ring(self, name: str, karatsuba: str, base: str, a: list[int], s: list[int]) -> int:
        """The cycles of a product modulo x^256 + 1. src/mul/papers/toom.h has the two layouts."""
        gap = 2 * (7 * 64 if name in TOOMS.values() else 256)
        scratch = (coefficients(a).ljust(gap) + coefficients(s)).ljust(SCRATCH_BYTES)
        h = convolve(a, s)
        expected = [low - high for low, high in zip(h[:256], h[256:], strict=True)]
        symbols = map(self.meter.symbol, [karatsuba, base])
        return self._run(name, expected, 13, self.meter.allocate(scratch), *symbols)

    def each_method(self, base: str, f: list[int], g: list[int]) -> Iterator[tuple[int, str, int]]:
        yield 16, "schoolbook", self.plain(self.base_functions(base)[0], base, f[:16], g[:16])
        for kind, stem in KARATSUBAS.items():
            yield 64, f"Karatsuba {kind}", self.plain(f"{stem}64", base, f[:64], g[:64])
        for order, toom in TOOMS.items():
            for kind, stem in KARATSUBAS.items():
                cycles = self.ring(toom, f"{stem}64", base, f, g)
                yield 256, f"Toom-Cook {order}, Karatsuba {kind}", cycles
        for kind, stem in KARATSUBAS.items():
            if kind != "classical":
                cycles = self.ring("saber_karatsuba_add", f"{stem}256", base, f, g)
                yield 256, f"Karatsuba {kind}", cycles


def product_rows() -> list[ProductRow]:
    """Every combination of the optimisations and their baselines, on unpacked operands."""
    rng, rows = Random(0), []
    f, g = (rng.choices(range(2**16), k=256) for _ in range(2))
    for core, bases in BASES.items():
        products = Products(core)
        for kind, base in bases.items():
            for size, method, cycles in products.each_method(base, f, g):
                paper = PAPER_PRODUCTS.get((size, method)) if kind == "DSP" else None
                rows.append(ProductRow(core, kind, size, method, cycles, paper))
    return rows


def scheme_row(core: str, profile: str, set_name: str) -> SchemeRow:
    found, paper = measure(core, profile, set_name), PAPER_SCHEMES.get((core, profile, set_name))
    scaled = (*(1000 * cycles for cycles in paper[:-1]), paper[-1]) if paper else None
    return SchemeRow(core, profile, set_name, (*found.cycles, found.ram), scaled)


def scheme_rows() -> list[SchemeRow]:
    """The three profiles on both cores, in the matrix order of round 1 and in that of Saber#."""
    return [
        scheme_row(core, profile, name) for core in BASES for profile in PROFILES for name in SETS
    ]


def main() -> None:
    print("Modelled cycles. The paper measured boards. RAM is stack + data + bss, in bytes.\n")
    print(f"{'core':<6}{'16 x 16':<9}{'size':<6}{'method':<56}{'cycles':>9}{'paper':>9}")
    for core, base, size, method, cycles, paper in product_rows():
        theirs = f"{paper:>9,}" if paper else ""
        print(f"{core:<6}{base:<9}{size:<6}{method:<56}{cycles:>9,}{theirs}")
    titles = "".join(f"{title:>11}" for title in (*OPERATIONS, "RAM"))
    print(f"\n{'core':<6}{'profile':<19}{'set':<13}{titles}")
    for row in scheme_rows():
        label = f"{row.core:<6}{row.profile:<19}{row.set_name}"
        for title, figures in [(label, row.figures), (f"{'':<6}  the paper", row.paper)]:
            if figures:
                print(f"{title:<38}" + "".join(f"{n:>11,}" for n in figures))


if __name__ == "__main__":
    main()
