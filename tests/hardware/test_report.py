"""The recorded figures, and the counting behind them."""

import re
import shutil

import pytest

from tools import ROOT, hw
from tools.catalog import COPROCESSORS
from tools.hw import TOP, ToolError, area, published, record, report, route

MOST_AREA = {
    config: {name: getattr(design, name) for name in area.RESOURCES}
    for config, design in published.DESIGNS.items()
} | {
    "ntt": {"lut": 12_000, "ff": 8000, "dsp": 22, "bram": 8},
    "nano": {"lut": 3600, "ff": 2500, "dsp": 0, "bram": 4},
}


def test_the_manual_shows_the_recorded_figures():
    for path, text in report.pages(record.recorded()).items():
        assert path.read_text() == text, "run `make hw-report MEASURE=`"


@pytest.mark.parametrize("name", ["smop8", "tmvp"])
def test_the_readme_quotes_the_recorded_figures(name):
    [design] = report.designs({name: record.recorded()[name]})
    quotation = rf"{sum(design.cycles):,}\D+{design.lut:,.0f}\D+\(`{name}`\)"
    assert re.search(quotation, (ROOT / "README.md").read_text())


@pytest.mark.parametrize("name", COPROCESSORS)
def test_recorded_area_and_frequency_are_within_the_limits(name):
    own = record.recorded()[name]
    assert all(used <= MOST_AREA[name][kind] for kind, used in area.total(own["area"]).items())
    assert own["mhz"] is None or own["mhz"] >= 90  # logic behind the program's RAM gives 88


@pytest.mark.parametrize("measure", ["area", "mhz"])
@pytest.mark.parametrize("name", COPROCESSORS)
def test_each_figure_was_measured_on_these_sources(name, measure):
    assert record.is_current(name, measure), "run `make hw-report STALE=1`"


@pytest.mark.parametrize(
    ("file", "old", "new", "outdated"),
    [
        ("core/saber_ram.sv", "module ", "// Why.\n// verilator lint_off UNUSED\nmodule\n  ", []),
        ("core/saber_ram.sv", "posedge", "negedge", ["area", "mhz"]),
        ("generated/saber_config_pkg.sv", '"tmvp", size: 0', '"tmvp", size: 1', []),
        ("generated/saber_config_pkg.sv", '"ntt", size: 0', '"ntt", size: 1', ["area", "mhz"]),
        ("mul/tmvp/saber_tmvp.sv", "posedge", "negedge", []),
        ("mul/ntt/saber_ntt_multiply.sv", "Cut = 17", "Cut = 16", ["mhz"]),
    ],
)
def test_an_edit_outdates_what_it_can_change(monkeypatch, tmp_path, file, old, new, outdated):
    before = {measure: record.digest("ntt", measure) for measure in ("area", "mhz")}
    monkeypatch.setattr(hw, "RTL", shutil.copytree(hw.RTL, tmp_path / "rtl"))
    text = (hw.RTL / file).read_text()
    assert old in text
    (hw.RTL / file).write_text(text.replace(old, new))
    assert [name for name in before if record.digest("ntt", name) != before[name]] == outdated


def test_a_stale_report_resumes_and_follows_the_flags(monkeypatch, tmp_path):
    measured = []
    monkeypatch.setattr(record, "DATA", shutil.copy(record.DATA, tmp_path / "hardware.json"))
    monkeypatch.setattr(report, "documents", lambda _: {})
    monkeypatch.setitem(report.MEASURES, "mhz", lambda name: measured.append(name) or 77.0)
    monkeypatch.setattr(route, "NEXTPNR", f"{route.NEXTPNR} --seed 2")
    for names in (["ntt"], ["ntt", "smop2"]):
        monkeypatch.setattr("sys.argv", ["", "--stale", "--measure", "mhz", "--configs", *names])
        report.main()
    assert measured == ["ntt", "smop2"] and record.recorded()["ntt"]["mhz"] == 77


@pytest.mark.long
def test_recorded_area_is_current(config):
    assert area.by_block(config) == record.recorded()[config]["area"]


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
