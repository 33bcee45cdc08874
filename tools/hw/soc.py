"""The SoC under Verilator: serves the device protocol, and measures the coprocessor's speed-up."""

import argparse
import ctypes
import random
import sys
from importlib.resources import files
from pathlib import Path

from saber_kem import model
from saber_kem.sets import ROUND_3, ParameterSet
from tools.catalog import COPROCESSORS
from tools.emulator.emulator import BoardError
from tools.emulator.serve import relay
from tools.hw import BUILD, RTL, ToolError, run, sources, verilate
from tools.hw.core import OPERATIONS
from tools.pages import table, with_section

SOC = RTL / "soc"
CLOCKS_PER_BIT = 4  # the least that the UART allows


def _options(config: str) -> list[str]:
    parameters = [f'-GConfig="{config}"', f"-GClocksPerBit={CLOCKS_PER_BIT}", "-GDma=1'b1"]
    return ["--top-module", "saber_soc", *parameters]


def design(config: str, processor: str = "VexRiscv_IMAC.v") -> list[Path]:
    core = Path(str(files("pythondata_cpu_vexriscv") / "verilog" / processor))
    own = sorted(SOC.glob("*.sv"), key=lambda path: (not path.stem.endswith("_pkg"), path))
    return [SOC / "soc.vlt", *sources(config), *own, core]


def simulator(config: str, waves: str = "") -> Path:
    folder, harness = BUILD / config / "soc", [SOC / "simulator.cpp"]
    checked = [*design(config), *verilate.ASSERTIONS]
    return verilate.library(folder, _options(config), checked, harness, waves)


class Soc:
    """Runs only while it is sent a line or asked for one, so every count can be repeated."""

    def __init__(self, config: str, image: Path, waves: str = "") -> None:
        self._simulator = ctypes.CDLL(str(simulator(config, waves)))
        self._simulator.soc_open.restype = ctypes.c_void_p
        self._simulator.soc_send.restype = ctypes.c_bool
        self._simulator.soc_receive.restype = ctypes.c_char_p
        self._seed, memory = random.randrange(1, 2**31), image.read_bytes()
        handle = self._simulator.soc_open(self._seed, CLOCKS_PER_BIT, memory, len(memory))
        if not handle:
            raise BoardError(f"{image} does not fit in the SoC's RAM")
        self._soc = ctypes.c_void_p(handle)

    def __enter__(self) -> "Soc":
        return self

    def __exit__(self, *_: object) -> None:
        self._simulator.soc_close(self._soc)

    def send(self, line: bytes) -> None:
        if not self._simulator.soc_send(self._soc, line + b"\n", len(line) + 1):
            raise BoardError(f"the SoC stopped listening (initial state {self._seed})")

    def receive(self) -> bytes:
        line: bytes | None = self._simulator.soc_receive(self._soc)
        if line is None:
            raise BoardError(f"the SoC fell silent (initial state {self._seed})")
        return line


def cycles(soc: Soc, params: ParameterSet) -> list[int]:
    """Of each operation, whose result is checked against the model."""
    coins = model.xof(b"soc", 128)
    pk, sk = model.keygen(params, coins[:96])
    ss, ct = model.encaps(params, pk, coins[96:])

    def ask(operation: str, inputs: list[bytes], outputs: list[bytes]) -> int:
        soc.send(" ".join([operation, params.name, *map(bytes.hex, inputs)]).encode())
        reply, _, count = soc.receive().decode().partition(" cycles=")
        if reply.split() != ["ok", *map(bytes.hex, outputs)]:
            raise BoardError(f"{params.name} {operation} gave a wrong result: {reply[:60]}")
        return int(count)

    return [
        ask("keygen", [coins[:96]], [pk, sk]),
        ask("encaps", [pk, coins[96:]], [ss, ct]),
        ask("decaps", [sk, ct], [ss]),
    ]


def measure(config: str, image: Path, sets: list[ParameterSet]) -> list[list[int]]:
    with Soc(config, image) as soc:
        soc.receive()
        return [cycles(soc, params) for params in sets]


def report(driver: Path, library: Path, configs: list[str], sets: list[ParameterSet]) -> list[str]:
    software = [[*counts, sum(counts)] for counts in measure(configs[0], library, sets)]
    rows: list[list[object]] = [
        [params.name, "software", *counts] for params, counts in zip(sets, software, strict=True)
    ]
    for config in configs:
        for params, slow, fast in zip(sets, software, measure(config, driver, sets), strict=True):
            pairs = zip(slow, [*fast, sum(fast)], strict=True)
            cells = (f"{new:,} ({old / new:.1f}×)" for old, new in pairs)
            rows.append([params.name, f"`{config}`", *cells])
    by_set = (row for params in sets for row in rows if row[0] == params.name)
    return table(["set", "runs on", *OPERATIONS, "all three"], by_set)


def lint(config: str) -> None:
    run(["verilator", "--lint-only", "-Wall", *_options(config), *design(config)])
    verilate.tidy(SOC / "simulator.cpp", simulator(config))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.hw.soc", description=__doc__)
    parser.add_argument("job", choices=["lint", "serve", "report"])
    parser.add_argument("images", nargs="*", type=Path, help="report: the driver's, the library's")
    parser.add_argument("--configs", nargs="+", choices=COPROCESSORS, required=True)
    parser.add_argument("--set", choices=[params.name for params in ROUND_3])
    parser.add_argument("--page", type=Path, help="a page whose table the report replaces")
    args = parser.parse_args()
    config = args.configs[0]
    try:
        if args.job == "lint":
            lint(config)
        elif args.job == "serve":
            with Soc(config, args.images[0], verilate.waves_wanted()) as soc:
                relay(soc)
        else:
            driver, library = args.images
            sets = [params for params in ROUND_3 if args.set in (None, params.name)]
            lines = report(driver, library, args.configs, sets)
            print(*lines, sep="\n")
            if args.page:
                args.page.write_text(with_section(args.page.read_text(), "speed-up", lines))
    except (BoardError, ToolError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
