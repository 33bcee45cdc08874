"""The figures of docs/kernels/slow-multipliers.md."""

from itertools import product

from saber_kem import _figures
from tools.catalog import MAIN_PROFILES
from tools.pages import table
from tools.report.tables import CYCLES, kilo

PAIRS = list(product(["rv32i", "rv32e"], MAIN_PROFILES))


def figures() -> list[str]:
    rows = (_figures.Row(**row, flash_saved={}) for row in _figures.data()["without_m"])
    cells = [[f"`{r.core}`", f"`{r.profile}`", kilo(r.time()), r.ram(), r.flash] for r in rows]
    return table(["core", "profile", CYCLES, "RAM", "flash"], cells)
