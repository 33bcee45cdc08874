"""NIST's known-answer files and the generator that seeds them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from saber_kem.sets import ParameterSet

Keygen = Callable[[bytes], tuple[bytes, bytes]]  # coins -> (pk, sk)
Encaps = Callable[[bytes, bytes], tuple[bytes, bytes]]  # pk, coins -> (ss, ct)


class NistGenerator:
    """The AES-256 CTR_DRBG of NIST's test programs. For known answers only."""

    def __init__(self, seed: bytes) -> None:
        self._key, self._counter = bytes(32), 0
        self._update(seed)

    def read(self, length: int) -> bytes:
        output = self._blocks(-(-length // 16))[:length]
        self._update(bytes(48))
        return output

    def _blocks(self, count: int) -> bytes:
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

        start = ((self._counter + 1) % 2**128).to_bytes(16, "big")
        self._counter += count
        cipher = Cipher(algorithms.AES(self._key), modes.CTR(start))
        return cipher.encryptor().update(bytes(16 * count))

    def _update(self, data: bytes) -> None:
        state = bytes(x ^ y for x, y in zip(self._blocks(3), data, strict=True))
        self._key, self._counter = state[:32], int.from_bytes(state[32:], "big")


class Record(NamedTuple):
    seed: bytes
    pk: bytes
    sk: bytes
    ct: bytes
    ss: bytes


def seeds(count: int = 100) -> list[bytes]:
    master = NistGenerator(bytes(range(48)))
    return [master.read(48) for _ in range(count)]


def coins(seed: bytes) -> tuple[bytes, bytes]:
    """The coins of a record's key generation and of its encapsulation."""
    generator = NistGenerator(seed)
    d, sigma, z, for_encaps = (generator.read(32) for _ in range(4))  # one long read would differ
    return d + sigma + z, for_encaps


def records(keygen: Keygen, encaps: Encaps, count: int = 100) -> Iterator[Record]:
    for seed in seeds(count):
        for_keygen, for_encaps = coins(seed)
        pk, sk = keygen(for_keygen)
        ss, ct = encaps(pk, for_encaps)
        yield Record(seed, pk, sk, ct, ss)


def render(params: ParameterSet, entries: Iterable[Record]) -> str:
    """The text of a .rsp file."""
    lines = [f"# {params.level_name}", ""]
    for count, record in enumerate(entries):
        fields = (f"{name} = {value.hex().upper()}" for name, value in record._asdict().items())
        lines += [f"count = {count}", *fields, ""]
    return "\n".join(lines) + "\n"


def difference(got: bytes, expected: bytes) -> str | None:
    """Where a field goes wrong, as the end of a sentence about it; None if it is right."""
    if len(got) != len(expected):
        return f"has {len(got)} bytes, not {len(expected)}"
    for at, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        if ours != theirs:
            return f"differs first at byte {at}: {ours:02x}, not {theirs:02x}"
    return None
