"""Prepared public keys: one stored format on every core, and the bytes of the plain call."""

import hashlib

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.bulk import Bulk
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Status
from tests.library.harness.targets import CORES, MAIN_PROFILES, machine, profiles


class Prepared(Bulk):
    def prepare_pk(self, pk):
        size = self.machine.call("saber_prepared_pk_bytes", self.set)
        return self.lay_out("prepare_pk", {"prepared": size}, {"pk": pk})

    def encaps_prepared(self, prepared, coins):
        outputs = {"ct": self.params.ct_bytes, "ss": 32}
        return self.lay_out("encaps_prepared", outputs, {"prepared": prepared, "coins": coins})


def as_documented(params, pk):
    rows = model.expand_matrix(params, pk[-32:])
    rows = zip(*rows, strict=True) if params.transposed_encrypt else rows
    entries = [[c << 13 - params.q_bits for c in entry] for row in rows for entry in row]
    matrix = model.pack(13, entries)
    header = b"SaberPK\1" + params.name.encode().ljust(24, b"\0")
    return header + matrix + pk + model.symmetric(params).h(pk)


def assert_serves(target, profile, set_name, misalignment=0):
    saber, honest = Prepared(machine(target), profile, set_name), exchange(set_name)
    saber.misalignment = misalignment
    prepared = saber.make(saber.prepare_pk(honest.pk))
    assert prepared == as_documented(saber.params, honest.pk)
    assert saber.make(saber.encaps_prepared(prepared, honest.encaps_coins)) == (
        honest.ct,
        honest.ss,
    )


@pytest.mark.parametrize("profile", profiles("host"))
def test_every_set_with_every_profile(profile):
    for set_name in SETS if profile in MAIN_PROFILES else ["saber-plus3", "saber-r1"]:
        assert_serves("host", profile, set_name)


@pytest.mark.parametrize("profile", MAIN_PROFILES)
@pytest.mark.parametrize("target", ["sanitized", "powerpc", *CORES])
def test_every_core_at_any_alignment(target, profile):
    assert_serves(target, profile, "lightsaber", misalignment=3)


def test_version_1_never_changes():
    saber = Prepared(machine("host"), "fast", "saber")
    prepared = saber.make(saber.prepare_pk(hashlib.shake_128(b"version 1").digest(992)))
    assert (
        hashlib.sha256(prepared).hexdigest()
        == "9e12bdb883b2d962f05244472e31d9722b257af07b8e8714f8d36505c89184a6"
    )


def test_bad_arguments():
    saber, honest = Prepared(machine("host"), "fast", "saber"), exchange("saber")
    prepared = saber.make(saber.prepare_pk(honest.pk))
    saber.assert_refuses_each_bad_argument(lambda: saber.prepare_pk(honest.pk))
    saber.assert_refuses_each_bad_argument(
        lambda: saber.encaps_prepared(prepared, honest.encaps_coins)
    )


def test_only_a_key_prepared_for_this_set_is_taken():
    saber, honest = Prepared(machine("host"), "fast", "saber"), exchange("saber")
    others = [as_documented(SETS[name], exchange(name).pk) for name in ("saber-sharp", "firesaber")]
    ours = as_documented(saber.params, honest.pk)
    for key in [*others, honest.pk, b"\xff" * len(ours), ours[:7] + b"\2" + ours[8:]]:
        saber.assert_refuses(saber.encaps_prepared(key, honest.encaps_coins), Status.PREPARED_KEY)


@pytest.mark.parametrize("core", CORES)
def test_the_dead_stack_does_not_depend_on_the_coins(core):
    saber = Prepared(machine(core), "small", "lightsaber")
    prepared, stacks = as_documented(saber.params, exchange("lightsaber").pk), set()
    for seed in (0, 1):
        saber.machine.paint_stack()
        saber.make(saber.encaps_prepared(prepared, exchange("lightsaber", seed).encaps_coins))
        stacks.add(bytes(saber.machine.dead_stack()))
    assert len(stacks) == 1
