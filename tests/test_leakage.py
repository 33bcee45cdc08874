"""`make leakage`: the masked decapsulation leaks with its masks off, and not with them on."""

import re
import subprocess

import pytest

from tests.sampling import sampled
from tools import ROOT
from tools.catalog import MAIN_CORES


def leakage(*settings):
    command = ["make", "-s", "leakage", *settings]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("core", "set_name"),
    sampled(
        [(core, name) for core in MAIN_CORES for name in ("lightsaber", "saber", "firesaber")],
        *((core, "saber") for core in MAIN_CORES),
    ),
)
def test_only_with_masks_off_does_it_leak(core, set_name, long_run, tmp_path):
    traces, plot = 10_240 if long_run else 512, tmp_path / "t.svg"
    done = leakage(f"CORE={core}", f"SET={set_name}", f"TRACES={traces}", f"PLOT={plot}")
    assert done.returncode == 0, done.stdout + done.stderr
    for test in ("accept", "reject"):
        assert re.search(f"{core} {test}: {traces:,} traces .* 0 leaks", done.stdout)
        assert re.search(rf"{core} {test}, masks off: .* \d+,\d+ leaks", done.stdout)
    assert f"masks on, {traces:,} traces" in plot.read_text()


@pytest.mark.parametrize(
    ("setting", "message"),
    [("TRACES=10", "from 256"), ("CORE=rv32e", "rv32e"), ("SET=usaber", "usaber")],
)
def test_a_wrong_setting_is_named(setting, message):
    done = leakage(setting)
    assert done.returncode and message in done.stderr and "Traceback" not in done.stderr
