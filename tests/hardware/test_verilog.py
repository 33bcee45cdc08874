"""The generated plain Verilog. The bus test runs it in Icarus, where all state starts unknown."""

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from tests.hardware.cases import case
from tools.hw import BUILD, TOP, configurations, run, verilate, yosys
from tools.hw.core import OPERATIONS, Core

pytestmark = pytest.mark.xdist_group("yosys")


@pytest.fixture(params=configurations())
def sampled(request, long_run):
    if request.param != "smop2" and not long_run:
        pytest.skip("--long runs every configuration")
    return request.param


@pytest.mark.parametrize("name", configurations())
def test_it_is_verilog_2005(name):
    assert run(["iverilog", "-g2005", "-t", "null", "-s", TOP, yosys.verilog(name)]) == ""


def test_it_computes_the_kem(sampled):
    options = ["--top-module", TOP, "--language", "1364-2005", "-Wno-lint", "-Wno-fatal"]
    design = [yosys.verilog(sampled)]
    simulator = verilate.library(BUILD / sampled / "plain", options, design, verilate.BUS_MASTER)
    with Core(sampled, simulator=simulator) as core:
        for operation in OPERATIONS:
            case().run(core, operation)


def test_the_bus_under_back_pressure(sampled, tmp_path):
    runner = get_runner("icarus")
    where = {"hdl_toplevel": TOP, "build_dir": tmp_path, "timescale": ("1ns", "1ns")}
    runner.build(sources=[yosys.verilog(sampled)], **where)
    quiet = {"COCOTB_LOG_LEVEL": "WARNING", "PYTHONWARNINGS": "ignore::DeprecationWarning"}
    assert get_results(runner.test("tests.hardware.bus_bench", extra_env=quiet, **where)) == (1, 0)
