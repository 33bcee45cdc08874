import sys
from pathlib import Path

import pytest

from tests.sampling import sampled
from tools.catalog import COPROCESSORS
from tools.hw import RTL, run, sources, verilate
from tools.hw.record import recorded

FUSESOC = Path(sys.executable).with_name("fusesoc")
USER = """CAPI=2:
name: ::user:1
filesets: {rtl: {depend: ["saber:kem:coprocessor"]}}
targets:
  default: {filesets: [rtl], toplevel: saber_core, flow: lint, flow_options: {tool: verilator}}
"""
MULTIPLIERS = sorted({config.multiplier for config in COPROCESSORS.values()})


@pytest.fixture
def fusesoc(tmp_path):
    def run_target(target, core, *options):
        command = [FUSESOC, "--cores-root", RTL, "run"]
        return run([*command, "--target", target, f"saber:kem:{core}", *options], tmp_path)

    return run_target


def exported(folder):
    return {path.name for path in folder.glob("build/*/*/src/**/*.sv")}


def test_lint(fusesoc, tmp_path):
    assert "%Warning" not in fusesoc("lint", "coprocessor", "--Config", "smop4")
    assert not [name for name in exported(tmp_path) if "rules" in name]


def test_simulation(fusesoc, tmp_path):
    output = fusesoc("sim", "coprocessor", "--Config", "ntt")
    assert f"level 3, decaps: ok in {recorded()['ntt']['cycles']['saber'][2]} cycles" in output
    assert "PASS" in output
    assert "saber_rules.sv" in exported(tmp_path)


def test_a_design_that_depends_on_the_core_may_ask_for_the_assertions(tmp_path):
    (tmp_path / "user.core").write_text(USER)
    command = [FUSESOC, "--cores-root", RTL, "--cores-root", tmp_path, "run", "--setup"]
    run([*command, "--flag", "saber_assertions", "::user"], tmp_path)
    assert {path.name for path in [*sources(), *verilate.ASSERTIONS]} == exported(tmp_path)


@pytest.mark.parametrize("name", sampled(MULTIPLIERS, "smop"))
def test_a_multiplier_lints_without_the_rest(fusesoc, tmp_path, name):
    assert "%Warning" not in fusesoc("lint", name)
    others = {file for file in exported(tmp_path) if not file.startswith(f"saber_{name}")}
    assert others == {"saber_opcodes_pkg.sv", "saber_pkg.sv", "saber_ram.sv"}


@pytest.mark.parametrize("name", sampled(MULTIPLIERS, "schoolbook"))
def test_a_multiplier_multiplies_without_the_rest(fusesoc, name):
    assert "PASS" in fusesoc("sim", name)
