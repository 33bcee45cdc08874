"""The recorded figures are those of this code, the docs show them, and they meet their limits."""

import pytest

from saber_kem import _figures
from tests import tolerance
from tests.library.harness.targets import LEVELS
from tools import ROOT
from tools.catalog import MAIN_CORES, MAIN_PROFILES
from tools.meter import generation, masked, streamed
from tools.meter.images import build_image, flash_content, profiles
from tools.report import documents, ml_kem, record
from tools.report import masked as masked_table
from tools.report.peers import YARDSTICKS

STALE = "run `make report`"
RAM_LIMITS = {  # where none is given, the limit is the peer's RAM
    ("rv32", "fast"): 9216,
    ("rv32", "small"): 4608,
    ("m0", "fast"): 8192,
    ("m0", "small"): 3584,
    **{(core, "tiny"): 2048 for core in MAIN_CORES},
}


@pytest.mark.parametrize("core", MAIN_CORES)
def test_the_record_is_of_this_code(core):
    recorded = [(row.profile, row.set) for row in _figures.rows(core)]
    assert recorded == [(p, name) for p in profiles() for name in record.sets_of(p)], STALE
    assert core in _figures.data().get("compilers", {}), STALE
    for profile in profiles():
        if tolerance.is_exact(core):
            digest = _figures.data()["profiles"][f"{core} {profile}"]["digest"]
            assert record.code_digest(core, profile) == digest, STALE
        else:
            code = flash_content(build_image(core, profile, "saber"))
            assert len(code) == flash_of(_figures.row(core, profile, "saber")), STALE


def roughly(core, figures):
    return pytest.approx(figures, rel=tolerance.share(core), abs=0)


def flash_of(row):
    return pytest.approx(row.flash, rel=tolerance.code_share(row.core), abs=0)


def assert_agrees(found):
    core = found["core"]
    row = _figures.row(core, found["profile"], found["set"])
    assert found["cycles"] == {model: roughly(core, n) for model, n in row.cycles.items()}, STALE
    assert found["flash"] == flash_of(row), STALE
    assert found["stack"] == pytest.approx(row.stack, abs=tolerance.stack(core)), STALE
    assert (found["workspace"], found["tables"]) == (row.workspace, row.tables), STALE


@pytest.mark.parametrize("core", MAIN_CORES)
def test_the_record_is_of_this_meter(core):
    for profile, set_name in zip(MAIN_PROFILES, reversed(LEVELS), strict=True):
        assert_agrees(record.row(core, profile, set_name))
    recorded = _figures.data()["generation"][core]
    assert generation.measure(core) == roughly(core, recorded), STALE


@pytest.mark.parametrize("core", MAIN_CORES)
def test_the_record_is_of_these_streamed_calls(core):
    found = streamed.row(core, "faster", "lightsaber")
    same = ["core", "kind", "set", "workspace", "other_ram"]
    same = list(found) if tolerance.is_exact(core) else same
    rows = _figures.data().get("streamed", [])
    assert any(all(row[key] == found[key] for key in same) for row in rows), STALE


@pytest.mark.parametrize(("core", "kilocycles"), [("m4", 1530), ("rv32", 3300), ("m0", 4000)])
def test_the_masked_call_is_as_recorded_and_within_its_limits(core, kilocycles):
    found = masked.row(core, "fast", "saber")
    assert masked_table.time(found) <= 1000 * kilocycles
    assert masked_table.ram(found) <= 14 * 1024 and found["random"] <= 12 * 1024
    same = ["core", "profile", "set", "workspace", "key", "random"]
    same = list(found) if tolerance.is_exact(core) else same
    rows = _figures.data().get("masked", [])
    assert any(all(row[key] == found[key] for key in same) for row in rows), STALE


def test_the_readme_quotes_the_masked_call():
    readme = (ROOT / "README.md").read_text()
    assert f"takes {masked_table.headline()['kcycles']:,} kcycles" in readme


@pytest.mark.parametrize(("exact", "factor"), [(True, 1.001), (False, 1.4), (False, 0.6)])
def test_a_changed_figure_is_noticed(monkeypatch, exact, factor):
    monkeypatch.setattr(tolerance, "is_exact", lambda core: exact)
    row = _figures.data()["rows"][0]
    assert_agrees(row)
    cycles = {model: [factor * n for n in counts] for model, counts in row["cycles"].items()}
    deeper = [depth + tolerance.stack(row["core"]) + 4 for depth in row["stack"]]
    for change in ({"cycles": cycles}, {"flash": factor * row["flash"]}, {"stack": deeper}):
        with pytest.raises(AssertionError):
            assert_agrees(row | change)


def test_the_docs_show_the_record():
    stale = [path.name for path, text in documents.render().items() if path.read_text() != text]
    assert stale == [], STALE


@pytest.mark.parametrize(("core", "profile"), YARDSTICKS)
def test_limits_against_the_peers(core, profile):
    peer, share = YARDSTICKS[core, profile]
    saber_plus = ["lightsaber-plus2", "saber-plus3", "firesaber-plus1"]
    for set_name in LEVELS + saber_plus * ((core, profile) == ("rv32", "small")):
        row, (*cycles, ram) = (
            _figures.row(core, profile, set_name),
            peer.levels[set_name.split("-")[0]],
        )
        assert all(ours <= share * theirs for ours, theirs in zip(row.time(), cycles, strict=True))
        assert row.ram() <= RAM_LIMITS.get((core, profile), ram)


@pytest.mark.parametrize(
    ("core", "model", "kilocycles", "ram"),
    [("rv32", "vexriscv", [3084, 3895, 3848], 6100), ("m4", "m4", [849, 1067, 1064], 4888)],
)
def test_the_saber_plus_configuration_is_no_worse_than_its_authors(core, model, kilocycles, ram):
    row = _figures.row(core, "strategy3-ntt6", "saber-plus3")
    assert all(
        ours <= 1000 * theirs for ours, theirs in zip(row.time(model), kilocycles, strict=True)
    )
    assert row.ram() <= ram


@pytest.mark.parametrize(
    ("core", "profile", "plain", "prepared"),
    [
        ("rv32", "fast", 1.05, 0.75),
        ("rv32", "small", 1.25, None),
        ("m4", "fast", 0.93, 0.54),
        ("m4", "small", 1.02, None),
        ("m0", "fast", 0.80, 0.55),
        ("m0", "slowmul", 1.40, None),
    ],
)
def test_limits_against_ml_kem(core, profile, plain, prepared):
    assert max(ml_kem.ratios(core, profile)) <= plain
    assert ml_kem.prepared_ratio(core, profile) <= (prepared or ml_kem.ratios(core, profile)[1])


def test_no_profile_beats_a_main_one_in_both_time_and_ram():
    for main in (row for row in _figures.rows() if row.profile in MAIN_PROFILES):
        for other in _figures.rows(main.core, main.set):
            beats = sum(other.time()) < sum(main.time()) and other.ram() < main.ram()
            assert not beats, (main.core, main.set, main.profile, other.profile)
