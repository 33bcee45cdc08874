import sys
from pathlib import Path

import pytest

from tools.hw import RTL, run
from tools.hw.report import recorded


@pytest.fixture
def fusesoc(tmp_path):
    def run_target(target, config):
        command = [Path(sys.executable).with_name("fusesoc"), "--cores-root", RTL, "run"]
        return run(
            [*command, "--target", target, "saber:kem:coprocessor", "--Config", config], tmp_path
        )

    return run_target


def test_lint(fusesoc):
    assert "%Warning" not in fusesoc("lint", "smop4")


def test_simulation(fusesoc):
    output = fusesoc("sim", "ntt")
    assert f"level 3, decaps: ok in {recorded()['ntt']['cycles']['saber'][2]} cycles" in output
    assert "PASS" in output
