"""NIST's known-answer files and the generator that seeds them."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from saber_kem._notations import from_hex
from saber_kem._text import FormatError, Readable, read_text
from saber_kem.sets import ParameterSet

_LONGEST_RECORD = 256 << 10  # characters; the largest as one 0x00 to a line has an eighth of it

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
    return "".join(paragraphs(params, entries))


def paragraphs(params: ParameterSet, entries: Iterable[Record]) -> Iterator[str]:
    """The same, a record at a time."""
    yield f"# {params.level_name}\n\n"
    for count, record in enumerate(entries):
        fields = (f"{name} = {value.hex().upper()}\n" for name, value in record._asdict().items())
        yield f"count = {count}\n{''.join(fields)}\n"


def parse(data: bytes) -> list[Record]:
    return list(read(io.BytesIO(data)))


def read(file: Readable, *, request: bool = False) -> Iterator[Record]:
    """The records of a .rsp file, one at a time. It may have text above them, and fields over
    several lines. With `request` it may be a .req file, which has only the seeds."""
    for count, entry in enumerate(_entries(_lines(file))):
        values = {name: _decode_field(count, name, *field) for name, field in entry.items()}
        answered = any(value for name, value in values.items() if name != "seed")
        if not (request or count or answered) and "seed" in values:
            raise FormatError(
                "a request file, with seeds and no answers: `kat --request` adds them"
            )
        for name in ("seed",) if request else Record._fields:
            if name not in values:
                raise FormatError(f"record {count} has no {name}; is the file cut short?")
        if len(values["seed"]) != 48:
            raise FormatError(f"record {count}, field seed: {len(values['seed'])} bytes, not 48")
        yield Record(*(values.get(name, b"") for name in Record._fields))


def _lines(file: Readable) -> Iterator[str]:
    """A line that is longer than any record is the last, and is cut."""
    unfinished = ""
    for piece in read_text(file):
        *whole, unfinished = (unfinished + piece).split("\n")
        yield from whole
        if len(unfinished) > _LONGEST_RECORD:
            break
    yield unfinished


def _entries(lines: Iterable[str]) -> Iterator[dict[str, tuple[int, bytearray]]]:
    """For each field of a record, the number of its first line and its text."""
    entry: dict[str, tuple[int, bytearray]] = {}
    field, begun, size = None, 0, 0
    for number, whole_line in enumerate(lines, 1):
        if (size := size + len(whole_line) + 1) > _LONGEST_RECORD:
            raise FormatError(f"line {number}: over {_LONGEST_RECORD >> 10} KiB with no new record")
        line = whole_line.partition("#")[0].strip()
        name, equals, value = line.partition("=")
        name = name.strip().lower() if equals else ""
        if name == "count":
            if not re.fullmatch(rf"0*{begun}", value.strip()):
                raise FormatError(f"line {number}: expected `count = {begun}`")
            if begun:
                yield entry
            entry, field, begun, size = {}, None, begun + 1, 0
        elif name in Record._fields:
            if not begun or name in entry:
                raise FormatError(f"line {number}: expected `count = {begun}` before {name}")
            entry[name] = number, (field := bytearray(value, "utf-8"))
        elif field is not None and not equals:
            field += f"\n{line}".encode()
        elif line and begun:
            raise FormatError(f"line {number}: not a field of a known-answer file")
    if not begun:
        raise FormatError("not a known-answer file: it has no line `count = 0`")
    yield entry


def _decode_field(count: int, name: str, line: int, text: bytearray) -> bytes:
    try:
        return from_hex(text.decode(), line)
    except FormatError as error:
        raise FormatError(f"record {count}, field {name}: {error}") from None


def difference(got: bytes, expected: bytes) -> str | None:
    """Where a field goes wrong, as the end of a sentence about it; None if it is right."""
    if len(got) != len(expected):
        return f"has {len(got)} bytes, not {len(expected)}"
    for at, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        if ours != theirs:
            return f"differs first at byte {at}: {ours:02x}, not {theirs:02x}"
    return None
