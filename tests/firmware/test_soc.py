"""The SoC's RTL, running the real firmware."""

import re

import pytest

from saber_kem import conformance
from saber_kem.sets import SETS
from tests.firmware.harness import make, serve
from tests.sampling import sampled
from tools import ROOT
from tools.catalog import COPROCESSORS
from tools.hw import soc
from tools.hw.record import recorded

pytestmark = pytest.mark.xdist_group("soc")

DRIVER_IMAGE = ROOT / "build/firmware/soc-driver.bin"


@pytest.mark.parametrize("config", sampled(COPROCESSORS, "smop8"))
def test_the_driver_conforms_in_constant_time(config, long_run):
    with serve("TARGET=soc", f"CONFIG={config}") as device:
        assert device.info.sets == ("lightsaber", "saber", "firesaber")
        for name in device.info.sets:
            lightest = name == "lightsaber"
            whole = long_run or lightest
            counts = {"records": 2, "rejections": 2} if whole else {"records": 1, "rejections": 0}
            report = conformance.run(device, [name], bad_lines=lightest, **counts)
            assert list(report.cycles) == [name] and not report.failures


def test_the_software_library_conforms_in_constant_time():
    with serve("TARGET=soc-software") as device:
        report = conformance.run(device, ["lightsaber"], records=1, rejections=1, bad_lines=False)
    assert report.cycles and not report.failures


def test_smop8_is_thirty_times_as_fast_as_the_software():
    table = make("soc-report", "CONFIG=smop8", "SET=saber", "PROFILE=fast").stdout.decode()
    speed_ups = [float(figure) for figure in re.findall(r"([\d.]+)×", table)]
    assert len(speed_ups) == 4 and min(speed_ups) >= 30, table


@pytest.mark.long
@pytest.mark.parametrize(("config", "limit"), [("tmvp", 10_000), ("ntt", 16_500)])
def test_all_three_operations_with_their_transfers(config, limit):
    make("soc-images")
    [counts] = soc.measure(config, DRIVER_IMAGE, [SETS["saber"]])
    assert sum(counts) <= limit


def test_driver_and_transfers_leave_tmvp_its_10_000_cycles():
    """They cost the same beside every multiplier, and this one is quick to build."""
    make("soc-images")
    [counts] = soc.measure("smop8", DRIVER_IMAGE, [SETS["saber"]])
    own = {name: sum(recorded()[name]["cycles"]["saber"]) for name in ("smop8", "tmvp")}
    assert sum(counts) - own["smop8"] + own["tmvp"] <= 10_000


def test_the_driver_with_the_dma_master():
    image = ROOT / "build/firmware/soc-test-driver.bin"
    make(str(image.relative_to(ROOT)))
    steps = {}
    with soc.Soc("smop8", image) as device:
        while "end" not in steps:
            name, value = device.receive().decode().split()
            steps[name] = int(value)
    assert 0 < steps.pop("wait_for_the_wipe") < COPROCESSORS["smop8"].wipe_cycles
    failures = {name: value for name, value in steps.items() if value}
    assert failures == {"bad_input": 24, "bad_output": 24, "time_out": 18, "bad_key": 5}


def test_an_unknown_configuration_gets_the_choices():
    done = make("serve", "TARGET=soc", "CONFIG=smop3", check=False)
    assert done.returncode and b"is not one of: smop2" in done.stderr
