"""Keys and ciphertexts that honest parties never make, answered by the model."""

from functools import cache
from random import Random

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import Status
from tests.library.harness.targets import (
    CORES,
    MAIN_PROFILES,
    library,
    with_sampled_profiles,
)

N = 256
EDGE_SETS = ["lightsaber", "saber", "firesaber", "saber-plus3", "ufiresaber", "saber-r1"]
BACK_ENDS = [
    *with_sampled_profiles("sanitized"),
    *((c, p) for c in CORES for p in MAIN_PROFILES),
]


def with_secret(params, sk, s):
    return model.pack(params.secret_bits, s) + sk[params.secret_bytes :]


def key_for(params, s, seed):
    """A whole secret key around any s, so that its ciphertexts are accepted."""
    matrix = model.expand_matrix(params, seed)
    b = model.rounded_product(
        matrix, s, transposed=not params.transposed_encrypt, q_bits=params.q_bits
    )
    pk = model.pack(10, b) + seed
    return pk, model.pack(params.secret_bits, s) + pk + model.hash_h(pk) + seed


@cache
def encapsulations(set_name):
    params, honest = SETS[set_name], exchange(set_name)
    patterns = [[0], [1023], [512], [511], [511, 512]]
    keys = [model.pack(10, [b * (N // len(b))] * params.rank) + honest.pk[-32:] for b in patterns]
    cases = [(pk, honest.encaps_coins) for pk in keys]
    cases += [(byte * params.pk_bytes, byte * 32) for byte in (b"\0", b"\xff")]
    return [(pk, coins, model.encaps(params, pk, coins)) for pk, coins in cases]


@cache
def decapsulations(set_name):
    params, honest = SETS[set_name], exchange(set_name)
    sk, ct, (least, *_, most) = honest.sk, honest.ct, params.secret_range
    strange = [flip(flip(ct, 3), 11), flip(flip(ct, 3), 35), bytes(len(ct)), b"\xff" * len(ct)]
    cases = [(sk, other) for other in [*strange, exchange(set_name, 1).ct]]
    cases.append((flip(sk, 8 * (len(sk) - 64)), ct))  # the stored H(pk) is trusted
    for s, b in [(most, 1023), (least, 511), (least, 512)]:
        pk, extreme = key_for(params, [[s] * N] * params.rank, honest.encaps_coins)
        chosen = model.pack(10, [[b] * N] * params.rank) + ct[320 * params.rank :]
        cases += [(extreme, chosen), (extreme, model.encaps(params, pk, bytes(32))[1])]
    return [(sk, ct, model.decaps(params, sk, ct)) for sk, ct in cases]


@pytest.mark.parametrize(("target", "profile"), BACK_ENDS)
def test_extreme_public_keys(target, profile):
    for set_name in EDGE_SETS:
        saber = library(target, profile, set_name)
        for pk, coins, expected in encapsulations(set_name):
            assert saber.encaps(pk, coins) == expected


@pytest.mark.parametrize(("target", "profile"), BACK_ENDS)
def test_extreme_ciphertexts_and_secrets(target, profile):
    for set_name in EDGE_SETS:
        saber = library(target, profile, set_name)
        for sk, ct, expected in decapsulations(set_name):
            assert saber.decaps(sk, ct) == expected


@cache
def keys_out_of_range(set_name):
    params, sk, rng = SETS[set_name], exchange(set_name).sk, Random(3)
    top, (least, *_, most) = 1 << params.secret_bits - 1, params.secret_range
    last = params.rank * N - 1
    keys = [rng.randbytes(params.secret_bytes) + sk[params.secret_bytes :]]
    places = [(0, most + 1), (last, least - 1), (77, -top), (300, top - 1)]
    for place, value in places + [(5, 1024), (6, 16), (7, -100)] * (top > 8):
        s = model.split_secret_key(params, sk)[0]
        s[place // N][place % N] = value
        keys.append(with_secret(params, sk, s))
    return keys


@pytest.mark.parametrize(("target", "profile"), BACK_ENDS)
def test_secret_key_checks(target, profile):
    for set_name in EDGE_SETS[:-1]:
        saber, honest = library(target, profile, set_name), exchange(set_name)
        assert saber.check_secret_key(honest.sk) == Status.OK
        for byte in (saber.params.secret_bytes, len(honest.sk) - 64, len(honest.sk) - 33):
            assert saber.check_secret_key(flip(honest.sk, 8 * byte)) == Status.KEY_HASH
        for sk in keys_out_of_range(set_name):
            assert saber.check_secret_key(sk) == Status.KEY_RANGE
        for sk in keys_out_of_range(set_name)[:2]:
            ctx, ss, ct = saber.context(), saber.output(32), honest.ct
            arguments = ctx, ss, saber.input(ct), len(ct), saber.input(sk), len(sk)
            assert saber.status("saber_decaps", *arguments) == Status.KEY_RANGE
            assert saber.machine.read(ss, 32) == bytes(32)
