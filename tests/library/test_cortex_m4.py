"""What is promised of the Cortex-M4's back end alone, in each way that it can be built."""

import re

import pytest

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.programs import lines_of_disassembly, link
from tests.library.harness.residue import Watched, deepest_difference
from tests.library.harness.targets import MAIN_PROFILES, probe
from tests.library.harness.trapping import Trapping
from tools import ROOT
from tools.gen.m4.keccak_plan import PLAN_FILE
from tools.gen.m4.keccak_search import search
from tools.meter.images import make
from tools.meter.machine import Machine

FPU_INSTRUCTION = re.compile(r"\tv[a-z]+")
FLOATING = "float bench_sum(float a, float b) { return a + b; }"


def test_no_profile_touches_the_fpu(tmp_path):
    for build in ("m4", "m4f"):
        assert not lines_of_disassembly(FPU_INSTRUCTION, build, probe(build))
    assert lines_of_disassembly(FPU_INSTRUCTION, "m4f", link("m4f", FLOATING, tmp_path))


def unaligned_accesses(program, profile):
    saber = Library(Trapping("m4", program, strict=True), profile, "lightsaber")
    saber.misalignment = 3
    saber.assert_exchange(exchange("lightsaber"))
    return set(saber.machine.traps)


def test_build_for_a_core_that_traps_unaligned_words():
    make("probe-m4+strict", "CFLAGS=-mno-unaligned-access")
    program = ROOT / "build/m4+strict/probe"
    for profile in MAIN_PROFILES:
        assert not unaligned_accesses(program, profile)
        assert deepest_difference(Watched(Machine(program, "m4"), profile, "lightsaber")) == 0
    assert "saber_m4_spread_10" in unaligned_accesses(probe("m4"), "fast")


@pytest.mark.long
def test_the_search_finds_the_committed_keccak_plan():
    assert search() == PLAN_FILE.read_text()


def test_the_search_depends_on_its_seed_alone(monkeypatch):
    brief = [(1, 20_000)]
    found = search(brief)
    assert search(brief) == found
    monkeypatch.setattr("tools.gen.m4.keccak_search.SEED", 2)
    assert search(brief) != found
