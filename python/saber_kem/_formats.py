"""Keys and ciphertexts in PEM, DER, hex and raw bytes. Reading finds the format by itself."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, get_args

from saber_kem import _der, _pem
from saber_kem._der import Algorithm
from saber_kem._text import FormatError, decode_hex, decode_text, is_text
from saber_kem.sets import SETS, ParameterSet

Format = Literal["pem", "der", "raw", "hex"]
FORMATS: tuple[Format, ...] = get_args(Format)
LIMIT = 1 << 20


class Kind(StrEnum):
    PRIVATE = "private key"
    PUBLIC = "public key"
    CIPHERTEXT = "ciphertext"

    def length(self, params: ParameterSet) -> int:
        if self is Kind.CIPHERTEXT:
            return params.ct_bytes
        return params.sk_bytes if self is Kind.PRIVATE else params.pk_bytes


@dataclass(frozen=True)
class Contents:
    kind: Kind
    algorithm: Algorithm
    data: bytes = field(repr=False)
    format: Format = field(default="raw", compare=False)  # as it was found


class SetNeededError(FormatError):
    """Bare bytes do not name their set. `fits` has all that is of their length."""

    def __init__(self, length: int, fits: dict[Kind, list[str]], format: Format) -> None:
        guesses = " or ".join(f"a {kind} of {', '.join(names)}" for kind, names in fits.items())
        super().__init__(f"a {format} file needs its set named; {length} bytes fit {guesses}")
        self.length, self.fits, self.format = length, fits, format


def encode(contents: Contents, format: Format) -> bytes:
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    if format == "raw":
        return contents.data
    if format == "hex":
        return contents.data.hex().encode() + b"\n"
    if contents.kind is Kind.CIPHERTEXT:
        raise FormatError(f"a ciphertext is raw or hex, never {format.upper()}")
    der = _der.encode(contents.algorithm, contents.data, private=contents.kind is Kind.PRIVATE)
    return der if format == "der" else _pem.encode(contents.kind.upper(), der)


def decode(data: bytes, kind: Kind | None = None, params: ParameterSet | None = None) -> Contents:
    """Checks the layout and length, and the kind and set where they are given."""
    if len(data) > LIMIT:
        raise FormatError("larger than 1 MiB, which no key or ciphertext is")
    text = decode_text(data)
    if _pem.is_pem(text):
        contents = _from_pem(text, kind)
    elif _der.begins_like_key(data):
        contents = _from_der(data, "der")
    else:
        bare, format = decode_bare(data)
        if _der.begins_like_key(bare):
            contents = _from_der(bare, format)
        else:
            contents = _from_bare(bare, format, kind, params)
    if kind and contents.kind is not kind:
        raise FormatError(f"a {contents.kind}, where a {kind} belongs")
    if params and contents.algorithm.params != params:
        raise FormatError(f"a key of {contents.algorithm.params.name}, not of {params.name}")
    return contents


def decode_bare(data: bytes) -> tuple[bytes, Format]:
    """A file that looks like text is hex, even if it has the length of the raw bytes: the first
    half of a hex file must not pass for a whole key or ciphertext."""
    text = decode_text(data)
    if not text.strip():
        raise FormatError("the file is empty")
    try:
        decoded = decode_hex(enumerate(text.split("\n"), 1))
    except FormatError as error:
        if is_text(text):
            raise FormatError(f"neither PEM nor whole hex: {error}") from None
        return data, "raw"
    # Random bytes can pass for a few digits and a comment, but not for many digits.
    return (decoded, "hex") if len(decoded) >= 16 or is_text(text) else (data, "raw")


def may_be_key(data: bytes) -> bool:
    """Errs towards yes, since it guards files against being overwritten."""
    if _pem.is_pem(decode_text(data)) or _der.begins_like_key(data):
        return True
    try:
        bare, _ = decode_bare(data)
    except FormatError:
        return False
    is_seed = len(bare) == 96
    return (
        is_seed or _der.begins_like_key(bare) or bool(_fits(len(bare)).keys() - {Kind.CIPHERTEXT})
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
    keys = {_from_der(_pem.decode_body(body), "pem") for body in bodies}
    if len(keys) > 1:
        raise FormatError(f"{len(keys)} different {kind}s in one file")
    key = keys.pop()
    if key.kind is not kind:
        raise FormatError(f"the PEM is labelled {kind.upper()}, but holds a {key.kind}")
    return key


def _from_der(der: bytes, format: Format) -> Contents:
    algorithm, key, private = _der.decode(der)
    kind = Kind.PRIVATE if private else Kind.PUBLIC
    if len(key) != kind.length(algorithm.params):
        raise _wrong_length(len(key), kind, algorithm.params)
    return Contents(kind, algorithm, key, format)


def _from_bare(
    data: bytes, format: Format, wanted: Kind | None, params: ParameterSet | None
) -> Contents:
    fits = _fits(len(data))
    kinds = [kind for kind, names in fits.items() if not params or params.name in names]
    if not kinds and params:
        raise _wrong_length(len(data), wanted, params)
    if not kinds:
        raise FormatError(f"neither PEM nor DER, and no set has anything of {len(data)} bytes")
    if wanted and wanted not in kinds:
        likely = f"{len(data)} bytes, as of a {kinds[-1]}"
        raise FormatError(f"wrong length: {likely}, where a {wanted} belongs")
    if params:
        return Contents(kinds[0], Algorithm(params), data, format)
    raise SetNeededError(len(data), {wanted: fits[wanted]} if wanted else fits, format)


def _fits(length: int) -> dict[Kind, list[str]]:
    named = {kind: [name for name in SETS if kind.length(SETS[name]) == length] for kind in Kind}
    return {kind: names for kind, names in named.items() if names}


def _wrong_length(length: int, kind: Kind | None, params: ParameterSet) -> FormatError:
    sizes = ", ".join(f"a {k} has {k.length(params)}" for k in ([kind] if kind else Kind))
    return FormatError(f"wrong length: {length} bytes, but in {params.name} {sizes}")
