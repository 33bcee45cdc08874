"""Keys and ciphertexts in their formats. Reading finds the format by itself."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, get_args

from saber_kem import _der, _pasted, _pem
from saber_kem._der import Algorithm
from saber_kem._pasted import Value
from saber_kem._text import FormatError, decode_text, is_text
from saber_kem.sets import SETS, ParameterSet

Format = Literal["pem", "der", "raw", "hex", "c"]
FORMATS: tuple[Format, ...] = get_args(Format)
CIPHERTEXT_FORMATS: tuple[Format, ...] = ("raw", "hex", "c")
LIMIT = 1 << 20
SEED_BYTES = 96


class Kind(StrEnum):
    PRIVATE = "private key"
    PUBLIC = "public key"
    CIPHERTEXT = "ciphertext"

    def length(self, params: ParameterSet) -> int:
        if self is Kind.CIPHERTEXT:
            return params.ct_bytes
        return params.sk_bytes if self is Kind.PRIVATE else params.pk_bytes


# What people call each kind in the text before a value.
_LABELS = {
    Kind.PRIVATE: re.compile(
        r"(?<![a-z])(sk|priv|private|(priv|private|secret|sec).?key)(?![a-z])"
    ),
    Kind.PUBLIC: re.compile(r"(?<![a-z])(pk|pub|public|(pub|public).?key)(?![a-z])"),
    Kind.CIPHERTEXT: re.compile(r"(?<![a-z])(ct|cipher.?text)(?![a-z])"),
}
_SET_NOTE = re.compile(r"""\bset["']? ?[:=] ?["']?([a-z0-9-]+)(?![\w+#])""")
_LONGEST_ASIDE = 64  # bytes; a hash, a shared secret or the like may stand beside a key


@dataclass(frozen=True)
class Contents:
    kind: Kind
    algorithm: Algorithm
    data: bytes = field(repr=False)
    format: str = field(default="raw", compare=False)  # as it was found

    def public(self) -> "Contents":
        if self.kind is Kind.CIPHERTEXT:
            raise FormatError("a ciphertext holds no public key")
        if self.kind is Kind.PUBLIC:
            return self
        return Contents(Kind.PUBLIC, self.algorithm, self.algorithm.params.public_part(self.data))


class SetNeededError(FormatError):
    """Bare bytes do not name their set. `fits` has all that is of their length."""

    def __init__(self, length: int, fits: dict[Kind, list[str]], format: str) -> None:
        guesses = " or ".join(f"a {kind} of {', '.join(names)}" for kind, names in fits.items())
        super().__init__(f"the file does not name its set; {length} bytes fit {guesses}")
        self.length, self.fits, self.format = length, fits, format


def encode(contents: Contents, format: Format) -> bytes:
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    if format == "raw":
        return contents.data
    if format == "hex":
        return contents.data.hex().encode() + b"\n"
    if format == "c":
        return _c_array(contents).encode()
    if contents.kind is Kind.CIPHERTEXT:
        raise FormatError(f"a ciphertext is raw, hex or c, never {format.upper()}")
    der = _der.encode(contents.algorithm, contents.data, private=contents.kind is Kind.PRIVATE)
    return der if format == "der" else _pem.encode(contents.kind.upper(), der)


def _c_array(contents: Contents) -> str:
    set_name, data = contents.algorithm.params.name, contents.data
    name = re.sub(r"\W", "_", f"{set_name} {contents.kind}")
    rows = (" ".join(f"0x{b:02x}," for b in data[at : at + 16]) for at in range(0, len(data), 16))
    return (
        f"/* set: {set_name} */\n#include <stdint.h>\n\nconst uint8_t {name}[{len(data)}] = {{\n"
        + "".join(f"    {row}\n" for row in rows)
        + "};\n"
    )


def decode(data: bytes, kind: Kind | None = None, params: ParameterSet | None = None) -> Contents:
    """Checks the layout and length, and the kind and set where they are given."""
    if len(data) > LIMIT:
        raise FormatError("larger than 1 MiB, which no key or ciphertext is")
    text = decode_text(data)
    if _pem.is_pem(text):
        return _as_wanted(_from_pem(text, kind), kind, params)
    if _der.begins_like_key(data):
        return _as_wanted(_from_der(data, "der"), kind, params)
    noted = {SETS[name] for name in _SET_NOTE.findall(text) if name in SETS}
    if params and noted and params not in noted:
        raise FormatError(f"the text says that its set is {noted.pop().name}, not {params.name}")
    return _choose(_values(data), kind, noted.pop() if len(noted) == 1 else params)


def sole_format(data: bytes, contents: Contents) -> Format | None:
    """The format in which the data is these contents and no more, but for spacing and case."""

    def letters(file: bytes) -> str:
        return re.sub(r"\W|0x", "", decode_text(file).lower())

    formats = CIPHERTEXT_FORMATS if contents.kind is Kind.CIPHERTEXT else FORMATS
    return next(
        (each for each in formats if letters(encode(contents, each)) == letters(data)), None
    )


def decode_seed(data: bytes) -> bytes:
    values = _values(data)
    seeds = {value.data for value in values if len(value.data) == SEED_BYTES}
    if len(seeds) > 1:
        raise FormatError(f"{len(seeds)} different seeds in one file")
    if not seeds:
        value = max(values, key=_weight)
        length = f"wrong length: {len(value.data)} bytes, but a seed has {SEED_BYTES}"
        raise FormatError(value.problem or length)
    return seeds.pop()


def _values(data: bytes) -> list[Value]:
    """A file that looks like text is never raw, even if it has the length of the raw bytes: the
    first half of a hex file must not pass for a whole key or ciphertext."""
    text = decode_text(data)
    values = _pasted.values(text)
    if not is_text(data):  # random bytes can pass for a few digits, but not for many
        long = [value for value in values if len(value.data) > _LONGEST_ASIDE]
        return long or [Value(1, "", "raw", data)]
    if not text.strip():
        raise FormatError("the file is empty")
    if not values:
        raise FormatError("neither PEM nor DER, and the text has no hex, base64 or array of bytes")
    return values


def _choose(values: list[Value], kind: Kind | None, params: ParameterSet | None) -> Contents:
    """The one value that is what is wanted. Without a kind, a private key goes first."""
    fitting: dict[Contents, Value] = {}
    errors: dict[Value, FormatError] = {}
    for value in values:
        try:
            fitting.setdefault(_from_value(value, kind, params), value)
        except FormatError as error:
            errors[value] = error
    if not fitting:
        raise _likeliest(errors, kind)
    first = min((contents.kind for contents in fitting), key=list(Kind).index)
    chosen, *rivals = (contents for contents in fitting if contents.kind is first)
    if rivals:
        lines = f"lines {fitting[chosen].line} and {fitting[rivals[0]].line}"
        raise FormatError(f"{1 + len(rivals)} different {first}s in one file, as on {lines}")
    for value, cause in errors.items():
        if _casts_doubt(value, fitting[chosen], first, chosen.algorithm.params):
            raise FormatError(f"line {value.line} begins another value, which is unclear: {cause}")
    return chosen


def _casts_doubt(other: Value, chosen: Value, kind: Kind, params: ParameterSet) -> bool:
    """Whether `other` may be the value that was meant, or the rest of a longer one."""
    if _weight(other) <= _LONGEST_ASIDE or len(other.data) == SEED_BYTES:
        return False
    if named := _named_kinds(other):
        return named == [kind] and not _named_kinds(chosen)
    if _named_kinds(chosen) or any(_der.begins_like_key(v.data) for v in (other, chosen)):
        return False
    return all(len(other.data) != each.length(params) for each in Kind)


def _likeliest(errors: dict[Value, FormatError], kind: Kind | None) -> FormatError:
    """The error about the value that was most probably meant."""
    for error in errors.values():
        if isinstance(error, SetNeededError):
            return error
    value = max(errors, key=lambda value: (kind in _named_kinds(value), _weight(value)))
    if len(errors) == 1:
        return errors[value]
    return FormatError(
        f"of {len(errors)} values, none fits; from line {value.line}: {errors[value]}"
    )


def _weight(value: Value) -> int:
    return LIMIT if value.problem else len(value.data)


def _named_kinds(value: Value) -> list[Kind]:
    label = re.sub("(?<=[a-z])(?=[A-Z])", " ", value.label).lower()
    return [kind for kind, names in _LABELS.items() if names.search(label)]


def _from_value(value: Value, kind: Kind | None, params: ParameterSet | None) -> Contents:
    if value.problem:
        raise FormatError(value.problem)
    if _der.begins_like_key(value.data):
        return _as_wanted(_from_der(value.data, value.format), kind, params)
    named = _named_kinds(value)
    if kind and named and kind not in named:
        raise FormatError(f"the text calls it a {named[0]}, where a {kind} belongs")
    return _from_bare(value.data, value.format, named[0] if len(named) == 1 else kind, params)


def _as_wanted(contents: Contents, kind: Kind | None, params: ParameterSet | None) -> Contents:
    if kind and contents.kind is not kind:
        raise FormatError(f"a {contents.kind}, where a {kind} belongs")
    if params and contents.algorithm.params != params:
        raise FormatError(f"a key of {contents.algorithm.params.name}, not of {params.name}")
    return contents


def _from_pem(text: str, wanted: Kind | None) -> Contents:
    """A file may hold both halves of a pair; it then counts as the one that is wanted."""
    blocks = _pem.blocks(text)
    labels = [label for label, _ in blocks]
    kinds = [kind for kind in (Kind.PRIVATE, Kind.PUBLIC) if kind.upper() in labels]
    if "ENCRYPTED PRIVATE KEY" in labels and wanted not in kinds:
        raise FormatError("the key is encrypted, and only plain PKCS#8 can be read")
    if not kinds:
        raise FormatError(f"not a Saber key: the PEM holds {labels[0] or 'nothing'}")
    keys = {kind: _from_blocks(blocks, kind) for kind in kinds}
    if len(keys) == 2 and keys[Kind.PRIVATE].public() != keys[Kind.PUBLIC]:
        raise FormatError("the private key and the public key in this file are of different pairs")
    return keys[wanted if wanted in keys else kinds[0]]


def _from_blocks(blocks: list[tuple[str, str]], kind: Kind) -> Contents:
    bodies = (body for label, body in blocks if label == kind.upper())
    keys = {_from_der(_pem.decode_body(body), "pem") for body in bodies}
    if len(keys) > 1:
        raise FormatError(f"{len(keys)} different {kind}s in one file")
    key = keys.pop()
    if key.kind is not kind:
        raise FormatError(f"the PEM is labelled {kind.upper()}, but holds a {key.kind}")
    return key


def _from_der(der: bytes, format: str) -> Contents:
    algorithm, key, private = _der.decode(der)
    kind = Kind.PRIVATE if private else Kind.PUBLIC
    if len(key) != kind.length(algorithm.params):
        raise _wrong_length(len(key), kind, algorithm.params)
    return Contents(kind, algorithm, key, format)


def _from_bare(
    data: bytes, format: str, wanted: Kind | None, params: ParameterSet | None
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
        return Contents(wanted or kinds[0], Algorithm(params), data, format)
    raise SetNeededError(len(data), {wanted: fits[wanted]} if wanted else fits, format)


def _fits(length: int) -> dict[Kind, list[str]]:
    named = {kind: [name for name in SETS if kind.length(SETS[name]) == length] for kind in Kind}
    return {kind: names for kind, names in named.items() if names}


def _wrong_length(length: int, kind: Kind | None, params: ParameterSet) -> FormatError:
    sizes = ", ".join(f"a {k} has {k.length(params)}" for k in ([kind] if kind else Kind))
    return FormatError(f"wrong length: {length} bytes, but in {params.name} {sizes}")
