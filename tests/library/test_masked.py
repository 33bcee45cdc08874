"""saber/masked.h gives the secrets of the plain call, and stops cleanly when it cannot."""

import hashlib
from random import Random

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.edge_cases import decapsulations, keys_out_of_range
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import DIRT, Status
from tests.library.harness.masked import HEADER, Masked, join
from tests.library.harness.memory import native, read_native, read_words
from tests.library.harness.products import inner_products
from tests.library.harness.programs import compiler_says, run_the_program_in
from tests.library.harness.targets import CORES, FOREIGN, LEVELS, machine, profiles
from tests.sampling import sampled
from tools.meter.images import build_image
from tools.meter.machine import Machine


def masked(target, set_name="saber", profile="fast"):
    return Masked(machine(target), profile, set_name)


def calls_of_fill(saber):
    return read_words(saber.machine, saber.port, 4)[3]


def assert_answers(saber):
    honest = exchange(saber.params.name)
    assert saber.decaps(honest.sk, honest.ct) == honest.ss
    altered = flip(honest.ct, 8 * len(honest.ct) - 1)
    assert saber.decaps(honest.sk, altered) == model.rejection_key(honest.sk, altered)
    assert saber.machine.read(saber.work, saber.work_bytes) == bytes(saber.work_bytes)


@pytest.mark.parametrize("set_name", LEVELS)
@pytest.mark.parametrize("target", ["host", "sanitized", *FOREIGN, *CORES])
def test_every_level_at_any_alignment(target, set_name):
    saber = masked(target, set_name)
    saber.misalignment = LEVELS.index(set_name)
    assert_answers(saber)


@pytest.mark.parametrize(
    ("target", "set_name"),
    sampled(
        [(core, name) for core in ("rv32e", "rv32i") for name in LEVELS], ("rv32e", "lightsaber")
    ),
)
def test_cores_with_no_multiplier(target, set_name):
    assert_answers(masked(target, set_name, "tiny"))


@pytest.mark.parametrize(
    ("target", "profile"),
    [*(("host", p) for p in profiles("host")), *((c, p) for c in CORES for p in ("small", "tiny"))],
)
def test_every_profile(target, profile):
    assert_answers(masked(target, "lightsaber", profile))


@pytest.mark.parametrize("set_name", LEVELS)
@pytest.mark.parametrize("target", ["sanitized", *CORES])
def test_extreme_ciphertexts_and_secrets(target, set_name):
    saber = masked(target, set_name)
    for sk, ct, expected in decapsulations(set_name):
        assert saber.decaps(sk, ct) == expected


@pytest.mark.parametrize("byte", [b"\0", b"\xff"])
@pytest.mark.parametrize("target", ["sanitized", *CORES])
def test_extreme_masks(target, byte, monkeypatch):
    saber = masked(target, "firesaber")
    monkeypatch.setattr(saber.rng, "randbytes", lambda size: byte * size)
    assert_answers(saber)


@pytest.mark.parametrize("target", ["sanitized", "powerpc", *CORES])
def test_the_fractions_of_two_shares_add_up_to_the_product(target):
    """On the operands that give the largest sums, with shares at either end of their range too."""
    device, rng = machine(target), Random(4)
    ends = [lambda: -8, lambda: 2**28 - 9, lambda: rng.choice([-8, 2**28 - 9])]
    for number, (width, a, s, expected) in enumerate(inner_products()):
        draw = [*ends, lambda: rng.randrange(-8, 2**28 - 8)][number % 4]
        ones = [draw() for _ in range(256 * len(s))]
        zeros = [c - one for c, one in zip((c for poly in s for c in poly), ones, strict=True)]
        fractions = []
        for share in zeros, ones:
            device.free_all()
            total, scratch = (device.allocate(DIRT * 1024) for _ in range(2))
            packed, secrets = device.allocate(model.pack(width, a)), native(device, "i", share)
            device.call(
                "probe_share_product",
                total,
                scratch,
                packed,
                width,
                device.allocate(secrets),
                len(s),
            )
            fractions.append(read_native(device, "H", total, 256))
        found = [(x + y >> 3) % 2**width for x, y in zip(*fractions, strict=True)]
        assert found == [c % 2**width for c in expected], number


def split(params, key):
    """The header, both shares, and the public part."""
    end = len(HEADER) + 2 * (128 * params.rank + 32)
    return key[: len(HEADER)], key[len(HEADER) : end], key[end:]


@pytest.mark.parametrize("set_name", LEVELS)
@pytest.mark.parametrize("target", ["host", "powerpc", *CORES])
def test_the_key_is_as_documented_and_each_call_refreshes_it(target, set_name):
    saber, honest = masked(target, set_name), exchange(set_name)
    s, pk, pk_hash, z = model.split_secret_key(saber.params, honest.sk)
    secret = model.pack(4, [[c + 8 for c in poly] for poly in s]) + z
    old = saber.mask_key(honest.sk)
    new = saber.attempt(old, honest.ct)[2]
    shares = []
    for header, both, public in (split(saber.params, key) for key in (old, new)):
        assert (header, join(both), public) == (HEADER, secret, pk + pk_hash)
        shares.append(both)
    assert all(shares[0][at : at + 4] != shares[1][at : at + 4] for at in range(0, len(both), 4))


def test_version_1_never_changes():
    saber, honest = masked("host"), exchange("saber")
    s, pk, pk_hash, z = model.split_secret_key(saber.params, honest.sk)
    one = hashlib.shake_128(b"version 1").digest(416)
    zero = join(model.pack(4, [[c + 8 for c in poly] for poly in s]) + z + one)
    status, shares, _ = saber.attempt(HEADER + zero + one + pk + pk_hash, honest.ct)
    assert (status, join(shares)) == (Status.OK, honest.ss)


