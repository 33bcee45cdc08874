"""What is promised of the Cortex-M0's back end alone, and of the Cortex-M3 that shares it."""

import re

import pytest

from tests import tolerance
from tests.library.harness.exchanges import exchange
from tests.library.harness.programs import lines_of_disassembly, link
from tests.library.harness.targets import probe
from tools.gen.m0.keccak import PLANS_FILE
from tools.gen.m0.keccak_search import search
from tools.meter.images import build_image
from tools.meter.machine import Machine

# The instructions, and calls of the routine that libgcc has in their place.
LONG_MULTIPLY = re.compile(r"\t[su](?:mull|mlal)|__aeabi_lmul|__muldi3")
WIDE_PRODUCT = "long long bench_product(int a, int b) { return (long long)a * b; }"


@pytest.mark.parametrize("core", ["m0", "m3"])
def test_no_profile_has_a_long_multiply(core, tmp_path):
    assert not lines_of_disassembly(LONG_MULTIPLY, core, probe(core))
    assert lines_of_disassembly(LONG_MULTIPLY, core, link(core, WIDE_PRODUCT, tmp_path))


def test_tiny_encapsulates_in_6_kb_of_flash():
    machine, honest = Machine(build_image("m0", "tiny", "saber", "encaps"), "m0"), exchange("saber")
    ct, ss = machine.allocate(bytes(len(honest.ct))), machine.allocate(bytes(32))
    inputs = machine.allocate(honest.pk), machine.allocate(honest.encaps_coins)
    assert machine.call("bench_encaps", ct, ss, *inputs) == 0
    assert (machine.read(ct, len(honest.ct)), machine.read(ss, 32)) == (honest.ct, honest.ss)
    assert sum(map(len, machine.flash)) <= 6 * 1024 * (1 + tolerance.share("m0"))


@pytest.mark.long
def test_the_search_finds_the_committed_keccak_plans():
    assert search() == PLANS_FILE.read_text()
