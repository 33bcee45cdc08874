"""The tables of docs/papers.md: the papers' figures beside this library's."""

from saber_kem import _figures
from saber_kem.sets import ROUND_3
from tools.catalog import MAIN_CORES
from tools.meter import generation, paper
from tools.pages import table
from tools.report.tables import kilo

# The Saber+ paper's Table 1: its estimate of what stopping early saves on one product.
DEPTH_SAVINGS = {8: 0, 7: 1536, 6: 1344, 5: -5088}

# Its Tables 3 and 4, for the assembly: kcycles on PQRISCV, on the M4, and stack on the M4.
STRATEGIES = {
    "lightsaber-plus2": ("4,494 / 4,020 / 3,012", "409 / 566 / 565", 4392),
    "saber-plus3": ("7,000 / 6,885 / 5,720", "849 / 1,067 / 1,064", 4888),
    "firesaber-plus1": ("9,083 / 9,587 / 8,360", "1,238 / 1,607 / 1,617", 4904),
}


def generation_costs() -> list[str]:
    ours = _figures.data()["generation"]
    rows = [
        [method, theirs or "", *(kilo([ours[core][i]]) for core in MAIN_CORES)]
        for i, (method, _, _, theirs) in enumerate(generation.METHODS)
    ]
    return table(["kcycles", "the paper, FE310 board", *MAIN_CORES], rows)


def depths() -> list[str]:
    def encaps(layers: int, core: str, model: str | None = None) -> int:
        return _figures.row(core, f"strategy3-ntt{layers}", "saber-plus3").time(model)[1]

    columns = [("rv32", "e31"), ("rv32", "vexriscv"), ("m4", "m4")]
    rows = [
        [layers, saving, *(kilo([encaps(layers, *column)]) for column in columns)]
        for layers, saving in DEPTH_SAVINGS.items()
    ]
    titles = [f"encaps, kcycles, `{model}`" for _, model in columns]
    return table(["layers", "the paper's estimate: cycles saved on a product", *titles], rows)


def strategies(core: str, model: str) -> list[str]:
    rows = []
    for level in ROUND_3:
        for number in (1, 2, 3):
            row = _figures.row(core, f"strategy{number}-ntt6", f"{level.name}-plus{number}")
            on_riscv, on_m4, stack = STRATEGIES.get(row.set, ("", "", ""))
            theirs = [on_m4, stack] if core == "m4" else [on_riscv]
            rows.append([f"`{row.set}`", kilo(row.time(model)), row.ram(), *theirs])
    titles = ["the paper, board", "its stack"] if core == "m4" else ["the paper, PQRISCV"]
    return table(["set", f"kcycles, `{model}`", "RAM", *titles], rows)


def matrix_order() -> list[str]:
    rows = []
    for key, (*cycles, ram) in paper.PAPER_SCHEMES.items():
        row, theirs = _figures.row(*key), kilo(1000 * n for n in cycles)
        rows.append(
            [row.core, f"`{row.profile}`", f"`{row.set}`", kilo(row.time()), row.ram(), theirs, ram]
        )
    return table(["core", "profile", "set", "kcycles", "RAM", "the paper, board", "its RAM"], rows)


def products() -> list[str]:
    measured = [paper.ProductRow(*row) for row in _figures.data()["products"]]
    columns = list(dict.fromkeys((row.core, row.base) for row in measured))
    rows = []
    for method in dict.fromkeys((row.size, row.method) for row in measured):
        cycles = [row.cycles for row in measured if (row.size, row.method) == method]
        rows.append([*method, *cycles, paper.PAPER_PRODUCTS.get(method, "")])
    titles = [f"{core}, {base}" for core, base in columns]
    return table(["size", "method", *titles, "the paper, M4 with DSP"], rows)