@pytest.mark.parametrize("target", ["host", "m4"])
def test_the_generator_fails_at_each_of_its_calls(target):
    saber, honest = masked(target), exchange("saber")
    key = saber.attempt(saber.mask_key(honest.sk), honest.ct)[2]
    for failing_call in range(1, calls_of_fill(saber) + 1):
        status, shares, key = saber.attempt(key, honest.ct, failing_call)
        assert (status, shares, calls_of_fill(saber)) == (Status.RANDOM, bytes(64), failing_call)
        assert saber.machine.read(saber.work, saber.work_bytes) == bytes(saber.work_bytes)
    assert join(saber.attempt(key, honest.ct)[1]) == honest.ss


def masking(saber, sk, failing_call=0):
    ctx, key = saber.context(), saber.output(saber.key_bytes + 8)
    return [ctx, saber.random(failing_call), key, saber.key_bytes + 8, saber.input(sk), len(sk)]


def assert_no_key(saber, arguments, status):
    key, size = arguments[2:4]
    assert saber.status("saber_mask_key", *arguments) == status
    assert not key or saber.machine.read(key, size) == bytes(size)
    assert saber.machine.read(saber.work, saber.work_bytes) == DIRT * saber.work_bytes


def test_masking_a_key_fails_cleanly():
    saber, sk = masked("host"), exchange("saber").sk
    for failing_call in range(1, 5):
        assert_no_key(saber, masking(saber, sk, failing_call), Status.RANDOM)
    for bad in keys_out_of_range("saber"):
        assert_no_key(saber, masking(saber, bad), Status.KEY_RANGE)
    changes = [
        *((at, 0, Status.NULL) for at in (0, 1, 2, 4)),
        (5, len(sk) - 1, Status.INPUT_LENGTH),
    ]
    for at, value, status in [*changes, (3, saber.key_bytes - 1, Status.OUTPUT_SIZE)]:
        arguments = masking(saber, sk)
        arguments[at] = value
        assert_no_key(saber, arguments, status)


def test_masking_a_key_needs_no_workspace():
    saber = masked("host")
    saber.work_bytes = 0
    assert saber.mask_key(exchange("saber").sk).startswith(HEADER)


def assert_refused(saber, key, ct, status, null=None):
    ctx, shares, key_at = saber.context(), saber.output(64), saber.key(key)
    arguments = [ctx, saber.random(), shares, saber.input(ct), len(ct), key_at, len(key)]
    if null is not None:
        arguments[null] = 0
    assert saber.status("saber_masked_decaps", *arguments) == status
    assert saber.machine.read(shares, 64) == (DIRT if null == 2 else b"\0") * 64
    assert (saber.machine.read(key_at, len(key)), calls_of_fill(saber)) == (key, 0)


def test_bad_arguments():
    saber, honest = masked("host"), exchange("saber")
    key, ct = saber.mask_key(honest.sk), honest.ct
    for null in (0, 1, 2, 3, 5):
        assert_refused(saber, key, ct, Status.NULL, null)
    for lengths in [(key[:-1], ct), (key + b"\0", ct), (honest.sk, ct), (key, ct[:-1])]:
        assert_refused(saber, *lengths, Status.INPUT_LENGTH)
    for other in (bytes(len(key)), flip(key, 57)):
        assert_refused(saber, other, ct, Status.MASKED_KEY)
    saber.work_bytes -= 1
    assert_refused(saber, key, ct, Status.WORKSPACE)


@pytest.mark.parametrize("set_name", sorted(SETS.keys() - set(LEVELS)))
def test_other_sets_are_refused(set_name):
    saber, params = masked("host", set_name), SETS[set_name]
    assert (saber.work_bytes, saber.key_bytes) == (0, 0)
    saber.work_bytes = 1 << 14
    assert_no_key(saber, masking(saber, bytes(params.sk_bytes)), Status.UNSUPPORTED)
    assert_refused(saber, HEADER, bytes(params.ct_bytes), Status.UNSUPPORTED)


def test_the_constants_are_the_sizes_and_name_a_set_that_they_refuse():
    for name, like in [*zip(LEVELS, LEVELS, strict=True), ("any", "firesaber")]:
        saber = masked("host", like)
        work = f"8 * SABER_MASKED_WORK_LEN({name}) == {saber.work_bytes}"
        assert (
            compiler_says(
                "masked.h", f"{work} && SABER_MASKED_KEY_BYTES({name}) == {saber.key_bytes}"
            )
            == ""
        )
    assert "saber_90s" in compiler_says("masked.h", "SABER_MASKED_WORK_LEN(saber_90s)")


def test_joining_in_place():
    device, shares = machine("host"), Random(5).randbytes(64)
    device.free_all()
    address = device.allocate(shares)
    device.call("saber_join_shares", address, address)
    assert device.read(address, 32) == join(shares)


@pytest.mark.parametrize("core", CORES)
def test_only_a_program_that_masks_links_any_of_it(core):
    def links(kind):
        symbols = Machine(build_image(core, "fast", "saber", kind=kind), core).symbols
        return [word for word in ("gadget", "share", "fraction") if any(word in s for s in symbols)]

    assert {"gadget", "share"} <= set(links("masked")) and not links("")


def test_the_manuals_program(tmp_path):
    run_the_program_in("docs/masking.md", tmp_path)
