"""Builds simulators with Verilator, as shared libraries."""

import shutil
from functools import cache
from pathlib import Path

from tools.hw import BUILD, RTL, TOP, cached, run, sources

SIM = RTL / "sim"
BUS_MASTER = [SIM / "coprocessor.cpp", SIM / "coprocessor.h"]

# Hidden symbols let one process load several configurations.
CXX = ["g++", "-std=c++17", "-fPIC", "-fvisibility=hidden", "-fno-gnu-unique", "-w"]
RUNTIME = ("verilated", "verilated_dpi", "verilated_save", "verilated_threads")


@cache
def includes() -> list[str]:
    root = run(["verilator", "--getenv", "VERILATOR_ROOT"]).strip()
    return [f"-isystem{root}/include", f"-isystem{root}/include/vltstd"]


def _compile(target: Path, hot: list[str], cold: list[str]) -> Path:
    """As one unit, since Verilator's headers take longer than most of its files. Only the hot
    files are optimised: a higher level costs more than any test wins back."""
    unit = target.with_suffix(".unit.cc")
    lines = [f'#include "{name}"' for name in hot + cold]
    lines.insert(len(hot), '#pragma GCC optimize("O0")')
    unit.write_text("\n".join(lines))
    level = "-O1" if hot else "-O0"
    run([*CXX, *includes(), level, f"-I{target.parent}", "-c", unit, "-o", target])
    return target


def _runtime() -> Path:
    target = BUILD / "runtime.o"
    files = [f"{name}.cpp" for name in RUNTIME]
    inputs: list[Path | str] = [Path(__file__), run(["verilator", "--version"])]
    return cached(target, inputs, lambda: _compile(target, [], files))


def library(folder: Path, options: list[str], design: list[Path], harness: list[Path]) -> Path:
    """A design, as the class Vtop, and the C++ that drives it. Its state starts at random."""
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
        objects = [_compile(model / "model.o", fast, slow), _runtime()]
        run([*CXX, "-shared", "-pthread", *objects, "-o", target])

    return cached(target, [Path(__file__), SIM / "model.h", *options, *design, *harness], make)


def _choose(top: str, config: str) -> list[str]:
    return ["--top-module", top, f'-GConfig="{config}"']


def multiplier(config: str) -> Path:
    options, design = _choose("saber_multiplier", config), sources(config)
    return library(BUILD / config / "multiplier", options, design, [SIM / "multiplier.cpp"])


def coprocessor(config: str) -> Path:
    design = [SIM / "probes.vlt", *sources(config)]
    return library(BUILD / config / "coprocessor", _choose(TOP, config), design, BUS_MASTER)


def lint(config: str) -> None:
    run(["verilator", "--lint-only", "-Wall", *_choose(TOP, config), *sources(config)])


def tidy(harness: Path, simulator: Path) -> None:
    """A harness can only be read beside the headers that its build has made."""
    headers = [f"-isystem{simulator.parent}/model", *includes()]
    run(["clang-tidy", "--quiet", harness, "--", "-std=c++17", *headers])


def tidy_harnesses(config: str) -> None:
    tidy(SIM / "coprocessor.cpp", coprocessor(config))
    tidy(SIM / "multiplier.cpp", multiplier(config))
