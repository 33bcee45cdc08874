"""The frequency after placing and routing on a Lattice ECP5-85k of speed grade 6."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from tools import ROOT
from tools.hw import BUILD, TOP, ToolError, cached, run, yosys

PINS = ROOT / "deps/route.txt"
DEFINE = "-DSABER_DSP_18X18"
FAMILY = "ecp5"
# The goal only steers the tool: the figure is what it reaches, with its one default seed. The
# default placer crowds the Keccak core, which then takes several times as long to route.
NEXTPNR = "--85k --speed 6 --placer static --timing-allow-fail --package CABGA756 --freq 100"
# The static placer needs under 600 steps. Once it has stacked two RAMs it never ends, on any seed.
STUCK = "iter=800 "
# So these configurations have their RAMs put in a row, in the middle of the part.
RAM_SITES = {"schoolbook": [f"X{49 + i // 4 * 9 + i % 4 * 2}/Y46/EBR{i % 4}" for i in range(6)]}


def stop_if_stuck(line: str) -> None:
    if STUCK in line:
        raise ToolError("nextpnr's placer is stuck: see RAM_SITES in tools/hw/route.py")


def pin_rams(netlist: Path, sites: Sequence[str]) -> None:
    design = json.loads(netlist.read_text())
    cells = (cell for module in design["modules"].values() for cell in module["cells"].values())
    for ram, site in zip((cell for cell in cells if cell["type"] == "DP16KD"), sites, strict=True):
        ram["attributes"]["BEL"] = site
    netlist.write_text(json.dumps(design))


def place_and_route(
    design: Path,
    top: str,
    log: Path,
    options: str,
    routed: str = "",
    inputs: Sequence[Path] = (),
    family: str = FAMILY,
    setup: Sequence[str] = (),
    mapper: str = "",
    ram_sites: Sequence[str] = (),
) -> str:
    """The log of nextpnr, which ends after packing if the design is too large. `routed` names a
    file for the result, `inputs` are other files that it depends on, `setup` precedes
    synthesis, and `mapper` takes the place of its mapping to LUTs."""
    mapped = log.with_name(f"{family}.json")
    netlist = yosys.local(mapped)
    synthesis = f"synth_{family} -top {top} -json {netlist}"
    steps = [f"{synthesis} -run :map_luts", mapper, f"{synthesis} -run map_cells:"]
    commands = [f"read_rtlil {yosys.local(design)}", *setup, *(steps if mapper else [synthesis])]

    def synthesise() -> None:
        yosys.script(log.with_name(f"{family}.log"), *commands)
        if ram_sites:
            pin_rams(mapped, ram_sites)

    def make() -> None:
        cached(mapped, [design, *commands, *inputs, *ram_sites], synthesise)
        nextpnr = [yosys.tool(f"nextpnr-{family}"), *options.split()]
        nextpnr += ["--json", netlist, "--log", yosys.local(log)]
        run([*nextpnr, "--pack-only"])  # the placer would try for ever on a design too large
        if not overflows(log.read_text()):
            run([*nextpnr, "--textcfg", routed] if routed else nextpnr, watch=stop_if_stuck)

    return cached(log, [design, PINS, options, *commands, *inputs, *ram_sites], make).read_text()


def usage(log: str) -> list[tuple[str, int, int]]:
    """Each kind of cell, how many are used, and how many there are."""
    found = re.findall(r"(\w+): +(\d+)/ *(\d+) +\d+%", log)
    return [(cell, int(used), int(there)) for cell, used, there in found]


def overflows(log: str) -> list[str]:
    return [f"{used} {cell} of {there}" for cell, used, there in usage(log) if used > there]


def clock(log: str) -> tuple[float, float]:
    """The MHz that the routed design reaches, and those that it was asked for."""
    reached, asked = re.findall(r"Max frequency .*: ([\d.]+) MHz \(\w+ at ([\d.]+) MHz", log)[-1]
    return float(reached), float(asked)


def megahertz(config: str) -> float | None:
    """None if the configuration does not fit."""
    design, sites = yosys.elaborated(config, DEFINE), RAM_SITES.get(config, ())
    log = place_and_route(design, TOP, BUILD / config / "route.log", NEXTPNR, ram_sites=sites)
    return None if overflows(log) else clock(log)[0]


def describe(config: str) -> str:
    reached = megahertz(config)
    return f"{config}: {reached} MHz" if reached else f"{config}: does not fit"
