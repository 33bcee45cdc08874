"""Flags that the kernels cannot honour give the C or an error, never a wrong build."""

import re
import subprocess

import pytest

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.matrix import Build
from tests.library.harness.targets import MAIN_PROFILES, probe
from tools import ROOT
from tools.meter.meter import Meter

INCLUDES = ["-Iinclude", "-Isrc"]
ARM = "clang --target=arm-none-eabi"


def compile_with(*command):
    return subprocess.run(
        [*command, *INCLUDES], cwd=ROOT, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(
    ("compiler", "kernels"),
    [
        (f"{ARM} -mcpu=cortex-m0plus", "ARMV6M"),
        (f"{ARM} -mcpu=cortex-m0 -mbig-endian", ""),
        (f"{ARM} -mcpu=cortex-m7", "ARMV7EM"),
        (f"{ARM} -mcpu=cortex-m35p", "ARMV7EM"),
        (f"{ARM} -march=armv8.1-m.main+mve+pacbti", "ARMV7EM"),  # the Cortex-M85
        (f"{ARM} -march=armv8.1-m.main+mve+pacbti -mbranch-protection=bti", ""),
        (f"{ARM} -mcpu=cortex-m4 -frwpi", ""),
        (f"{ARM} -mcpu=cortex-m4 -fropi", ""),
        (f"{ARM} -mcpu=cortex-r5", ""),
        (f"{ARM} -mcpu=arm920t -DSABER_NO_ASM", "NOMUL"),
        ("riscv64-unknown-elf-gcc -march=rv32im -mabi=ilp32 -mbig-endian", ""),
    ],
)
def test_further_cores_and_flags_select_their_kernels(compiler, kernels):
    for language in ("c", "assembler-with-cpp"):
        done = compile_with(*compiler.split(), "-E", "-dM", "-x", language, "include/saber/core.h")
        assert "SABER_CORE_H" in done.stdout, done.stderr
        assert "".join(re.findall(r"define SABER_ARCH_(\w+)", done.stdout)) == kernels


@pytest.mark.parametrize(
    ("core", "compiler", "flag"),
    [
        *((core, compiler, "-ffixed-r9") for core in ("m0", "m4") for compiler in ("gcc", "clang")),
        ("m0", "gcc", "-mpure-code"),
        ("m4", "gcc", "-mpure-code -g"),
        ("m4", "clang", "-mexecute-only"),
        ("m4", "gcc", "-fpic -msingle-pic-base"),
        ("m33", "gcc", "-ffixed-r4"),
        ("rv32", "gcc", "-ffixed-s11"),
        ("rv32i", "gcc", "-ffixed-t6"),
    ],
)
def test_a_flag_that_no_macro_shows_is_refused_with_the_remedy(core, compiler, flag, tmp_path):
    command = [
        *Build(core, compiler, flags=flag).command,
        "-c",
        "src/flags.c",
        "-o",
        tmp_path / "o",
    ]
    refused = compile_with(*command)
    assert refused.returncode and re.search("define.SABER_NO_ASM", refused.stderr)
    assert compile_with(*command, "-DSABER_NO_ASM").returncode == 0


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(
    ("of_c", "of_assembly", "missing"),
    [
        ("", "", None),
        ("", "-mcpu=cortex-m3", "armv7em"),
        ("", "-DSABER_NO_ASM", "armv7em"),
        ("-mno-unaligned-access", "", "no_unaligned_access"),
    ],
)
def test_assembly_with_other_flags_does_not_link(compiler, of_c, of_assembly, missing, tmp_path):
    program = '#include "flags.h"\nvoid _start(void) { SABER_REQUIRE_ASSEMBLY(); }\n'
    (tmp_path / "call.c").write_text(program)
    m4 = *Build("m4", compiler, flags="-munaligned-access").command, "-o"
    assembly, assembled = "src/arch/armv7em/generated/codec.S", tmp_path / "assembly.o"
    assert compile_with(*m4, assembled, *of_assembly.split(), "-c", assembly).returncode == 0
    files = tmp_path / "program", tmp_path / "call.c", assembled
    linked = compile_with(*m4, *files, *of_c.split(), "-nostdlib")
    found = re.findall(r"saber_build_the_assembly_with_the_flags_of_the_c_for_(\w+)", linked.stderr)
    assert (linked.returncode != 0, set(found)) == (bool(missing), {missing} - {None})


def test_every_call_asks_for_the_assembly():
    listing = subprocess.check_output(["nm", "-u", probe("m4").with_name("libsaber.a")], text=True)
    assert "saber_build_the_assembly_with_the_flags_of_the_c_for_armv7em" in listing


def costs(core, profile):
    """The cycles, under the Cortex-M4's model, and the stack of each operation."""
    meter, honest = Meter(probe(core), "m4"), exchange("saber")
    saber = Library(meter, profile, "saber")
    for call in (
        lambda: saber.keygen(honest.keygen_coins),
        lambda: saber.encaps(honest.pk, honest.encaps_coins),
        lambda: saber.decaps(honest.sk, honest.ct),
    ):
        call()
        yield meter.cost().cycles, len(meter.dead_stack())


@pytest.mark.parametrize("profile", MAIN_PROFILES)
def test_the_m33_has_the_cycles_and_the_stack_of_the_m4(profile):
    window = 144 if profile == "tiny" else 0  # which its workspace has no room for
    for m33, m4 in zip(costs("m33", profile), costs("m4", profile), strict=True):
        assert m33[0] <= 1.05 * m4[0] and m33[1] <= m4[1] + window
