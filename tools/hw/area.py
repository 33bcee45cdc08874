"""Area on Xilinx UltraScale+, as Yosys counts it."""

import json
import re
from collections import defaultdict
from pathlib import Path

from tools.hw import BUILD, TOP, ToolError, cached, yosys

SYNTHESIS = f"synth_xilinx -family xcup -noiopad -noclkbuf -nowidelut -flatten -top {TOP}"
RESOURCES = ("lut", "ff", "dsp", "bram")

# What a cell takes. A cell that is not here, such as a latch, fails the count.
COSTS = {
    r"LUT\d|INV|SRLC?(16|32)E|RAM(32|64)X1S": ("lut", 1),
    r"RAM(32|64)X1D|RAM128X1S": ("lut", 2),
    r"RAM(32|64)M|RAM128X1D|RAM256X1S": ("lut", 4),
    r"RAM32M16|RAM64M8|RAM256X1D|RAM512X1S|RAM32X16DR8|RAM64X8SW": ("lut", 8),
    r"FD[RSCP]E": ("ff", 1),
    r"DSP48E2": ("dsp", 1),
    r"RAMB18E2": ("bram", 0.5),
    r"RAMB36E2": ("bram", 1),
    r"CARRY[48]|MUXF[789]|\$scopeinfo": ("lut", 0),
}

# The modules that synthesis keeps whole, by the blocks that they stand for.
BLOCKS = {
    "saber_sponge": "Keccak core",
    "saber_serial_sponge": "Keccak core",
    "saber_sampler": "sampler",
    "saber_multiplier": "multiplier",
    "saber_smop_input": "I/O coordinator",
    "saber_smop_output": "I/O coordinator",
    TOP: "other blocks",
}

Area = dict[str, float]


def cost(cell: str) -> tuple[str, float]:
    for pattern, taken in COSTS.items():
        if re.fullmatch(pattern, cell):
            return taken
    raise ToolError(f"synthesis made a {cell}, which the design must not need")


def tally(modules: dict[str, dict[str, int]]) -> dict[str, Area]:
    """From the cells of each module."""
    blocks: dict[str, Area] = defaultdict(lambda: dict.fromkeys(RESOURCES, 0))

    def visit(module: str, copies: int, block: str) -> None:
        block = BLOCKS.get(module.split("$")[0], block)
        for cell, count in modules[module].items():
            if cell in modules:
                visit(cell, copies * count, block)
            else:
                resource, each = cost(cell)
                blocks[block][resource] += copies * count * each

    visit(TOP, 1, "")
    return {name: blocks[name] for name in BLOCKS.values() if name in blocks}


def cells(design: Path, target: Path, synthesis: str = SYNTHESIS) -> dict[str, dict[str, int]]:
    """The cells of each module, from a file of RTLIL or Verilog."""
    reader = "read_verilog" if design.suffix == ".v" else "read_rtlil"
    commands = [
        f"{reader} {yosys.local(design)}",
        synthesis,
        f"tee -q -o {yosys.local(target)} stat -json",
    ]
    cached(target, [design, *commands], lambda: yosys.script(target.with_suffix(".log"), *commands))
    return {
        name.lstrip("\\"): {k.lstrip("\\"): n for k, n in module["num_cells_by_type"].items()}
        for name, module in json.loads(target.read_text())["modules"].items()
    }


def by_block(config: str) -> dict[str, Area]:
    return tally(cells(yosys.elaborated(config), BUILD / config / "area.json"))


def total(blocks: dict[str, Area]) -> Area:
    sums = {name: sum(area[name] for area in blocks.values()) for name in RESOURCES}
    return {name: int(value) if value % 1 == 0 else value for name, value in sums.items()}


def describe(config: str) -> str:
    """A table by block, and the total as the last line."""
    blocks = by_block(config)
    lines = [f"{config:16}" + "".join(f"{name.upper():>8}" for name in RESOURCES)]
    for block, area in blocks.items():
        lines.append(f"{block:16}" + "".join(f"{area[name]:8g}" for name in RESOURCES))
    return "\n".join([*lines, json.dumps(total(blocks))])
