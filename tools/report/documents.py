"""Every page and picture that shows recorded figures, as it should read."""

from pathlib import Path

from tools import ROOT
from tools.catalog import MAIN_CORES
from tools.pages import with_sections
from tools.report import masked, ml_kem, papers, plot, streamed, tables, without_m


def render() -> dict[Path, str]:
    sections = {
        "README.md": {"headline": tables.headline(), "ml-kem": ml_kem.comparison()},
        "docs/figures.md": {
            **{f"levels {core}": tables.levels(core) for core in MAIN_CORES},
            **{f"profiles {core}": tables.all_profiles(core) for core in MAIN_CORES},
            "workspaces": tables.workspaces(),
            "stacks": tables.stacks(),
            "masked": masked.figures(),
            "masked peer": masked.comparison(),
            "peers": tables.peers(),
            "ml-kem": ml_kem.comparison(),
            "ml-kem strict": ml_kem.under_the_strict_model(),
            "ml-kem peers": ml_kem.peers(),
        },
        "docs/streaming.md": {
            **{kind: streamed.figures(kind) for kind in streamed.CALLER_BYTES},
            "yields": streamed.yields(),
        },
        "docs/kernels/slow-multipliers.md": {"without-m": without_m.figures()},
        "docs/security.md": {"bounds": tables.bounds()},
        "docs/papers.md": {
            "generation": papers.generation_costs(),
            "depths": papers.depths(),
            "strategies rv32": papers.strategies("rv32", "vexriscv"),
            "strategies m4": papers.strategies("m4", "m4"),
            "matrix order": papers.matrix_order(),
            "products": papers.products(),
        },
    }
    files = {ROOT / f"docs/images/{core}.svg": plot.svg(core) for core in MAIN_CORES}
    for page, parts in sections.items():
        files[ROOT / page] = with_sections(ROOT / page, parts)
    return files
