"""The library fits into other people's programs and compilers."""

import subprocess

import pytest

from tests.library.harness.targets import CORES, probe
from tools import ROOT
from tools.gen import generate_all

STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wpedantic", "-Werror", f"-I{ROOT}/include"]
CLANG_TARGETS = {
    "rv32": ["--target=riscv32-none-elf", "-march=rv32imac"],
    "armv7em": ["--target=arm-none-eabi", "-mcpu=cortex-m4", "-mfloat-abi=soft"],
    "armv6m": ["--target=arm-none-eabi", "-mcpu=cortex-m0"],
}


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize("target", ["host", *CORES, "rv32i", "rv32e"])
def test_symbols_share_one_prefix_and_need_no_library(target):
    listing = run("nm", "-g", probe(target).with_name("libsaber.a")).stdout
    symbols = [line.split()[-2:] for line in listing.splitlines() if " " in line]
    assert ["T", "saber_keygen"] in symbols
    foreign = {name for _, name in symbols if not name.startswith("saber_")}
    hardening = {"__stack_chk_fail"} if target == "host" else set()  # some systems' default
    assert foreign <= {"_GLOBAL_OFFSET_TABLE_", *hardening}


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize("header", sorted(path.name for path in ROOT.glob("include/saber/*.h")))
def test_headers_compile_as_cpp(compiler, header):
    source = f"#include <saber/{header}>\nint main() {{}}\n"
    result = run(compiler, "-std=c++11", *STRICT, "-fsyntax-only", "-xc++", "-", input=source)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("arch", CLANG_TARGETS)
def test_clang_builds_each_back_end(arch, tmp_path):
    sources = [*ROOT.glob(f"src/arch/{arch}/**/*.[cS]"), ROOT / "src/kem/generated/profiles.c"]
    flags = [*CLANG_TARGETS[arch], *STRICT, f"-I{ROOT}/src", "-ffreestanding"]
    result = run("clang", *flags, "-c", *sources, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert any(path.suffix == ".S" for path in sources)


def test_gcc_builds_at_its_level_for_debugging(tmp_path):
    sources = [path for path in ROOT.glob("src/**/*.c") if "arch" not in path.parts]
    result = run("gcc", "-Og", *STRICT, f"-I{ROOT}/src", "-S", *sources, cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_a_16_bit_int_is_refused():
    flags = ["--target=msp430", "-ffreestanding", "-fsyntax-only", f"-I{ROOT}/include"]
    assert "int must have at least 32 bits" in run("clang", *flags, ROOT / "src/bytes.c").stderr


def test_generated_files_are_current():
    files = generate_all()
    stale = [name for name, text in files.items() if (ROOT / name).read_text() != text]
    assert files and not stale, "run `make generate`"
