"""The DMA master in Icarus, where all state starts unknown."""

import pytest

from tests.hardware.icarus import run_bench
from tools.hw import BUILD, sources, yosys

pytestmark = pytest.mark.xdist_group("yosys")


def test_transfers_errors_and_the_lock_under_back_pressure(tmp_path):
    """Every configuration has this same master."""
    design = BUILD / "smop2/saber_core.v"
    read = yosys.read("smop2", sources("smop2"), "-GDma=1", top="saber_core")
    write = f"write_verilog -noattr {yosys.local(design)}"
    yosys.script(design.with_suffix(".log"), read, "proc", "opt -fast -purge -nosdff", write)
    run_bench("dma_bench", design, "saber_core", tmp_path)
