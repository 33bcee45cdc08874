"""However a CMake project gives its flags, the library gets the kernels that suit them."""

import json
import re
import shlex
import subprocess

import pytest

from tests.sampling import sampled
from tools import ROOT

ARM = [
    "-DCMAKE_SYSTEM_NAME=Generic",
    "-DCMAKE_C_COMPILER=arm-none-eabi-gcc",
    "-DCMAKE_C_COMPILER_FORCED=ON",
]
LIBRARY = f'add_subdirectory("{ROOT}" saber)'
M4 = "-DCMAKE_C_FLAGS=-mcpu=cortex-m4"
LATE = "those that the flags select at build time"


def configure(folder, *options, script=LIBRARY, generator="Ninja"):
    head = "cmake_minimum_required(VERSION 3.25)\nproject(app C)\n"
    (folder / "CMakeLists.txt").write_text(f"{head}{script}\n")
    command = ["cmake", "-G", generator, "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    done = subprocess.run(
        [*command, *options], cwd=folder, capture_output=True, text=True, check=False
    )
    return done.stdout if done.returncode == 0 else " ".join(done.stderr.split())


def commands(folder, ending):
    """Those that compile one file, without their output: one for each configuration."""
    entries = json.loads((folder / "build/compile_commands.json").read_text())
    found = [entry["command"] for entry in entries if entry["file"].endswith(ending)]
    return [shlex.split(re.sub(r" -o \S+", "", command)) for command in found]


def selected(folder):
    """By configuration, the kernels. The C and the assembly must agree."""

    def kernels(command):
        macros = subprocess.check_output([*command, "-E", "-dM"], text=True)
        return "".join(re.findall(r"#define SABER_ARCH_(\w+)", macros)).lower() or "portable"

    of_c, of_assembly = (
        [*map(kernels, commands(folder, ending))]
        for ending in ("src/bytes.c", "armv7em/generated/keccak.S")
    )
    assert of_c == of_assembly
    return of_c


CASES = {
    "a generator expression for C alone": (
        [],
        f"add_compile_options($<$<COMPILE_LANGUAGE:C>:-mcpu=cortex-m4>)\n{LIBRARY}",
        "armv7em",
    ),
    "options that come late": (
        [],
        f"{LIBRARY}\ntarget_compile_options(saber PRIVATE -mcpu=cortex-m23)",
        "armv6m",
    ),
    "insisting": ([M4, "-DSABER_ARCH_ARMV7EM=ON"], LIBRARY, "armv7em"),
    "the guess that release 0.1 cached": ([M4, "-DSABER_ARCH_RV32:INTERNAL=1"], LIBRARY, "armv7em"),
    "the option SABER_NO_ASM": ([M4, "-DSABER_NO_ASM=ON"], LIBRARY, "portable"),
    "a reserved register": ([f"{M4} -ffixed-r9"], LIBRARY, "portable"),
    "execute-only code": (
        [M4],
        f"add_compile_options($<1:-mpure-code> -Wa,--warn)\n{LIBRARY}",
        "portable",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_configuring_prints_the_kernels_that_get_built(tmp_path, case):
    options, script, kernels = CASES[case]
    assert f"-- saber: kernels: {kernels}\n" in configure(tmp_path, *ARM, *options, script=script)
    assert selected(tmp_path) == [kernels]


@pytest.mark.parametrize(("more", "kernels"), [("", "armv7em"), ("-ffixed-r9", "portable")])
def test_flags_from_another_target(tmp_path, more, kernels):
    script = f"""add_library(cpu INTERFACE)
        target_compile_options(cpu INTERFACE -mcpu=cortex-m33 {more})
        {LIBRARY}
        target_link_libraries(saber PRIVATE cpu)"""
    assert f"saber: kernels: {LATE}\n" in configure(tmp_path, *ARM, script=script)
    assert selected(tmp_path) == [kernels]


def test_a_changed_core_reaches_an_existing_build(tmp_path):
    for core, kernels in [("m4", "armv7em"), ("m0", "armv6m")]:
        printed = configure(tmp_path, *ARM, f"-DCMAKE_C_FLAGS=-mcpu=cortex-{core}")
        assert f"kernels: {kernels}\n" in printed and selected(tmp_path) == [kernels]


def test_each_configuration_has_its_own_kernels(tmp_path):
    options = ["-DCMAKE_CONFIGURATION_TYPES=Debug;Release", "-DCMAKE_C_FLAGS_DEBUG=-mpure-code"]
    printed = configure(tmp_path, *ARM, M4, *options, generator="Ninja Multi-Config")
    assert "kernels for Debug: portable\n" in printed and "for Release: armv7em\n" in printed
    assert selected(tmp_path) == ["portable", "armv7em"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["-DCMAKE_C_FLAGS=-mcpu=cortex-m3"], "needs flags that name a Cortex-M with DSP"),
        ([M4, "-DSABER_NO_ASM=ON"], "SABER_NO_ASM or a flag rules them out"),
    ],
)
def test_kernels_that_cannot_be_had_are_refused(tmp_path, options, reason):
    assert reason in configure(tmp_path, *ARM, *options, "-DSABER_ARCH_ARMV7EM=ON")


@pytest.mark.parametrize(
    ("build_type", "flags", "script", "level"),
    sampled(
        [
            ("Release", "", "", "-O2"),
            ("Release", "-O", "", "-O"),
            ("", "", "add_compile_options($<1:-Og>)", "-Og"),
            ("", "", "", "-O2"),
            ("MinSizeRel", "", "", "-Os"),
            ("Debug", "", "", None),
        ],
        ("Release", "", "", "-O2"),
        ("Release", "-O", "", "-O"),
        ("", "", "add_compile_options($<1:-Og>)", "-Og"),
    ),
)
def test_the_default_level_yields_to_the_users(tmp_path, build_type, flags, script, level):
    options = f"-DCMAKE_BUILD_TYPE={build_type}", f"-DCMAKE_C_FLAGS={flags}"
    configure(tmp_path, *options, script=f"{script}\n{LIBRARY}")
    [command] = commands(tmp_path, "src/bytes.c")
    assert [None, *(flag for flag in command if flag.startswith("-O"))][-1] == level
