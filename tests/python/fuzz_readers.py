"""Fuzzes the readers of keys, ciphertexts and .rsp files: fuzz_readers.py CORPUS [libFuzzer flags].

A reader must refuse with a FormatError of one line, or else give something that survives being
written and read again.
"""

import base64
import sys
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["saber_kem"]):
    from saber_kem import PrivateKey, _bare, _formats, kat, raw
    from saber_kem._contents import Kind
    from saber_kem._text import FormatError
    from saber_kem.sets import SETS

LIGHT = SETS["lightsaber"]


def read_key(data, kind, params):
    contents = _formats.decode(data, kind, params)
    found = contents.algorithm.params
    assert len(contents.data) == contents.kind.length(found)
    assert kind in (None, contents.kind) and params in (None, found)
    if contents.kind is not Kind.CIPHERTEXT:
        assert _formats.decode(_formats.encode(contents, "pem")) == contents
    if contents.kind is Kind.PRIVATE:
        try:
            PrivateKey.from_bytes(found, contents.data)
        except ValueError as error:
            assert "out of range" in str(error) or "hash" in str(error)


def read_seed(data):
    assert len(_bare.decode_seed(data)) == 96


def read_rsp(data):
    records = kat.parse(data)
    assert kat.parse(kat.render(LIGHT, records).encode()) == records


READERS = [
    read_rsp,
    read_seed,
    *(partial(read_key, kind=k, params=p) for k in (None, *Kind) for p in (None, LIGHT)),
]


def read(data):
    """The last byte chooses the reader."""
    try:
        READERS[data[-1] % len(READERS) if data else 0](data[:-1])
    except FormatError as error:
        assert str(error).isprintable()


def samples():
    key = PrivateKey.from_seed(LIGHT, bytes(96))
    ours = PrivateKey.from_seed("lightsaber+", bytes(96))
    files = [half.encode(format) for half in (key, key.public_key()) for format in _formats.FORMATS]
    files += [ours.encode("der"), key.encode() + key.public_key().encode(), bytes(LIGHT.ct_bytes)]
    files += [key.encode().decode().encode("utf-16"), key.encode("der").hex(":").encode()]
    seed = bytes(range(96))
    rows = (f"{at:08x}: {seed[at : at + 16].hex(' ', 2)}  ....\n" for at in range(0, 96, 16))
    pasted = [*map(repr, (seed, list(seed), base64.encodebytes(seed))), "".join(rows) + "*\n0100"]
    files += map(str.encode, [*pasted, f"[1] sk = {seed.hex(' ')}\n[2] pk = {seed.hex()}"])
    yield from (file + bytes([reader]) for file in files for reader in range(1, len(READERS)))
    for records in (
        kat.records(partial(raw.keygen, LIGHT), partial(raw.encaps, LIGHT), 1),
        [kat.Record(bytes(48), b"p", b"s", b"c", b"k")] * 2,
    ):
        yield kat.render(LIGHT, records).encode() + b"\0"


if __name__ == "__main__":
    for index, sample in enumerate(samples()):
        Path(sys.argv[1], f"sample-{index}").write_bytes(sample)
    atheris.Setup([*sys.argv, "-max_len=8192", "-timeout=60"], read)
    atheris.Fuzz()
