"""Each assertion of rtl/sim catches a planted violation. All other tests run under them."""

import ctypes
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tools import ROOT
from tools.hw import BUILD, RTL, sources, verilate
from tools.hw.model import Model

PORTS = ["zeroize", "idle", "secret_valid", "secret_ready", "secret", "index"]
PORTS += ["public_valid", "public_ready", "public", "tag", "result_valid", "result_ready", "result"]
BEATS, FIRST, LAST = 64, 2, 1


def beat(stream, **others):
    return {f"{stream}_valid": 1, f"{stream}_ready": 1} | others


def stalled(stream, **others):
    return {f"{stream}_valid": 1} | others


SECRET, RESULT = [beat("secret")] * BEATS, [beat("result")] * BEATS
OPEN_SUM, PRODUCT = ([beat("public", tag=tag)] * BEATS for tag in (FIRST, FIRST | LAST))

PLANTED = [
    ([stalled("secret"), {}], "u_secret: a beat was withdrawn"),
    ([stalled("public"), {}], "u_public: a beat was withdrawn"),
    ([*PRODUCT, stalled("result"), {}], "u_result: a beat was withdrawn"),
    ([stalled("secret"), beat("secret", secret=1)], "u_secret: a beat changed"),
    ([stalled("secret"), beat("secret", index=1)], "u_secret: a beat changed"),
    ([stalled("public"), beat("public", public=1)], "u_public: a beat changed"),
    ([stalled("public"), beat("public", tag=1)], "u_public: a beat changed"),
    ([*PRODUCT, stalled("result"), beat("result", result=1)], "u_result: a beat changed"),
    ([beat("secret"), beat("secret", index=1)], "the index changed"),
    ([beat("public"), beat("public", tag=4)], "the tag changed"),
    ([beat("secret"), beat("public")], "interleave"),
    ([beat("public"), beat("secret", index=1)], "interleave"),
    ([*OPEN_SUM, beat("result")], "no product asked for"),
    ([*PRODUCT, *RESULT, beat("result")], "no product asked for"),
    ([*PRODUCT, *RESULT[1:], {"idle": 1}], "idle before"),
    ([{"zeroize": 1, "public": 1}] * 64, "not zero after 63 cycles"),
    ([*OPEN_SUM, beat("secret")], "a secret is replaced"),
    ([*PRODUCT, *RESULT[1:], beat("secret")], "a secret is replaced"),
]


@pytest.fixture
def complaints(capfd):
    design = [RTL / "generated/saber_opcodes_pkg.sv", RTL / "core/saber_pkg.sv"]
    design += [verilate.SIM / f"saber_{name}_rules.sv" for name in ("stream", "multiplier")]
    top, harness = ["--top-module", "saber_multiplier_rules"], Path(__file__).parent
    simulator = verilate.library(BUILD / "rules", top, design, [harness / "rules_bench.cpp"])

    def about(cycles):
        with Model(simulator, 1) as model:
            for cycle in [*[{"zeroize": 1}] * 64, {}, *cycles]:
                values = [cycle.get(port, 0) for port in PORTS]
                model.library.sim_cycle(model.handle, (ctypes.c_uint32 * len(PORTS))(*values))
        return re.findall("Assertion failed in (.*)", capfd.readouterr().out)

    return about


@pytest.mark.parametrize(("cycles", "message"), PLANTED, ids=[message for _, message in PLANTED])
def test_a_planted_violation_is_caught(complaints, cycles, message):
    [complaint] = complaints(cycles)
    assert message in complaint


def test_lawful_traffic_passes(complaints):
    cycles = [stalled("secret"), *SECRET, *PRODUCT, *[beat("secret", index=1)] * BEATS]
    cycles += [stalled("result"), *RESULT, *SECRET, *OPEN_SUM, {"idle": 1}, *SECRET]
    cycles += [stalled("public"), *[{"zeroize": 1, "public": 1}] * 63]
    assert complaints(cycles) == []


@pytest.mark.xdist_group("smop2")
def test_they_are_bound_to_a_real_multiplier_and_end_its_simulation():
    """A testbench with four lanes gives this multiplier, which has two, half a polynomial."""
    script = """
from tests.hardware.multiplier_bench import Bench, Script
bench, script = Bench("smop2"), Script()
script.secret(0, [0] * 256)
script.product([0] * 256, 0)
bench.lanes = 4
bench.play(script)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode != 0
    assert "u_rules: the input streams interleave" in done.stdout


def test_synthesis_does_not_read_them():
    assert not set(verilate.ASSERTIONS) & set(sources())
