"""The documented stack is a promise, and so is what the FE310's cycle model relies on."""

import pytest

from saber_kem import _figures
from tests import tolerance
from tests.library.harness.bulk import Bulk
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library, Status
from tests.library.harness.targets import CORES, LEVELS, MAIN_PROFILES, machine, with_profiles
from tests.sampling import sets_to_try
from tools.meter.images import measure
from tools.report.tables import stack_bytes

FURTHER_BULK_STACK = 160  # as docs/figures.md allows


class Gauged(Library):
    deepest = 0

    def status(self, name, *arguments):
        status = super().status(name, *arguments)
        self.deepest = max(self.deepest, len(self.machine.dead_stack()))
        return status


class GaugedBulk(Gauged, Bulk):
    pass


def allowed_stack(core, profile):
    return stack_bytes(core, profile) + tolerance.stack(core)


def stack_of_an_exchange(core, profile, set_name):
    saber = Gauged(machine(core), profile, set_name)
    saber.assert_exchange(exchange(set_name))
    assert saber.check_secret_key(exchange(set_name).sk) == Status.OK
    return saber.deepest


@pytest.mark.parametrize(("core", "profile"), with_profiles(*CORES))
def test_every_set_runs_within_the_documented_memory(core, profile, long_run):
    for set_name in sets_to_try(long_run or profile == "small"):
        assert stack_of_an_exchange(core, profile, set_name) <= allowed_stack(core, profile), (
            set_name
        )
    for row in (row for row in _figures.rows(core) if row.profile == profile):
        assert Library(machine(core), profile, row.set).work_bytes == row.workspace


@pytest.mark.parametrize("profile", MAIN_PROFILES)
@pytest.mark.parametrize("core", CORES)
def test_expanded_keys_and_batches_run_within_the_documented_stack(core, profile):
    saber, honest = GaugedBulk(machine(core), profile, "lightsaber"), exchange("lightsaber")
    public, secret = saber.make(saber.expand_pk(honest.pk)), saber.make(saber.expand_sk(honest.sk))
    saber.make(saber.encaps_expanded(public, honest.encaps_coins))
    saber.make(saber.decaps_expanded(secret, honest.ct))
    saber.make(saber.keygen_batch([honest.keygen_coins]))
    for pk, sk in [([honest.pk], [honest.sk]), (public, secret)]:
        saber.make(saber.encaps_batch(pk, [honest.encaps_coins]))
        saber.make(saber.decaps_batch(sk, [honest.ct]))
    assert 0 < saber.deepest <= allowed_stack(core, profile) + FURTHER_BULK_STACK


def test_a_planted_deep_frame_is_caught():
    deep = machine("m0").call("fault_residue")
    assert stack_of_an_exchange("m0", deep, "saber") > allowed_stack("m0", "small")


@pytest.mark.parametrize("set_name", [*LEVELS, "firesaber-plus1", "firesaber-plus3"])
@pytest.mark.parametrize("profile", ["fast", "small"])
def test_the_fe310_runs_from_its_cache_and_seldom_reads_flash(profile, set_name):
    for cost in measure("rv32", profile, set_name).costs:
        assert cost.code_touched <= 16384 * (1 + tolerance.share("rv32"))
        assert 0 < cost.flash_loads <= 200
