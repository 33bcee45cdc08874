"""The SoC with its firmware on the ULX3S: the bitstream, and a simulator of the same top level."""

import argparse
import shutil
import struct
import sys
from pathlib import Path

from tools.catalog import COPROCESSORS
from tools.hw import BUILD, RTL, ToolError, cached, record, route, run, soc, verilate, yosys

FPGA = RTL / "fpga"
TOP = "saber_ulx3s"
PINOUT = FPGA / "ulx3s.lpf"
HARNESS = FPGA / "ulx3s.cpp"
# The simulated SoC's, less A and C: decoding compressed instructions holds that one to 48 MHz.
PROCESSOR = "VexRiscv_Full.v"
# The processor's stall logic is the critical path. At Yosys's 300 ps a wire, it is mapped too deep.
MAPPER = "abc9 -W 1200"
NEXTPNR = "--85k --speed 6 --package CABGA381 --placer static --timing-allow-fail"


def design(config: str) -> list[Path]:
    return [*soc.design(config, PROCESSOR), *sorted(FPGA.glob("*.sv"))]


def _folder(config: str) -> Path:
    return BUILD / config / "ulx3s"


def _words(config: str, firmware: Path) -> Path:
    """The firmware as $readmemh reads it."""
    target = _folder(config) / "firmware.hex"

    def make() -> None:
        words = struct.iter_unpack("<I", firmware.read_bytes())
        target.write_text("".join(f"{word:08x}\n" for (word,) in words))

    return cached(target, [firmware], make)


def _options(config: str, firmware: Path) -> list[str]:
    parameters = [f'-GConfig="{config}"', f'-GImage="{_words(config, firmware)}"']
    return ["--top-module", TOP, route.DEFINE, *parameters]


def simulator(config: str, firmware: Path) -> Path:
    return verilate.library(_folder(config), _options(config, firmware), design(config), [HARNESS])


def lint(config: str, firmware: Path) -> None:
    run(["verilator", "--lint-only", "-Wall", *_options(config, firmware), *design(config)])


def _elaborated(config: str, firmware: Path) -> Path:
    target, words = _folder(config) / "design.il", _words(config, firmware)
    own = [path for path in design(config) if path.suffix == ".sv"]
    [core] = (path for path in design(config) if path.suffix == ".v")
    options = [route.DEFINE, "--blackboxed-module EHXPLLL", f'-GImage="{yosys.local(words)}"']
    commands = [
        f"read_verilog {yosys.local(target.with_name(core.name))}",
        yosys.read(config, own, *options, top=TOP),
        "delete =EHXPLLL",  # the ECP5's library has the real one
        f"write_rtlil -readable {yosys.local(target)}",
    ]

    def make() -> None:
        shutil.copy(core, target.parent)
        yosys.script(target.with_suffix(".log"), *commands)
        target.write_text(yosys.merge_twins(target.read_text()))

    return cached(target, [yosys.PINS, words, core, *own, *commands], make)


def verdict(config: str, log: str) -> str:
    """From nextpnr's log. Raises ToolError unless the design fits and meets its clock."""
    if lacking := route.overflows(log):
        raise ToolError(f"{config} does not fit the ULX3S: it needs {', and '.join(lacking)}")
    reached, clock = route.clock(log)
    if reached < clock:
        raise ToolError(f"{config} misses its clock of {clock:g} MHz: it reaches {reached:g} MHz")
    return f"{config} meets its clock of {clock:g} MHz: it reaches {reached:g} MHz"


def bitstream(config: str, firmware: Path) -> Path:
    if record.recorded()[config].get("mhz", 0) is None:
        raise ToolError(
            f"{config} does not fit the ULX3S: `make hw-report` found it too large for an ECP5-85k"
        )
    folder = _folder(config)
    target, routed = folder / f"saber-{config}.bit", yosys.local(folder / "routed.config")
    target.unlink(missing_ok=True)  # so that none outlives a failure
    options = f"{NEXTPNR} --lpf {yosys.local(PINOUT)}"
    elaborated, log = _elaborated(config, firmware), folder / "route.log"
    said = route.place_and_route(elaborated, TOP, log, options, routed, [PINOUT], mapper=MAPPER)
    print(verdict(config, said))
    run([yosys.tool("ecppack"), "--compress", routed, yosys.local(target)])
    return target


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.hw.ulx3s", description=__doc__)
    parser.add_argument("job", choices=["bitstream", "lint"])
    parser.add_argument("config", choices=COPROCESSORS)
    parser.add_argument("firmware", type=Path)
    args = parser.parse_args()
    try:
        if args.job == "lint":
            lint(args.config, args.firmware)
        else:
            print(yosys.local(bitstream(args.config, args.firmware)))
    except ToolError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
