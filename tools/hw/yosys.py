"""Reads the RTL into Yosys, which runs as WebAssembly and so sees only relative paths."""

import re
import sys
from pathlib import Path

from tools import ROOT
from tools.hw import BUILD, TOP, cached, run, sources

TOOLS = Path(sys.executable).parent
SLANG = "read_slang -j 1 --keep-hierarchy --unroll-limit 100000"
PINS = ROOT / "deps/synthesis.txt"


def local(path: Path) -> str:
    return str(path.relative_to(ROOT))


def tool(name: str) -> Path:
    """A YoWASP tool compiles itself at its first start. Two that do so at once overwrite the code
    that the other is running, so the first start is made alone."""
    program, version = TOOLS / f"yowasp-{name}", BUILD / f"{name}.version"
    pins = [PINS, PINS.with_stem("route")]
    cached(version, pins, lambda: version.write_text(run([program, "--version"])))
    return program


def script(log: Path, *commands: str) -> str:
    """Runs the commands, and gives their log."""
    log.parent.mkdir(parents=True, exist_ok=True)
    run([tool("yosys"), "-q", "-l", local(log), "-p", "; ".join(commands)])
    return log.read_text()


def read(config: str, files: list[Path], *options: str, top: str = TOP) -> str:
    return " ".join([SLANG, f'--top {top} -GConfig="{config}"', *options, *map(local, files)])


def _shape(body: str) -> str:
    """A module's text, but for the numbers in its generated names."""
    numbers: dict[str, int] = {}
    return re.sub(
        r"(?<!cell )\$\S*\d\S*", lambda name: f"${numbers.setdefault(name[0], len(numbers))}", body
    )


def merge_twins(design: str) -> str:
    """Slang makes a module of each instance. To merge the equal ones changes no count, and spares
    synthesis from mapping one small cell hundreds of times."""
    module = re.compile(r"^(?:attribute .*\n)*module (\S+)\n((?:  .*\n|\n)*)end\n", re.M)
    while True:
        first: dict[tuple[str, str], str] = {}
        kept = {
            found[1]: first.setdefault((found[1].split("$")[0], _shape(found[2])), found[1])
            for found in module.finditer(design)
        }
        if len(first) == len(kept):
            return design
        design = _replace_modules(module, design, kept)


def _replace_modules(module: re.Pattern[str], design: str, kept: dict[str, str]) -> str:
    design = module.sub(lambda found: found[0] if kept[found[1]] == found[1] else "", design)
    return re.sub(r"(?<=  cell )\S+", lambda kind: kept.get(kind[0], kind[0]), design)


def elaborated(config: str, *defines: str) -> Path:
    """The configuration as RTLIL, with its hierarchy."""
    target = BUILD / config / "".join(["design", *defines, ".il"])

    def make() -> None:
        write = f"write_rtlil -readable {local(target)}"
        script(target.with_suffix(".log"), read(config, sources(config), *defines), write)
        target.write_text(merge_twins(target.read_text()))

    return cached(target, [Path(__file__), PINS, *sources(config)], make)


def verilog(config: str) -> Path:
    """The configuration as one file of Verilog-2005, which keeps the hints for synthesis."""
    design, target = elaborated(config), BUILD / config / f"{TOP}.v"

    def make() -> None:
        noise = "-unset src -unset hdlname -unset unused_bits"
        # A RAM whose bytes are written by ports of their own would become a RAM for each byte.
        commands = [f"read_rtlil {local(design)}", "proc", "opt -fast -purge -nosdff"]
        commands += ["memory_share", "opt -full -purge -nosdff"]
        commands += [f"setattr {noise}", f"setattr -mod {noise}", f"write_verilog {local(target)}"]
        script(target.with_name("verilog.log"), *commands)
        # Short names in place of the modules' paths.
        numbers: dict[str, int] = {}
        text = re.sub(
            r"\\(saber_\w+)\$\S+",
            lambda name: f"{name[1]}_{numbers.setdefault(name[0], len(numbers))}",
            target.read_text(),
        )
        # Other tools know a RAM's style only as a string.
        text = re.sub(
            r"(?<=ram_style = )\d+'h(\w+)",
            lambda bits: f'"{bytes.fromhex(bits[1]).decode()}"',
            text,
        )
        target.write_text(f"// The Saber coprocessor as {config}. From `make verilog`.\n{text}")

    return cached(target, [Path(__file__), design], make)
