"""NIST's known-answer files and the generator that seeds them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from saber_kem._text import FormatError, decode_hex, decode_text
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


def derive(keygen: Keygen, encaps: Encaps, seed: bytes) -> Record:
    for_keygen, for_encaps = coins(seed)
    pk, sk = keygen(for_keygen)
    ss, ct = encaps(pk, for_encaps)
    return Record(seed, pk, sk, ct, ss)


def records(keygen: Keygen, encaps: Encaps, count: int = 100) -> Iterator[Record]:
    return (derive(keygen, encaps, seed) for seed in seeds(count))


def render(params: ParameterSet, entries: Iterable[Record]) -> str:
    """The text of a .rsp file."""
    lines = [f"# {params.level_name}", ""]
    for count, record in enumerate(entries):
        fields = (f"{name} = {value.hex().upper()}" for name, value in record._asdict().items())
        lines += [f"count = {count}", *fields, ""]
    return "\n".join(lines) + "\n"


def parse(data: bytes) -> list[Record]:
    """The records of a .rsp file, which may have text above them and fields over several lines."""
    entries: list[dict[str, list[tuple[int, str]]]] = []  # each field as numbered lines
    field: list[tuple[int, str]] | None = None
    for number, whole_line in enumerate(decode_text(data).split("\n"), 1):
        line = whole_line.partition("#")[0].strip()
        name, equals, value = line.partition("=")
        name = name.strip().lower() if equals else ""
        if name == "count":
            if not re.fullmatch(rf"0*{len(entries)}", value.strip()):
                raise FormatError(f"line {number}: expected `count = {len(entries)}`")
            entries.append({})
            field = None
        elif name in Record._fields:
            if not entries or name in entries[-1]:
                raise FormatError(f"line {number}: expected `count = {len(entries)}` before {name}")
            field = entries[-1][name] = [(number, value)]
        elif line and entries:
            if field is None or equals:
                raise FormatError(f"line {number}: not a field of a known-answer file")
            field.append((number, line))
    if not entries:
        raise FormatError("not a known-answer file: it has no line `count = 0`")
    return [_decode_record(count, entry) for count, entry in enumerate(entries)]


def _decode_record(count: int, entry: dict[str, list[tuple[int, str]]]) -> Record:
    values = []
    for name in Record._fields:
        if name not in entry:
            raise FormatError(f"record {count} has no {name}; is the file cut short?")
        try:
            values.append(decode_hex(entry[name]))
        except FormatError as error:
            raise FormatError(f"record {count}, field {name}: {error}") from None
    if len(values[0]) != 48:
        raise FormatError(f"record {count}, field seed: {len(values[0])} bytes, not 48")
    return Record(*values)


def difference(got: bytes, expected: bytes) -> str | None:
    """Where a field goes wrong, as the end of a sentence about it; None if it is right."""
    if len(got) != len(expected):
        return f"has {len(got)} bytes, not {len(expected)}"
    for at, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        if ours != theirs:
            return f"differs first at byte {at}: {ours:02x}, not {theirs:02x}"
    return None
