"""`make test-long` runs by area, and resumes."""

import os
import subprocess
import sys

import pytest

from tools import ROOT

TESTS = """
import os, pytest
from pathlib import Path

@pytest.mark.xdist_group("one")
@pytest.mark.parametrize("name", ["a", "b", "c"])
def test_it(name):
    with Path("build/ran").open("a") as ran:
        ran.write(name)
    if name == os.environ.get("STOP"):
        raise KeyboardInterrupt
    assert name != os.environ.get("FAIL")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / ".gitignore").write_text("build\n__pycache__\n")
    (tmp_path / "pytest.ini").write_text("")
    for path, text in {"proofs/test_a.py": TESTS, "tests/test_b.py": "def test_b(): pass"}.items():
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text(text)

    def run(*options, **environment):
        """The status, the cases that ran, and each area's passed, skipped, failed and left."""
        command = [sys.executable, "-m", "pytest", "-p", "tests.long_run", "-p", "xdist.plugin"]
        environment |= {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        (tmp_path / "build").mkdir(exist_ok=True)
        (tmp_path / "build/ran").write_text("")
        keywords = {"cwd": tmp_path, "env": os.environ | environment, "capture_output": True}
        done = subprocess.run([*command, *options], text=True, check=False, **keywords)
        rows = {row[0]: "".join(row[1:5]) for row in map(str.split, done.stdout.split("\n")) if row}
        return done.returncode, (tmp_path / "build/ran").read_text(), rows["proofs"], rows["tools"]

    return run


def test_only_what_has_not_passed_on_these_files_runs(run, tmp_path):
    assert run("--area=proofs", STOP="b") == (2, "ab", "1002", "0001")
    assert run("--area=proofs", "-n2", "--dist=loadgroup", FAIL="c") == (1, "bc", "2010", "0001")
    assert run() == (0, "c", "3000", "1000")
    assert run() == (0, "", "3000", "1000")
    (tmp_path / "source.c").write_text("")
    assert run("--area=none") == (0, "", "0003", "0001")
