"""Runs a cocotb bench of this folder in Icarus, where all state starts unknown."""

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner


def run_bench(bench, design, top, folder):
    runner = get_runner("icarus")
    where = {"hdl_toplevel": top, "build_dir": folder, "timescale": ("1ns", "1ns")}
    runner.build(sources=[design], **where)
    quiet = {"COCOTB_LOG_LEVEL": "WARNING", "PYTHONWARNINGS": "ignore::DeprecationWarning"}
    assert get_results(runner.test(f"tests.hardware.{bench}", extra_env=quiet, **where)) == (1, 0)
