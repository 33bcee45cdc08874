"""The AArch64 kernels: their counts, what they leave behind, and the builds that they must suit."""

import re
import subprocess
from dataclasses import replace

import pytest
import unicorn

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.residue import SETS, Watched, assert_no_residue
from tests.library.harness.targets import LEVELS, MAIN_PROFILES, probe
from tests.library.harness.tracer import Tracer, traces
from tests.sampling import sampled
from tools import ROOT
from tools.meter import machine
from tools.meter.images import measure
from tools.meter.machine import Machine
from tools.package.amalgamation import amalgamate

# Instructions of keygen, encaps and decaps in neon-ntt's Saber, the best public code.
PEER = {
    "lightsaber": [115_000, 157_000, 147_000],
    "saber": [197_000, 252_000, 237_000],
    "firesaber": [301_000, 367_000, 350_000],
}
GCC, CLANG = "aarch64-linux-gnu-gcc", "clang --target=aarch64-linux-gnu -fuse-ld=lld"
FLAGS = f"-ffreestanding -Wall -Wextra -Wconversion -Werror -I{ROOT}/include -I{ROOT}/src".split()
KERNELS_IN_C = [*ROOT.glob("src/arch/aarch64/*.c")]
PERMUTATION = ROOT / "src/arch/aarch64/generated/keccak.S"

# Each command, and whether it selects the kernels.
BUILDS = {
    "clang": (f"{CLANG} -O2 -mbranch-protection=standard -Wl,-z,force-bti,--fatal-warnings", True),
    "clang-O0": (f"{CLANG} -O0", True),
    "clang-Oz": (f"{CLANG} -Oz", True),
    "gcc-O0": (f"{GCC} -O0", True),
    "gcc-Os": (f"{GCC} -Os -mstrict-align", True),
    "gcc-lto": (f"{GCC} -O3 -flto -Wl,--export-dynamic,--gc-keep-exported", True),
    "slow-shifts": (f"{GCC} -O2 -DSABER_SLOW_SHIFTS", True),
    "no-asm": (f"{GCC} -O1 -DSABER_NO_ASM", False),
    "general-regs": (f"{GCC} -O1 -mgeneral-regs-only", False),
    "big-endian": (f"{CLANG} -O1 -mbig-endian", False),
}


@pytest.mark.parametrize("level", LEVELS)
def test_fewer_instructions_than_the_best_public_saber(level):
    ours = measure("aarch64", "fast", level).cycles
    assert all(a <= 0.85 * b for a, b in zip(ours, PEER[level], strict=True)), ours


@pytest.mark.parametrize("profile", MAIN_PROFILES)
def test_no_residue(profile):
    core = Machine(probe("aarch64"), "aarch64")
    for set_name in SETS if profile == "fast" else SETS[:1]:
        assert_no_residue(Watched(core, profile, set_name))


def test_planted_residue_is_found():
    core = Machine(probe("aarch64"), "aarch64")
    with pytest.raises(AssertionError, match="not wiped"):
        assert_no_residue(Watched(core, core.call("fault_residue"), "saber"))


def link(command, sources, program):
    """The papers' multipliers may be left out, as `fast` never calls them."""
    bare = ["-static", "-nostdlib", "-Wl,--entry=saber_keygen,--unresolved-symbols=ignore-all"]
    subprocess.run([*command.split(), *FLAGS, *bare, *sources, "-o", program], check=True)
    return program


@pytest.mark.parametrize("build", sampled([*BUILDS], "clang", "general-regs", "big-endian"))
def test_other_builds_are_right_constant_time_and_clean(build, tmp_path, monkeypatch):
    command, has_kernels = BUILDS[build]
    folders = ["src", "src/kem/**", "src/sym", "src/mul", "src/mul/generated"]
    sources = [path for folder in folders for path in ROOT.glob(f"{folder}/*.c")]
    if build == "big-endian":
        mode = unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_BIG_ENDIAN
        big = replace(machine.CORES["aarch64"], emulator=mode)
        monkeypatch.setitem(machine.CORES, "aarch64", big)
        monkeypatch.setattr(Machine, "byte_order", ">")
    core = Tracer(
        link(command, [*sources, *KERNELS_IN_C, PERMUTATION], tmp_path / "library"), "aarch64"
    )
    assert ("saber_aarch64_permute" in core.symbols) == has_kernels
    for level in LEVELS:
        Library(core, "fast", level).assert_exchange(exchange(level))
    saber = Library(core, "fast", "lightsaber")
    assert list(traces(saber, 0)) == list(traces(saber, 1))
    assert_no_residue(Watched(core, "fast", "lightsaber"))


@pytest.mark.long
def test_amalgamation(tmp_path):
    for name, text in amalgamate("aarch64").items():
        (tmp_path / name).write_text(text)
    core = Machine(link(f"{GCC} -O2", tmp_path.glob("*.[cS]"), tmp_path / "library"), "aarch64")
    assert {"saber_neon_ntt", "saber_aarch64_permute"} <= core.symbols.keys()
    Library(core, "fast", "saber").assert_exchange(exchange("saber"))


def test_the_kernels_build_for_macos(tmp_path):
    apple = ["clang", "--target=arm64-apple-macos11", "-fno-stack-protector", *FLAGS]
    subprocess.run([*apple, "-O1", "-c", *KERNELS_IN_C], cwd=tmp_path, check=True)
    library = ["-fuse-ld=lld", "-mlinker-version=700", "-nostdlib", "-dynamiclib", "keccak.o"]
    subprocess.run([*apple, *library, PERMUTATION, ROOT / "src/stack.c"], cwd=tmp_path, check=True)
    assert b"_saber_aarch64_permute\0" in (tmp_path / "a.out").read_bytes()


def test_the_assembly_leaves_the_platform_register_alone():
    named = {int(number) for number in re.findall(r"\b[xw](\d+)\b", PERMUTATION.read_text())}
    assert named == set(range(31)) - {18}
