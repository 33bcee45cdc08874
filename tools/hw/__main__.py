"""The jobs behind the make targets of mk/hardware.mk."""

import argparse
import sys
from collections.abc import Callable

from tools import ROOT
from tools.catalog import COPROCESSORS
from tools.hw import ToolError, area, proof, route, sources, up5k, verilate, yosys

JOBS: dict[str, Callable[[str], object]] = {
    "files": lambda config: "\n".join(str(path.relative_to(ROOT)) for path in sources(config)),
    "lint": verilate.lint,
    "tidy": verilate.tidy_harnesses,
    "area": area.describe,
    "route": route.describe,
    "up5k": up5k.describe,
    "prove": proof.describe,
    "verilog": lambda config: yosys.local(yosys.verilog(config)),
    "simulator": lambda config: verilate.coprocessor(config, verilate.waves_wanted()),
}

parser = argparse.ArgumentParser(prog="python -m tools.hw", description=__doc__)
parser.add_argument("job", choices=JOBS)
parser.add_argument("configs", nargs="+", choices=COPROCESSORS)
args = parser.parse_args()
try:
    for config in args.configs:
        if answer := JOBS[args.job](config):
            print(answer)
except ToolError as error:
    sys.exit(str(error))
