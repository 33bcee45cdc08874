"""The back ends agree on exchange after exchange; `make soak` runs these with --long."""

import os
import subprocess
from itertools import cycle

import pytest

from saber_kem import model
from tests.library.harness.targets import CORES, MAIN_PROFILES, library
from tools import ROOT
from tools.meter.exchange import Exchange, from_coins
from tools.meter.images import make

pytestmark = pytest.mark.xdist_group("soak")


def soak(target, exchanges, threads=1, sample=0, fault=""):
    make(f"soaker-{target}")
    program = ROOT / "build" / target / ("soak-planted" if fault else "soak")
    environment = os.environ | {"FAULT": fault, "TSAN_OPTIONS": "halt_on_error=1"}
    line = [program, *map(str, (exchanges, threads, sample))]
    return subprocess.run(line, env=environment, capture_output=True, text=True, check=False)


def repeat_elsewhere(line, profile):
    set_name, *fields = line.split()
    *honest, received, opened = map(bytes.fromhex, fields)
    honest = Exchange(*honest)
    assert from_coins(set_name, honest.keygen_coins, honest.encaps_coins) == honest
    assert model.decaps(set_name, honest.sk, received) == opened
    for core in CORES:
        saber = library(core, profile, set_name)
        saber.assert_exchange(honest)
        assert received == honest.ct or saber.decaps(honest.sk, received) == opened


def test_back_ends_agree(long_run):
    exchanges, sample = (1_000_000, 1000) if long_run else (1500, 250)
    done = soak("host", exchanges, sample=sample)
    assert (done.returncode, done.stderr) == (0, f"{exchanges} exchanges agree\n")
    lines = done.stdout.splitlines()
    assert len(lines) == exchanges // sample
    for line, profile in zip(lines, cycle(MAIN_PROFILES)):
        repeat_elsewhere(line, profile)
    print(f"{exchanges:,} exchanges agree; {len(lines):,} also on the model and on each core")


def test_threads_share_keys(long_run):
    exchanges = 2000 if long_run else 16
    done = soak("threads", exchanges, threads=4)
    assert (done.returncode, done.stderr) == (0, f"{exchanges} exchanges agree\n")
    print(f"{exchanges:,} exchanges in each of four threads, with no race")


def test_a_wrong_bit_is_found():
    done = soak("host", 100, fault="wrong-bit")
    assert done.returncode == 1 and "mismatch in batches" in done.stderr


def test_a_wrong_sample_is_found():
    line = soak("host", 1, sample=1).stdout.strip()
    with pytest.raises(AssertionError):
        repeat_elsewhere(f"{line[:-1]}{int(line[-1], 16) ^ 1:x}", "fast")


def test_a_write_to_a_shared_key_is_found():
    done = soak("threads", 16, threads=4, fault="race")
    assert done.returncode != 0 and "ThreadSanitizer: data race" in done.stderr
