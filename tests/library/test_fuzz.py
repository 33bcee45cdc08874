"""A short seeded run of the C API's fuzzer; `make fuzz` runs it for longer."""

import os
import sys

import pytest

from tests.fuzzing import run_fuzzer
from tools import ROOT
from tools.meter.images import make

pytestmark = pytest.mark.xdist_group("fuzz")


def fuzz(folder, runs, fault=""):
    make("fuzzer-api")
    program = ROOT / "build/fuzz-api" / ("fuzzer-planted" if fault else "fuzzer")
    line = [program, "-seed=1", f"-runs={runs}", "-max_len=96", "-len_control=0"]
    return run_fuzzer(*line, cwd=folder, env=os.environ | {"FAULT": fault})


def test_the_memory_of_the_tests_does_not_count_against_it():
    ballast = b"x" * 100_000_000
    peak = "from resource import *; print(getrusage(RUSAGE_SELF).ru_maxrss * 1024)"
    assert int(run_fuzzer(sys.executable, "-c", peak).stdout) < len(ballast)


def test_it_finds_nothing(tmp_path):
    done = fuzz(tmp_path, 1000)
    assert done.returncode == 0, done.stderr[-3000:]
    assert "Done 1000 runs" in done.stderr


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("wrong-bit", "broken rule: status || same(expected[k], out[k].bytes)"),
        ("not-zeroed", "broken rule: !status || (all_are(outputs[0], 0)"),
        ("overrun", "AddressSanitizer: heap-buffer-overflow"),
    ],
)
def test_it_finds_a_planted_fault(tmp_path, fault, report):
    done = fuzz(tmp_path, 20000, fault)
    assert done.returncode != 0 and report in done.stderr, done.stderr[-3000:]
