"""Expanded keys give the bytes of the plain calls, with every set and profile."""

import subprocess

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.firmware.harness import build
from tests.library.harness.bulk import bulk
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import Status
from tests.library.harness.targets import CORES, MAIN_PROFILES, profiles, with_profiles
from tools import ROOT
from tools.emulator.emulator import Emulator

HONEST = exchange("saber")


def assert_exchange(saber):
    honest = exchange(saber.params.name)
    public, secret = saber.make(saber.expand_pk(honest.pk)), saber.make(saber.expand_sk(honest.sk))
    assert saber.make(saber.encaps_expanded(public, honest.encaps_coins)) == (honest.ct, honest.ss)
    assert saber.make(saber.decaps_expanded(secret, honest.ct)) == honest.ss
    altered = flip(honest.ct, 8 * len(honest.ct) - 1)
    assert saber.make(saber.decaps_expanded(secret, altered)) == model.rejection_key(
        honest.sk, altered, saber.params
    )


@pytest.mark.parametrize("profile", profiles("host"))
def test_every_set(profile):
    for offset, set_name in enumerate(SETS):
        saber = bulk("sanitized" if profile in MAIN_PROFILES else "host", profile, set_name)
        saber.misalignment = offset % 8
        assert_exchange(saber)


@pytest.mark.parametrize(
    ("target", "profile"),
    [*with_profiles("m4"), *((t, p) for t in ("rv32", "m0", "powerpc") for p in MAIN_PROFILES)],
)
def test_other_processors(target, profile):
    """The profiles take the sets in turn."""
    assert_exchange(bulk(target, profile, list(SETS)[profiles(target).index(profile) % len(SETS)]))


@pytest.mark.parametrize("profile", MAIN_PROFILES)
def test_on_the_stm32f4(profile):
    with Emulator("stm32f4", build("expanded", "stm32f4", f"PROFILE={profile}")) as board:
        assert board.receive() == b"ready"
        for set_name in SETS:
            honest = exchange(set_name)
            coins = honest.keygen_coins.hex(), honest.encaps_coins.hex()
            board.send(" ".join(["record", set_name, *coins]).encode())
            rejected = model.rejection_key(honest.sk, flip(honest.ct, 0), set_name)
            expected = [field.hex() for field in (honest.ct, honest.ss, honest.ss, rejected)]
            assert board.receive().decode().split() == ["ok", *expected], set_name


@pytest.mark.parametrize("profile", ["fast", "small"])
def test_a_wrong_hash_is_trusted_as_the_plain_call_trusts_it(profile):
    saber, sk = bulk("host", profile), flip(HONEST.sk, 8 * (len(HONEST.sk) - 64))
    found = saber.make(saber.decaps_expanded(saber.make(saber.expand_sk(sk)), HONEST.ct))
    assert found == model.decaps(saber.params, sk, HONEST.ct) != HONEST.ss


@pytest.fixture(params=[("sanitized", "fast"), ("rv32", "small")], ids="-".join)
def saber(request):
    return bulk(*request.param)


def test_each_bad_argument(saber):
    public, secret = saber.make(saber.expand_pk(HONEST.pk)), saber.make(saber.expand_sk(HONEST.sk))
    saber.assert_refuses_each_bad_argument(lambda: saber.expand_pk(HONEST.pk))
    saber.assert_refuses_each_bad_argument(lambda: saber.expand_sk(HONEST.sk))
    saber.assert_refuses_each_bad_argument(lambda: saber.encaps_expanded(public, bytes(32)))
    saber.assert_refuses_each_bad_argument(lambda: saber.decaps_expanded(secret, HONEST.ct))


def test_a_key_out_of_range_is_refused(saber):
    s = [[0] * 256] * 2 + [[0] * 255 + [5]]
    sk = model.pack(13, s) + HONEST.sk[3 * 416 :]
    saber.assert_refuses(saber.expand_sk(sk), Status.KEY_RANGE)


def test_a_foreign_key_is_refused():
    saber, *others = (
        bulk("sanitized", *choice)
        for choice in [("small", "saber"), ("tiny", "saber"), ("small", "saber-sharp")]
    )
    public, secret = saber.make(saber.expand_pk(HONEST.pk)), saber.make(saber.expand_sk(HONEST.sk))
    foreign = [other.make(other.expand_sk(HONEST.sk)) for other in others]
    for key in (*foreign, public.ljust(len(secret)), bytes(len(secret)), HONEST.sk, b""):
        saber.assert_refuses(saber.decaps_expanded(key, HONEST.ct), Status.EXPANDED_KEY)
    saber.assert_refuses(saber.encaps_expanded(secret, bytes(32)), Status.EXPANDED_KEY)


@pytest.mark.parametrize("profile", MAIN_PROFILES)
@pytest.mark.parametrize("core", CORES)
def test_cores_leave_equal_stacks(core, profile):
    saber = bulk(core, profile, "lightsaber")

    def stacks(seed):
        honest = exchange("lightsaber", seed)
        secret = saber.make(saber.expand_sk(honest.sk))
        yield saber.machine.dead_stack()
        saber.make(saber.decaps_expanded(secret, flip(honest.ct, 0) if seed else honest.ct))
        yield saber.machine.dead_stack()
        saber.make(saber.encaps_expanded(saber.make(saber.expand_pk(honest.pk)), honest.ss))
        yield saber.machine.dead_stack()
        saber.make(saber.keygen_batch([honest.keygen_coins]))
        yield saber.machine.dead_stack()
        saber.make(saber.encaps_batch([honest.pk], [honest.encaps_coins]))
        yield saber.machine.dead_stack()
        saber.make(saber.decaps_batch([honest.sk], [flip(honest.ct, 0) if seed else honest.ct]))
        yield saber.machine.dead_stack()

    assert list(stacks(0)) == list(stacks(1))


@pytest.mark.parametrize("target", ["host", *CORES])
def test_the_constants_are_the_sizes(target):
    lines = ["#include <saber/bulk.h>"]
    for profile in profiles(target):
        for kind in ("expanded_pk", "expanded_sk", "batch_work"):
            sizes = {name: bulk(target, profile, name).size(kind) for name in SETS}
            for name, size in (sizes | {"any": max(sizes.values())}).items():
                constant = f"8 * SABER_{kind.upper()}_LEN({profile}, {name})".replace("-", "_")
                lines.append(f'_Static_assert({constant} == {size}, "{constant}");')
    command = [ROOT / "build" / target / "cc", "-fsyntax-only", "-xc", "-", "-xnone"]
    result = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
