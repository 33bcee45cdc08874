"""Tools for the coprocessor: its assembler, generated files, synthesis and report."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
RTL = ROOT / "rtl"
BUILD = ROOT / "build/hw"


def configurations() -> list[str]:
    return re.findall(r'^ *"(\w+)": *return', (RTL / "saber_config_pkg.sv").read_text(), re.M)


def sources() -> list[Path]:
    """The core's files, packages first."""
    found = [*sorted(RTL.glob("core/*.sv")), *sorted(RTL.glob("*.sv"))]
    found += sorted(RTL.glob("mul/*/*.sv"))
    return sorted(found, key=lambda path: not path.stem.endswith("_pkg"))
