"""Keys and ciphertexts that honest parties never make, answered by the model."""

from functools import cache
from random import Random

from saber_kem import model
from saber_kem.model import N
from saber_kem.sets import SETS
from tests.library.harness.exchanges import exchange, flip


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
