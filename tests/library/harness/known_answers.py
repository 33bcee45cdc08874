"""The 100 records of a known-answer file, from any build."""

import hashlib
from functools import cache

from saber_kem import kat
from saber_kem.sets import SETS
from tests.digests import DIGESTS


@cache
def all_coins():
    return {seed: kat.coins(seed) for seed in kat.seeds()}


def digest(set_name, records):
    return hashlib.sha256(kat.render(SETS[set_name], records).encode()).hexdigest()


def assert_known_answers(saber):
    records = []
    for seed, (for_keygen, for_encaps) in all_coins().items():
        pk, sk = saber.keygen(for_keygen)
        ss, ct = saber.encaps(pk, for_encaps)
        assert saber.decaps(sk, ct) == ss
        records.append(kat.Record(seed, pk, sk, ct, ss))
    assert digest(saber.params.name, records) == DIGESTS[saber.params.name]
