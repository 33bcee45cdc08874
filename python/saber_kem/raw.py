"""The C library's calls: deterministic, bytes in and out, nothing cached.

Coins must be secret, uniformly random and used once. Bad input raises a ValueError.
"""

from saber_kem import _native
from saber_kem.sets import ParameterSet, find

Bytes = bytes | bytearray | memoryview

PROFILES = tuple(_native.profiles())


def keygen(set: str | ParameterSet, coins: Bytes, profile: str = "fast") -> tuple[bytes, bytes]:
    """(pk, sk) from 96 coins."""
    return _native.keygen(find(set).name, profile, coins)


def encaps(
    set: str | ParameterSet, pk: Bytes, coins: Bytes, profile: str = "fast"
) -> tuple[bytes, bytes]:
    """(shared secret, ciphertext) from 32 coins."""
    return _native.encaps(find(set).name, profile, pk, coins)


def decaps(set: str | ParameterSet, sk: Bytes, ct: Bytes, profile: str = "fast") -> bytes:
    """The shared secret. Checks the key's range, but trusts its stored H(pk)."""
    return _native.decaps(find(set).name, profile, sk, ct)


def check_secret_key(set: str | ParameterSet, sk: Bytes, profile: str = "fast") -> None:
    """Raises a ValueError unless the key's length, range and stored H(pk) are right."""
    _native.check_secret_key(find(set).name, profile, sk)
