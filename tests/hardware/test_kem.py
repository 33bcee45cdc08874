"""The whole KEM, through `make serve`: the device protocol, the C driver and the bus port."""

import hashlib
from functools import partial

import pytest

from saber_kem import conformance, kat
from saber_kem.sets import ROUND_3
from tests.digests import DIGESTS
from tests.firmware.harness import make, serve
from tests.sampling import sampled
from tools.hw import published
from tools.hw.core import OPERATIONS
from tools.hw.record import recorded

NAMES = [params.name for params in ROUND_3]

# Keygen, encaps and decaps at level 3.
MOST_CYCLES = {"tmvp": (1500, 2000, 2400), "ntt": (3060, 4961, 5910)}
MOST_CYCLES_IN_ALL = {"schoolbook": 301_000, "nano": 888_000}
SMOP_OVERHEAD = 1000


@pytest.fixture(scope="module")
def report(config, request):
    records, rejections = (10, 20) if request.config.getoption("--long") else (2, 4)
    with serve(f"TARGET={config}") as device:
        assert (device.info.name, list(device.info.sets)) == (config, NAMES)
        return conformance.run(device, records=records, rejections=rejections)


def test_known_answers_rejections_bad_lines_and_constant_time(report):
    assert not report.failures
    assert all(set(report.cycles[name]) == set(OPERATIONS) for name in NAMES)


def test_cycles_are_within_the_limits_and_as_recorded(config, report):
    cycles = {
        name: [report.cycles[name][operation][0] for operation in OPERATIONS] for name in NAMES
    }
    if config in MOST_CYCLES:
        assert all(n <= most for n, most in zip(cycles["saber"], MOST_CYCLES[config], strict=True))
    elif config in MOST_CYCLES_IN_ALL:
        assert sum(cycles["saber"]) <= MOST_CYCLES_IN_ALL[config]
    else:
        for name in NAMES:
            for count, floor in zip(cycles[name], published.smop_floors(config)[name], strict=True):
                assert floor < count <= floor + SMOP_OVERHEAD
    assert cycles == recorded()[config]["cycles"], "run `make hw-report MEASURE=cycles`"


@pytest.mark.xdist_group("smop8")
@pytest.mark.parametrize("params", sampled(ROUND_3, ROUND_3[0]), ids=NAMES)
def test_all_official_records_on_smop8(params):
    with serve("TARGET=smop8") as device:
        keygen, encaps = partial(device.keygen, params.name), partial(device.encaps, params.name)
        records = list(kat.records(keygen, encaps))
        text = kat.render(params, records)
        assert hashlib.sha256(text.encode()).hexdigest() == DIGESTS[params.name]
        for record in records:
            assert device.decaps(params.name, record.sk, record.ct) == record.ss


@pytest.mark.parametrize("target", ["area", "route", "route-up5k", "rtl-files", "verilog", "prove"])
def test_an_unknown_configuration_is_named(target):
    done = make(target, "CONFIG=smop3", check=False)
    assert done.returncode and b"smop3 is not one of" in done.stderr and b"smop8" in done.stderr
