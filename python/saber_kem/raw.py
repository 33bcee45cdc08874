"""The C library's calls: deterministic, bytes in and out, nothing cached.

Coins must be secret, uniformly random and used once. Bad input raises a ValueError.
"""

from collections.abc import Iterable

from saber_kem import _native
from saber_kem._batch import Bytes, joined, listed, split
from saber_kem.sets import ParameterSet, find

PROFILES = tuple(_native.profiles())


def keygen(set: str | ParameterSet, coins: Bytes, profile: str = "fast") -> tuple[bytes, bytes]:
    """(pk, sk) from 96 coins."""
    return _native.keygen(set, profile, coins)


def encaps(
    set: str | ParameterSet, pk: Bytes, coins: Bytes, profile: str = "fast"
) -> tuple[bytes, bytes]:
    """(shared secret, ciphertext) from 32 coins."""
    return _native.encaps(set, profile, pk, coins)


def decaps(set: str | ParameterSet, sk: Bytes, ct: Bytes, profile: str = "fast") -> bytes:
    """The shared secret. Checks the key's range, but trusts its stored H(pk)."""
    return _native.decaps(set, profile, sk, ct)


def check_secret_key(set: str | ParameterSet, sk: Bytes, profile: str = "fast") -> None:
    """Raises a ValueError unless the key's length, range and stored H(pk) are right."""
    _native.check_secret_key(set, profile, sk)


def prepare_pk(set: str | ParameterSet, pk: Bytes, profile: str = "fast") -> bytes:
    """The key in the form of saber/prepared.h, for a device's flash. No profile changes it."""
    return _native.prepare_pk(set, profile, pk)


def encaps_prepared(
    set: str | ParameterSet, prepared: Bytes, coins: Bytes, profile: str = "fast"
) -> tuple[bytes, bytes]:
    """As `encaps`, to a key from `prepare_pk`."""
    return _native.encaps_prepared(set, profile, prepared, coins)


def keygen_batch(
    set: str | ParameterSet, coins: Iterable[Bytes], profile: str = "fast"
) -> list[tuple[bytes, bytes]]:
    """As `keygen` for each item, but faster. So are the other batches."""
    params = find(set)
    pairs: list[tuple[bytes, bytes]] = []
    for [some_coins], count in joined(listed("coins", coins, 96)):
        pks, sks = _native.keygen_batch(params.name, profile, some_coins, count)
        pairs += zip(split(pks, params.pk_bytes), split(sks, params.sk_bytes), strict=True)
    return pairs


def encaps_batch(
    set: str | ParameterSet, pks: Iterable[Bytes], coins: Iterable[Bytes], profile: str = "fast"
) -> list[tuple[bytes, bytes]]:
    params = find(set)
    inputs = listed("pks", pks, params.pk_bytes), listed("coins", coins, 32)
    pairs: list[tuple[bytes, bytes]] = []
    for [some_pks, some_coins], count in joined(*inputs):
        secrets, cts = _native.encaps_batch(params.name, profile, some_pks, some_coins, count)
        pairs += zip(split(secrets, 32), split(cts, params.ct_bytes), strict=True)
    return pairs


def decaps_batch(
    set: str | ParameterSet, sks: Iterable[Bytes], cts: Iterable[Bytes], profile: str = "fast"
) -> list[bytes]:
    params = find(set)
    inputs = listed("sks", sks, params.sk_bytes), listed("cts", cts, params.ct_bytes)
    secrets = []
    for [some_sks, some_cts], count in joined(*inputs):
        secrets += split(_native.decaps_batch(params.name, profile, some_sks, some_cts, count), 32)
    return secrets
