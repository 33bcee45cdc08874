"""The SoC's RTL, running the real firmware."""

import re

import pytest

from saber_kem import conformance
from tests.firmware.harness import make, serve
from tests.sampling import sampled
from tools.catalog import COPROCESSORS

pytestmark = pytest.mark.xdist_group("soc")


@pytest.mark.parametrize("config", sampled(COPROCESSORS, "smop8"))
def test_the_driver_conforms_in_constant_time(config, long_run):
    with serve("TARGET=soc", f"CONFIG={config}") as device:
        assert device.info.sets == ("lightsaber", "saber", "firesaber")
        for name in device.info.sets:
            whole = long_run or name == "lightsaber"
            counts = {"records": 2, "rejections": 2} if whole else {"records": 1, "rejections": 0}
            report = conformance.run(device, [name], bad_lines=whole, **counts)
            assert list(report.cycles) == [name] and not report.failures


def test_the_software_library_conforms_in_constant_time():
    with serve("TARGET=soc-software") as device:
        report = conformance.run(device, ["lightsaber"], records=1, rejections=1, bad_lines=False)
    assert report.cycles and not report.failures


def test_smop8_is_thirty_times_as_fast_as_the_software():
    table = make("soc-report", "CONFIG=smop8", "SET=saber", "PROFILE=fast").stdout.decode()
    speed_ups = [float(figure) for figure in re.findall(r"([\d.]+)×", table)]
    assert len(speed_ups) == 4 and min(speed_ups) >= 30, table


def test_an_unknown_configuration_gets_the_choices():
    done = make("serve", "TARGET=soc", "CONFIG=smop3", check=False)
    assert done.returncode and b"is not one of: smop2" in done.stderr
