"""A C program that was written against a release builds and runs, on every core."""

import platform
import re
import struct
import subprocess
from itertools import product

import pytest

from tests.code_blocks import shell
from tests.promises.released import FOLDER, RELEASED
from tools import ROOT
from tools.meter.images import make

# Each toolchain, and the emulator that runs its programs.
LINUX = {"host": [], "aarch64": ["qemu-aarch64"], "armhf": ["qemu-arm"], "powerpc": ["qemu-ppc"]}
BARE_METAL = {
    **{core: ["qemu-arm"] for core in ("m0", "m3", "m4", "m4f", "m23", "m33")},
    **{"rv32": ["qemu-riscv32"], "rv32e": ["qemu-riscv32"], "rv64": ["qemu-riscv64"]},
}

SETS = {name.replace("-", "_"): sizes for name, sizes in RELEASED["sets"].items()}
KINDS = ["work", "batch_work", "expanded_pk", "expanded_sk"]
TABLE = [row.split() for row in (FOLDER / "sizes.txt").read_text().splitlines() if row[0] != "#"]

# Of a saber_set and a saber_profile.
OBJECT_BYTES = {"host": (16, 64), "aarch64": (16, 48), "armhf": (12, 24), "powerpc": (12, 24)}


def released_as(toolchain):
    return "aarch64" if toolchain == "host" and platform.machine() != "x86_64" else toolchain


def profiles(toolchain):
    return RELEASED["profiles"].replace("-", "_").split() + ["avx2"] * (toolchain == "host")


def limits(*names):
    row = next(row for row in TABLE if all(map(re.fullmatch, row[:3], names)))
    return dict(zip([*SETS, "any"], map(int, row[3:]), strict=True))


def allowed_sizes(toolchain):
    """C expressions, each with the values that keep the promise."""
    allowed = {}
    for index, kind in enumerate(["pk", "sk", "ct"]):
        sizes = {name: each[index] for name, each in SETS.items()}
        for name, size in (sizes | {"any": max(sizes.values())}).items():
            allowed[f"SABER_{kind.upper()}_BYTES({name})"] = [size]
        for name, size in sizes.items():
            allowed[f"saber_{kind}_bytes(&saber_set_{name})"] = [size]
    for profile, kind in product(profiles(toolchain), KINDS):
        for name, limit in limits(toolchain, profile, kind).items():
            allowed[f"SABER_{kind.upper()}_BYTES({profile}, {name})"] = range(1, limit + 1)
            if name != "any":
                call = f"saber_{kind}_bytes(&saber_set_{name}, &saber_profile_{profile})"
                allowed[call] = range(1, limit + 1)
    return allowed


def evaluate(toolchain, expressions, folder):
    """In a program that also holds library.c, whole."""
    lines = [f"words[{index}] = (uint32_t){text};" for index, text in enumerate(expressions)]
    (folder / "measure.c").write_text(
        "#include <saber/bulk.h>\n#include <saber/profiles.h>\n"
        f"size_t measure(uint32_t *words) {{ {' '.join(lines)} return {len(lines)}; }}"
    )
    make(f"library-{toolchain}")
    program, sources = folder / "program", ["measure.c", FOLDER / "library.c", FOLDER / "report.c"]
    flags = [
        "-O0",
        "-Wl,--no-gc-sections",
        *["-Wl,-e,start,--no-relax"] * (toolchain in BARE_METAL),
    ]
    compiler = ROOT / "build" / toolchain / "cc"
    subprocess.run([compiler, *flags, *sources, "-o", program], cwd=folder, check=True)
    output = subprocess.check_output([*(LINUX | BARE_METAL)[toolchain], program])
    return struct.unpack(f"{'>' if toolchain == 'powerpc' else '<'}{len(lines)}I", output)


@pytest.mark.parametrize("toolchain", LINUX | BARE_METAL)
def test_names_types_and_sizes(toolchain, tmp_path):
    allowed = allowed_sizes(released_as(toolchain))
    found = dict(zip(allowed, evaluate(toolchain, allowed, tmp_path), strict=True))
    assert {text: size for text, size in found.items() if size not in allowed[text]} == {}


@pytest.mark.parametrize("toolchain", LINUX)
def test_sets_and_profiles_fit_their_copies(toolchain):
    """A program that uses the shared library holds copies of them, of the released size."""
    make(f"library-{toolchain}")
    listing = shell(f"nm -P --defined-only build/{toolchain}/libsaber.a", ROOT)
    for name, limit in zip(
        ["set_saber", "profile_fast"], OBJECT_BYTES[released_as(toolchain)], strict=True
    ):
        [size] = re.findall(rf"^saber_{name} \w \w+ (\w+)$", listing, re.MULTILINE)
        assert int(size, 16) <= limit, name


def test_the_driver_and_the_register_map():
    command = ["gcc", "-std=c11", "-Werror", "-fsyntax-only", f"-I{ROOT}/rtl/driver"]
    subprocess.run([*command, FOLDER / "driver.c"], check=True)
