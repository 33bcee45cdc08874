"""A batch gives the bytes of as many plain calls, whatever its count."""

from functools import cache

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.bulk import TaintedBulk, bulk
from tests.library.harness.exchanges import flip
from tests.library.harness.library import Status
from tests.library.harness.targets import (
    CORES,
    EACH_COMPILER,
    library,
    profiles,
    under_valgrind,
)
from tools.meter.exchange import Exchange


@cache
def plain(set_name, seed):
    """By the portable plain calls, which other tests hold against the model."""
    saber, coins = library("host", "portable-small", set_name), model.xof(bytes([seed]), 128)
    pk, sk = saber.keygen(coins[:96])
    return Exchange(coins[:96], coins[96:], pk, sk, *saber.encaps(pk, coins[96:]))


def columns(set_name, count):
    exchanges = [plain(set_name, seed) for seed in range(count)]
    return Exchange(*map(list, zip(*exchanges, strict=True)))


def assert_decapsulates(saber, keys, sks, cts, secrets):
    """Every third ciphertext is altered, so that each way of a group meets both outcomes."""
    altered = [flip(ct, 997 * i % (8 * len(ct))) if i % 3 == 1 else ct for i, ct in enumerate(cts)]
    expected = [
        ss if sent == ct else model.rejection_key(sk, sent, saber.params)
        for ss, sk, ct, sent in zip(secrets, sks, cts, altered, strict=True)
    ]
    assert saber.make(saber.decaps_batch(keys, altered)) == b"".join(expected)


def assert_batches(saber, count):
    many, join = columns(saber.params.name, count), b"".join
    assert saber.make(saber.keygen_batch(many.keygen_coins)) == (join(many.pk), join(many.sk))
    found = saber.make(saber.encaps_batch(many.pk, many.encaps_coins))
    assert found == (join(many.ct), join(many.ss))
    assert_decapsulates(saber, many.sk, many.sk, many.ct, many.ss)

    pk, sk, oracle = many.pk[0], many.sk[0], library("host", "portable-small", saber.params.name)
    secrets, cts = zip(*(oracle.encaps(pk, coins) for coins in many.encaps_coins), strict=True)
    public, secret = saber.make(saber.expand_pk(pk)), saber.make(saber.expand_sk(sk))
    assert saber.make(saber.encaps_batch(public, many.encaps_coins)) == (join(cts), join(secrets))
    assert_decapsulates(saber, secret, [sk] * count, cts, secrets)


@pytest.mark.parametrize("set_name", SETS)
def test_every_count(set_name):
    saber = bulk("sanitized", "fast", set_name)
    for count in (1, 2, 3, 4, 5, 11):
        saber.misalignment = count % 8
        assert_batches(saber, count)


@pytest.mark.parametrize("profile", profiles("host"))
def test_every_profile(profile):
    for set_name in SETS:
        assert_batches(bulk("host", profile, set_name), 2)


@pytest.mark.parametrize("core", CORES)
def test_cores(core):
    assert_batches(bulk(core, "fast", "lightsaber"), 2)


@pytest.mark.parametrize("profile", ["fast", "small"])
def test_one_key_out_of_range_fails_the_whole_batch(profile):
    saber, many = bulk("sanitized", profile), columns("saber", 6)
    for bad in range(6):
        sks = [flip(sk, 7) if i == bad else sk for i, sk in enumerate(many.sk)]
        saber.assert_refuses(saber.decaps_batch(sks, many.ct), Status.KEY_RANGE)


def each_function(saber, count):
    many = columns("saber", 2)
    public = saber.make(saber.expand_pk(many.pk[0]))
    secret = saber.make(saber.expand_sk(many.sk[0]))
    many = Exchange(*(column[:count] for column in many))
    return [
        lambda: saber.keygen_batch(many.keygen_coins),
        lambda: saber.encaps_batch(many.pk, many.encaps_coins),
        lambda: saber.decaps_batch(many.sk, many.ct),
        lambda: saber.encaps_batch(public, many.encaps_coins),
        lambda: saber.decaps_batch(secret, many.ct),
    ]


@pytest.mark.parametrize(("target", "profile"), [("sanitized", "fast"), ("rv32", "small")])
def test_each_bad_argument(target, profile):
    saber = bulk(target, profile)
    for lay_out in each_function(saber, 2):
        saber.assert_refuses_each_bad_argument(lay_out)


@pytest.mark.parametrize("profile", ["fast", "small"])
def test_an_empty_batch_needs_no_buffers(profile):
    saber = bulk("sanitized", profile)
    for lay_out in each_function(saber, 0):
        call = lay_out()
        null = dict.fromkeys({"pk", "sk", "ct", "ss", "coins"} & set(call.arguments), 0)
        capacities = {f"{name}_size": 64 for name in call.outputs}
        assert saber.attempt(call, **null)[0] == Status.OK
        assert saber.attempt(call, **null, **capacities)[0] == Status.OK


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_valgrind_finds_no_use_of_a_secret(target):
    valgrind = under_valgrind(target)
    before = valgrind.complaints()
    assert_batches(TaintedBulk(valgrind, "fast", "lightsaber-plus2"), 5)
    assert_batches(TaintedBulk(valgrind, "small", "lightsaber"), 2)
    assert valgrind.complaints() == before, valgrind.log()
