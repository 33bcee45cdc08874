"""Builds simulators with Verilator, as shared libraries."""

import os
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tools.hw import BUILD, RTL, TOP, ToolError, cached, run, sources

SIM = RTL / "sim"
BUS_MASTER = [SIM / "coprocessor.cpp", SIM / "coprocessor.h"]
ASSERTIONS = sorted(SIM.glob("*_rules.sv"))

# Hidden symbols let one process load several configurations.
CXX = ["g++", "-std=c++17", "-fPIC", "-fvisibility=hidden", "-fno-gnu-unique", "-w"]
RUNTIME = ("verilated", "verilated_dpi", "verilated_save", "verilated_threads")
TRACE = {"vcd": "--trace", "fst": "--trace-fst"}


@cache
def includes() -> list[str]:
    root = run(["verilator", "--getenv", "VERILATOR_ROOT"]).strip()
    return [f"-isystem{root}/include", f"-isystem{root}/include/vltstd"]


def _compile(target: Path, hot: list[str], cold: list[str], *flags: str) -> Path:
    """As one unit, since Verilator's headers take longer than most of its files. Only the hot
    files are optimised: a higher level costs more than any test wins back."""
    unit = target.with_suffix(".unit.cc")
    lines = [f'#include "{name}"' for name in hot + cold]
    lines.insert(len(hot), '#pragma GCC optimize("O0")')
    unit.write_text("\n".join(lines))
    level = "-O1" if hot else "-O0"
    run([*CXX, *includes(), *flags, level, f"-I{target.parent}", "-c", unit, "-o", target])
    return target


def _runtime(name: str, parts: Sequence[str]) -> Path:
    target = BUILD / f"{name}.o"
    files = [f"{part}.cpp" for part in parts]
    inputs: list[Path | str] = [Path(__file__), run(["verilator", "--version"])]
    return cached(target, inputs, lambda: _compile(target, [], files))


def waves_wanted() -> str:
    """The format of the file that WAVES names, if it names one. The simulator writes that file."""
    if not (name := os.environ.get("WAVES")):
        return ""
    if (kind := Path(name).suffix[1:].lower()) not in TRACE:
        raise ToolError(f"WAVES={name} must end in .vcd or .fst")
    try:
        Path(name).touch()
    except OSError as error:
        raise ToolError(f"WAVES={name} cannot be written: {error.strerror}") from None
    return kind


def library(
    folder: Path, options: list[str], design: list[Path], harness: list[Path], waves: str = ""
) -> Path:
    """A design, as the class Vtop, and the C++ that drives it. Its state starts at random."""
    if waves:
        folder = folder.with_name(f"{folder.name}-{waves}")
        options = [*options, TRACE[waves], "--trace-structs", "--timescale", "1ns/1ns"]
    target, model = folder / "simulator.so", folder / "model"

    def make() -> None:
        shutil.rmtree(model, ignore_errors=True)
        flags = ["--cc", "--prefix", "Vtop", "--Mdir", model, "--savable", "--assert", "-O3"]
        flags += ["--x-initial", "unique", "--output-split-cfuncs", "500"]  # g++ is slow on more
        run(["verilator", *flags, *options, *design])
        files = sorted(path.name for path in model.glob("*.cpp"))
        slow = [name for name in files if name.endswith(("__Slow.cpp", "__Syms.cpp"))]
        fast = [name for name in files if name not in slow]
        fast += [str(path) for path in harness if path.suffix != ".h"]
        defines = [f"-DSABER_WAVES_{waves.upper()}"] if waves else []
        objects: list[Path | str] = [_compile(model / "model.o", fast, slow, *defines)]
        objects.append(_runtime("runtime", RUNTIME))
        if waves:
            objects += [_runtime(waves, [f"verilated_{waves}_c"]), "-lz"]
        run([*CXX, "-shared", "-pthread", *objects, "-o", target])

    return cached(target, [Path(__file__), SIM / "model.h", *options, *design, *harness], make)


def _choose(top: str, config: str) -> list[str]:
    return ["--top-module", top, f'-GConfig="{config}"']


def multiplier(config: str, *defines: str) -> Path:
    options = [*_choose("saber_multiplier", config), *defines]
    design = [*sources(config), *ASSERTIONS]
    return library(
        BUILD / config / "".join(["multiplier", *defines]),
        options,
        design,
        [SIM / "multiplier.cpp"],
    )


def coprocessor(config: str, waves: str = "") -> Path:
    design = [SIM / "probes.vlt", *sources(config), *ASSERTIONS]
    return library(BUILD / config / "coprocessor", _choose(TOP, config), design, BUS_MASTER, waves)


def lint(config: str) -> None:
    run(["verilator", "--lint-only", "-Wall", *_choose(TOP, config), *sources(config), *ASSERTIONS])


def tidy(harness: Path, simulator: Path) -> None:
    """A harness can only be read beside the headers that its build has made."""
    headers = [f"-isystem{simulator.parent}/model", *includes()]
    run(["clang-tidy", "--quiet", harness, "--", "-std=c++17", *headers])


def tidy_harnesses(config: str) -> None:
    tidy(SIM / "coprocessor.cpp", coprocessor(config))
    tidy(SIM / "multiplier.cpp", multiplier(config))
