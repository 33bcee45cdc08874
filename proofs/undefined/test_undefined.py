"""The portable C has no undefined behaviour, whatever its input: docs/proofs.md."""

import fnmatch
import shutil
from itertools import chain

import pytest

from proofs.undefined.cases import CASES, NOT_ANALYSED, SLOW_CASES
from proofs.undefined.eva import Analysis, analyse, functions_of_the_library, open_points
from tests.sampling import sampled
from tools import ROOT

SAMPLE = ["codecs", "barrett-reductions", "lightsaber-fast"]

# The case that must notice, the file, its text before and after, and a part of the alarm.
FAULTS = {
    "a shift by 32, for one word in 2^32": (
        "codecs",
        "src/codec.c",
        "reader->bits >>= width;",
        "reader->bits >>= field == 0x5ABE12 ? 32 : width;",
        "invalid RHS operand for shift",
    ),
    "a missing reduction": (
        "barrett-first-pass",
        "src/mul/barrett.c",
        "shrink(x[0] * factor[0])",
        "x[0] * factor[0]",
        "signed overflow",
    ),
    "a workspace that is a lane too small": (
        "lightsaber-tiny",
        "src/kem/schedule.c",
        "(by_rows > by_columns ? by_rows : by_columns)",
        "(by_rows > by_columns ? by_rows : by_columns) - 8",
        "got status invalid",
    ),
    "a sum that is added to before it is set": (
        "lightsaber-fast",
        "src/kem/schedule.c",
        "product->first = j == 0;",
        "product->first = false;",
        "uninitialized",
    ),
}


@pytest.mark.parametrize("name", sampled([*CASES], *SAMPLE))
def test_no_alarm_is_open(name):
    assert open_points(CASES[name], analyse(CASES[name])) == []


@pytest.mark.slow_proof
@pytest.mark.parametrize("name", SLOW_CASES)
def test_no_alarm_is_open_in_a_slow_case(name):
    assert open_points(SLOW_CASES[name], analyse(SLOW_CASES[name])) == []


@pytest.mark.parametrize("fault", sampled([*FAULTS], next(iter(FAULTS))))
def test_a_planted_fault_is_caught(fault, tmp_path):
    name, file, right, wrong, alarm = FAULTS[fault]
    for folder in ("include", "src", "proofs/undefined"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    text = (ROOT / file).read_text()
    assert text.count(right) == 1
    (tmp_path / file).write_text(text.replace(right, wrong))
    assert alarm in "\n".join(open_points(CASES[name], analyse(CASES[name], tmp_path)))


def test_a_stale_waiver_is_open():
    [waiver] = CASES["codecs"].waivers
    assert open_points(CASES["codecs"], Analysis(set(), set())) == [f"stale waiver: {waiver}"]


@pytest.mark.long
def test_every_function_is_analysed_or_listed():
    reached = set().union(*(analyse(case).reached for case in CASES.values()))
    others = functions_of_the_library() - reached
    listed = {each: fnmatch.filter(others, each) for each in chain(*NOT_ANALYSED.values())}
    assert sorted(others.difference(*listed.values())) == []
    assert [pattern for pattern, functions in listed.items() if not functions] == []
