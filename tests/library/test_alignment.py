"""Byte buffers may lie at any address, and nothing beside them is touched."""

from functools import cache

import pytest

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.targets import (
    CORES,
    MAIN_PROFILES,
    library,
    machine,
    with_profiles,
    with_sampled_profiles,
)
from tests.library.harness.trapping import Trapping
from tools.meter.machine import Fault

trapping = cache(Trapping)


@pytest.mark.parametrize(("target", "profile"), with_profiles("sanitized", "host"))
def test_host(target, profile):
    for set_name in ("lightsaber-plus3", "saber", "firesaber"):
        saber = library(target, profile, set_name)
        for saber.misalignment in range(8):
            saber.assert_exchange(exchange(set_name))


@pytest.mark.parametrize(("core", "profile"), with_sampled_profiles(*CORES))
def test_cores(core, profile, long_run):
    saber = Library(trapping(core), profile, "lightsaber")
    for saber.misalignment in range(1, 8) if long_run or profile in MAIN_PROFILES else [3]:
        saber.machine.traps.clear()
        saber.assert_exchange(exchange("lightsaber"))
        assert set(saber.machine.traps) == set()


@pytest.mark.parametrize("core", ["rv32", "m4"])
def test_a_planted_unaligned_load_is_noted(core):
    found = trapping(core)
    found.traps.clear()
    found.call("fault_load_words", found.allocate(bytes(16), 2))
    assert set(found.traps) == {"fault_load_words"}


@pytest.mark.parametrize(
    ("target", "fault", "index", "read_only"),
    [
        ("host", "fault_read", 16, False),
        ("host", "fault_write", 0, True),
        ("sanitized", "fault_read", -1, False),
        ("m4", "fault_write", 16, False),
        ("m4", "fault_write", 0, True),
    ],
)
def test_a_planted_stray_access_is_caught(target, fault, index, read_only):
    found = machine(target)
    found.free_all()
    buffer = found.allocate(bytes(16), read_only=read_only)
    assert found.call("fault_read", buffer, 15) & 0xFF == 0
    with pytest.raises(Fault):
        found.call(fault, buffer + index, 0)
    found.free_all()


def test_a_planted_overflow_is_caught():
    with pytest.raises(Fault, match="overflow"):
        machine("sanitized").call("fault_promote", 0xFFFF, 0xFFFF)


@pytest.mark.parametrize("core", CORES)
def test_a_planted_clobber_is_caught(core):
    """Every call on a core has canaries in the registers that it must preserve."""
    with pytest.raises(Fault, match="must preserve"):
        machine(core).call("fault_clobber", 0)
