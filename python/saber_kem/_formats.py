"""Keys and ciphertexts in their formats. Reading finds the format by itself."""

import re
from contextlib import suppress
from typing import Literal, get_args

from saber_kem import _bare, _der, _pem
from saber_kem._contents import Contents, Kind, as_wanted, from_der, require_pair
from saber_kem._text import FormatError, decode_text
from saber_kem.sets import ParameterSet

Format = Literal["pem", "der", "raw", "hex", "c"]
FORMATS: tuple[Format, ...] = get_args(Format)
BARE_FORMATS: tuple[Format, ...] = ("raw", "hex", "c")
LIMIT = 1 << 20


def encode(contents: Contents, format: Format) -> bytes:
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    data = contents.seed or contents.data
    if format in BARE_FORMATS:
        what = "seed" if contents.seed else contents.kind
        return encode_bare(data, format, contents.algorithm.params, what)
    if contents.kind is Kind.CIPHERTEXT:
        raise FormatError(f"a ciphertext is raw, hex or c, never {format.upper()}")
    der = _der.encode(contents.algorithm, data, private=contents.kind is Kind.PRIVATE)
    return der if format == "der" else _pem.encode(contents.kind.upper(), der)


def encode_bare(data: bytes, format: Format, params: ParameterSet, what: str) -> bytes:
    if format == "c":
        return _c_array(data, params.name, what).encode()
    return data.hex().encode() + b"\n" if format == "hex" else data


def _c_array(data: bytes, set_name: str, what: str) -> str:
    name = re.sub(r"\W", "_", f"{set_name} {what}")
    rows = (data[at : at + 16].hex(" ").replace(" ", ", 0x") for at in range(0, len(data), 16))
    return (
        f"/* set: {set_name} */\n#include <stdint.h>\n\nconst uint8_t {name}[{len(data)}] = {{\n"
        + "".join(f"    0x{row},\n" for row in rows)
        + "};\n"
    )


def decode(data: bytes, kind: Kind | None = None, params: ParameterSet | None = None) -> Contents:
    """Checks the layout and length, and the kind and set where they are given."""
    if len(data) > LIMIT:
        raise FormatError("larger than 1 MiB, which no key or ciphertext is")
    text = decode_text(data)
    if _pem.is_pem(text):
        return as_wanted(_from_pem(text, kind), kind, params)
    if _der.begins_like_key(data):
        return as_wanted(from_der(data, "der"), kind, params)
    return _bare.decode(data, kind, params)


def sole_format(data: bytes, contents: Contents) -> Format | None:
    """The format in which the data is these contents and no more, but for spacing and case."""

    def letters(file: bytes) -> str:
        return re.sub(r"\W|0x", "", decode_text(file).lower())

    formats = BARE_FORMATS if contents.kind is Kind.CIPHERTEXT else FORMATS
    return next(
        (each for each in formats if letters(encode(contents, each)) == letters(data)), None
    )


def _from_pem(text: str, wanted: Kind | None) -> Contents:
    """A file may hold both halves of a pair; it then counts as the one that is wanted."""
    blocks = _pem.blocks(text)
    labels = [label for label, _ in blocks]
    kinds = [kind for kind in (Kind.PRIVATE, Kind.PUBLIC) if kind.upper() in labels]
    if "ENCRYPTED PRIVATE KEY" in labels and wanted not in kinds:
        raise FormatError("the key is encrypted, and only plain PKCS#8 can be read")
    if not kinds:
        raise FormatError(f"not a Saber key: the PEM holds {labels[0] or 'nothing'}")
    kind = wanted if wanted in kinds else kinds[0]
    bodies = (body for label, body in blocks if label == kind.upper())
    keys = {from_der(_pem.decode_body(body), "pem") for body in bodies}
    if len(keys) > 1:
        raise FormatError(f"{len(keys)} different {kind}s in one file")
    key = keys.pop()
    if key.kind is not kind:
        raise FormatError(f"the PEM is labelled {kind.upper()}, but holds a {key.kind}")
    found = []
    for _, body in blocks:
        with suppress(FormatError):  # another scheme's key or a certificate does no harm
            found.append(from_der(_pem.decode_body(body), "pem"))
    require_pair(found)
    return key
