"""The generated plain Verilog. The bus test runs it in Icarus, where all state starts unknown."""

import re

import pytest

from tests.hardware.cases import case
from tests.hardware.icarus import run_bench
from tests.sampling import sampled
from tools.catalog import COPROCESSORS
from tools.hw import BUILD, TOP, area, run, verilate, yosys
from tools.hw.core import OPERATIONS, Core

pytestmark = pytest.mark.xdist_group("yosys")

SAME_SOURCES = {"smop4", "smop8"}  # as smop2


@pytest.mark.parametrize("name", sampled(COPROCESSORS, *COPROCESSORS.keys() - SAME_SOURCES))
def test_it_is_verilog_2005(name):
    assert run(["iverilog", "-g2005", "-t", "null", "-s", TOP, yosys.verilog(name)]) == ""


@pytest.mark.long
@pytest.mark.parametrize("name", COPROCESSORS)
def test_it_computes_the_kem(name):
    options = ["--top-module", TOP, "--language", "1364-2005", "-Wno-lint", "-Wno-fatal"]
    design = [yosys.verilog(name)]
    simulator = verilate.library(BUILD / name / "plain", options, design, verilate.BUS_MASTER)
    with Core(name, simulator=simulator) as core:
        for operation in OPERATIONS:
            case().run(core, operation)


@pytest.mark.parametrize("name", sampled(COPROCESSORS, "smop2"))
def test_the_bus_under_back_pressure(name, tmp_path):
    run_bench("bus_bench", yosys.verilog(name), TOP, tmp_path)


def test_the_data_memory_is_two_block_rams_as_in_the_source():
    design = yosys.verilog("smop2")
    [module] = re.findall(r"^module (saber_memory\w*)", design.read_text(), re.M)
    until_rams = f"{area.SYNTHESIS.replace(TOP, module)} -run :map_ffram"
    cells = area.cells(design, BUILD / "smop2/plain_memory.json", until_rams)[module]
    assert {name: count for name, count in cells.items() if "RAM" in name} == {"RAMB36E2": 2}


def test_the_styles_of_rams_are_strings():
    styles = re.findall(r"ram_style = (\S+)", yosys.verilog("smop2").read_text())
    assert set(styles) == {'"block"', '"distributed"'}


@pytest.mark.long
@pytest.mark.parametrize("name", COPROCESSORS)
def test_its_area_is_that_of_the_source(name):
    """But for the noise of mapping the same logic under other names."""
    cells = area.cells(yosys.verilog(name), BUILD / name / "plain_area.json")
    plain, source = area.total(area.tally(cells)), area.total(area.by_block(name))
    assert (plain["dsp"], plain["bram"]) == (source["dsp"], source["bram"])
    assert plain == pytest.approx(source, rel=0.02)
