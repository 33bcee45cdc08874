"""A call leaves nothing that depends on a secret, in its workspace or on the stack."""

import pytest

from tests.library.harness.residue import SETS, Watched, deepest_difference, found_on_stack, stacks
from tests.library.harness.targets import (
    CORES,
    EACH_COMPILER,
    MAIN_PROFILES,
    machine,
    profiles,
    with_profiles,
)

WIPING_FRAME_BYTES = 16  # all that may lie deeper than the cleared stack


@pytest.mark.parametrize(("core", "profile"), with_profiles(*CORES))
def test_cores_leave_equal_stacks(core, profile):
    for set_name in SETS:
        saber = Watched(machine(core), profile, set_name)
        cleared = saber.machine.call("probe_stack_bytes", saber.profile)
        for stack in stacks(saber, 0):
            unreached = stack.index(bytes(cleared))
            assert unreached <= WIPING_FRAME_BYTES, (
                f"{set_name}: clears {cleared}, used {len(stack)}"
            )
        assert deepest_difference(saber) == 0, set_name


@pytest.mark.parametrize("core", CORES)
def test_cores_show_planted_residue(core):
    assert deepest_difference(Watched(machine(core), machine(core).call("fault_residue"), "saber"))


@pytest.mark.parametrize("profile", profiles("host"))
def test_host_leaves_no_secret(profile):
    for set_name in SETS:
        assert not found_on_stack(Watched(machine("host"), profile, set_name))


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_no_compiler_leaves_a_secret(target):
    for profile in MAIN_PROFILES:
        assert not found_on_stack(Watched(machine(target), profile, "saber")), profile


def test_host_shows_planted_residue():
    assert found_on_stack(Watched(machine("host"), machine("host").call("fault_residue"), "saber"))
