"""A call leaves nothing that depends on a secret, in its workspace or on the stack."""

import subprocess
from contextlib import contextmanager

import pytest
import unicorn

from tests.library.harness.bulk import Bulk
from tests.library.harness.exchanges import exchange
from tests.library.harness.residue import (
    SETS,
    Watched,
    assert_no_residue,
    assert_wiped,
    deepest_difference,
    found_on_stack,
    stacks,
)
from tests.library.harness.targets import (
    CORES,
    EACH_COMPILER,
    MAIN_PROFILES,
    WITHOUT_M,
    machine,
    profiles,
    with_profiles,
    with_sampled_profiles,
)
from tools import ROOT

NEEDLESS_BYTES = 48  # a frame that a tail call has left, or the unwritten end of one


class WatchedBulk(Watched, Bulk):
    pass


@contextmanager
def stacks_before_the_wipe(machine):
    """The last use of saber_wipe_lanes in a call is on the workspace, just before."""
    found, at, emulator = [], machine.symbol("saber_wipe_lanes") & ~1, machine.emulator
    hook = emulator.hook_add(
        unicorn.UC_HOOK_CODE, lambda *_: found.append(machine.dead_stack()), begin=at, end=at
    )
    emulator.ctl_flush_tb()
    try:
        yield found
    finally:
        emulator.hook_del(hook)
        emulator.ctl_flush_tb()


@pytest.mark.parametrize(("core", "profile"), with_profiles(*CORES) + WITHOUT_M)
def test_cores_wipe_what_they_used_and_leave_equal_stacks(core, profile, long_run):
    for set_name in SETS if long_run or core in CORES else SETS[:1]:
        assert_no_residue(Watched(machine(core), profile, set_name))


@pytest.mark.parametrize(("core", "profile"), with_sampled_profiles(*CORES))
def test_cores_wipe_little_more_than_they_used(core, profile):
    saber = Watched(machine(core), profile, "lightsaber")
    with stacks_before_the_wipe(saber.machine) as before:
        for stack in stacks(saber, 0):
            assert 0 <= len(stack) - len(before[-1]) <= NEEDLESS_BYTES


@pytest.mark.parametrize("profile", MAIN_PROFILES)
@pytest.mark.parametrize("core", CORES)
def test_cores_wipe_what_an_expanded_key_used(core, profile):
    """With no XOF beneath the multiplier, another frame is the deepest."""
    saber, honest = WatchedBulk(machine(core), profile, "lightsaber"), exchange("lightsaber")
    key = saber.make(saber.expand_sk(honest.sk))
    assert_wiped(saber.stack)
    saber.make(saber.decaps_expanded(key, honest.ct))
    assert_wiped(saber.stack)


@pytest.mark.parametrize("core", CORES)
def test_cores_show_planted_residue(core):
    saber = Watched(machine(core), machine(core).call("fault_residue"), "saber")
    assert deepest_difference(saber)
    with pytest.raises(AssertionError, match="not wiped"):
        assert_no_residue(saber)


@pytest.mark.parametrize("profile", profiles("host"))
def test_host_leaves_no_secret(profile):
    for set_name in SETS:
        assert not found_on_stack(Watched(machine("host"), profile, set_name))


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_no_compiler_leaves_a_secret(target):
    for profile in MAIN_PROFILES:
        saber = Watched(machine(target), profile, "saber")
        assert not found_on_stack(saber), profile
        assert_no_residue(saber)


def test_host_shows_planted_residue():
    saber = Watched(machine("host"), machine("host").call("fault_residue"), "saber")
    assert found_on_stack(saber)
    with pytest.raises(AssertionError, match="not wiped"):
        assert_no_residue(saber)


def test_a_second_stack_is_refused():
    command = ["clang", "-fsanitize=safe-stack", "-Iinclude", "-Isrc", "-E", "src/kem/api.c"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode and "SafeStack would keep secrets" in result.stderr
