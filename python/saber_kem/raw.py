"""The C library's calls: deterministic, bytes in and out, nothing cached.

Coins must be secret, uniformly random and used once. Bad input raises a ValueError.
"""

from collections.abc import Sequence

from saber_kem import _native
from saber_kem._batch import Bytes, join, split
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


def keygen_batch(
    set: str | ParameterSet, coins: Sequence[Bytes], profile: str = "fast"
) -> list[tuple[bytes, bytes]]:
    """As `keygen` for each item, but faster. So are the other batches."""
    params = find(set)
    pks, sks = _native.keygen_batch(params.name, profile, join("coins", coins, 96), len(coins))
    return list(zip(split(pks, params.pk_bytes), split(sks, params.sk_bytes), strict=True))


def encaps_batch(
    set: str | ParameterSet, pks: Sequence[Bytes], coins: Sequence[Bytes], profile: str = "fast"
) -> list[tuple[bytes, bytes]]:
    params = find(set)
    inputs = join("pks", pks, params.pk_bytes), join("coins", coins, 32)
    secrets, cts = _native.encaps_batch(params.name, profile, *inputs, _common_length(pks, coins))
    return list(zip(split(secrets, 32), split(cts, params.ct_bytes), strict=True))


def decaps_batch(
    set: str | ParameterSet, sks: Sequence[Bytes], cts: Sequence[Bytes], profile: str = "fast"
) -> list[bytes]:
    params = find(set)
    inputs = join("sks", sks, params.sk_bytes), join("cts", cts, params.ct_bytes)
    return split(_native.decaps_batch(params.name, profile, *inputs, _common_length(sks, cts)), 32)


def _common_length(keys: Sequence[Bytes], others: Sequence[Bytes]) -> int:
    if len(keys) != len(others):
        raise ValueError(f"the lists differ in length: {len(keys)} and {len(others)} items")
    return len(keys)
