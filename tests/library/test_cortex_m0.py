"""What is promised of the Cortex-M0's back end alone, and of the Cortex-M3 that shares it."""

import re
import subprocess

import pytest

from bench.images import ROOT, make
from bench.machine import Machine
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.targets import probe, profiles
from tests.library.test_residue import Watched, deepest_difference

SENDER = """
#include <saber/saber.h>

static saber_work work[SABER_WORK_LEN(tiny, saber)];
static const saber_ctx ctx = {&saber_set_saber, &saber_profile_tiny, work, sizeof work};

int bench_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return (int)saber_encaps(&ctx, ct, SABER_CT_BYTES(saber), ss, pk, SABER_PK_BYTES(saber), coins);
}
"""
WIDE_PRODUCT = "long long bench_product(int a, int b) { return (long long)a * b; }"


def link(core, source, folder):
    make(f"library-{core}")
    program = folder / "program.elf"
    (folder / "program.c").write_text(source)
    compiler, script = ROOT / "build" / core / "cc", ROOT / "bench/image.ld"
    subprocess.run([compiler, folder / "program.c", "-T", script, "-o", program], check=True)
    return program


def long_multiplies(program):
    """The instructions, and calls of the routine that libgcc has in their place."""
    listing = subprocess.check_output(["arm-none-eabi-objdump", "-d", program], text=True)
    return re.findall(r"\t[su](?:mull|mlal)|__aeabi_lmul|__muldi3", listing)


@pytest.mark.parametrize("core", ["m0", "m3"])
def test_no_profile_has_a_long_multiply(core, tmp_path):
    assert not long_multiplies(probe(core))
    assert long_multiplies(link(core, WIDE_PRODUCT, tmp_path))


@pytest.mark.parametrize("profile", profiles("m0"))
def test_cortex_m3_runs_these_kernels(profile):
    machine = Machine(probe("m3"), "m4")  # whose instructions include the Cortex-M3's
    assert {"saber_m0_keccak", "saber_m0_ntt", "saber_m0_schoolbook"} <= machine.symbols.keys()
    Library(machine, profile, "lightsaber").assert_exchange(exchange("lightsaber"))
    assert deepest_difference(Watched(machine, profile, "lightsaber")) == 0


def test_tiny_encapsulates_in_6_kb_of_flash(tmp_path):
    machine, honest = Machine(link("m0", SENDER, tmp_path), "m0"), exchange("saber")
    ct, ss = machine.allocate(bytes(len(honest.ct))), machine.allocate(bytes(32))
    inputs = machine.allocate(honest.pk), machine.allocate(honest.encaps_coins)
    assert machine.call("bench_encaps", ct, ss, *inputs) == 0
    assert (machine.read(ct, len(honest.ct)), machine.read(ss, 32)) == (honest.ct, honest.ss)
    assert sum(map(len, machine.flash)) <= 6 * 1024
