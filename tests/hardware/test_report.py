"""The recorded figures, and the counting behind them."""

import re

import pytest

from tools.catalog import COPROCESSORS
from tools.hw import ROOT, TOP, ToolError, area, published, report

MOST_AREA = {
    config: {name: getattr(design, name) for name in area.RESOURCES}
    for config, design in published.DESIGNS.items()
} | {
    "ntt": {"lut": 12_000, "ff": 8000, "dsp": 22, "bram": 8},
    "nano": {"lut": 3600, "ff": 2500, "dsp": 0, "bram": 4},
}


def test_the_manual_shows_the_recorded_figures():
    for path, text in report.pages(report.recorded()).items():
        assert path.read_text() == text, "run `make hw-report MEASURE=`"


@pytest.mark.parametrize("name", ["smop8", "tmvp"])
def test_the_readme_quotes_the_recorded_figures(name):
    [design] = report.designs({name: report.recorded()[name]})
    quotation = rf"{sum(design.cycles):,}\D+{design.lut:,.0f}\D+\(`{name}`\)"
    assert re.search(quotation, (ROOT / "README.md").read_text())


@pytest.mark.parametrize("name", COPROCESSORS)
def test_recorded_area_and_frequency_are_within_the_limits(name):
    own = report.recorded()[name]
    assert all(used <= MOST_AREA[name][kind] for kind, used in area.total(own["area"]).items())
    assert own["mhz"] is None or own["mhz"] >= 70


@pytest.mark.long
def test_recorded_area_is_current(config):
    assert area.by_block(config) == report.recorded()[config]["area"]


def test_cells_are_counted_by_block_and_by_copy():
    blocks = area.tally(
        {
            TOP: {"LUT6": 1, "RAM32M16": 2, "RAMB18E2": 1, "CARRY4": 9, "saber_sponge$a": 1},
            "saber_sponge$a": {"FDRE": 5, "saber_xor$b": 3},
            "saber_xor$b": {"LUT2": 10, "SRLC32E": 1},
        }
    )
    assert (blocks["Keccak core"]["lut"], blocks["other blocks"]["lut"]) == (33, 17)
    assert area.total(blocks) == {"lut": 50, "ff": 5, "dsp": 0, "bram": 0.5}


def test_a_latch_fails_the_count():
    with pytest.raises(ToolError, match="LDCE"):
        area.tally({TOP: {"LDCE": 1}})
