"""What a file holds, whatever its format: a key or a ciphertext, of some set."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from saber_kem import _der, _native
from saber_kem._der import Algorithm
from saber_kem._text import FormatError
from saber_kem.sets import SETS, ParameterSet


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
    format: str = field(default="raw", compare=False)  # as it was found
    seed: bytes | None = field(default=None, repr=False, compare=False)  # stored in place of data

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


def as_wanted(contents: Contents, kind: Kind | None, params: ParameterSet | None) -> Contents:
    if kind and contents.kind is not kind:
        raise FormatError(f"a {contents.kind}, where a {kind} belongs")
    if params and contents.algorithm.params != params:
        raise FormatError(f"a key of {contents.algorithm.params.name}, not of {params.name}")
    return contents


def require_pair(found: Collection[Contents]) -> None:
    """A file with both kinds of key serves as either, so they must belong together."""
    halves = {each.public() for each in found if each.kind is Kind.PRIVATE}
    publics = {each for each in found if each.kind is Kind.PUBLIC}
    if halves and publics and not halves & publics:
        raise FormatError("the private key and the public key in this file are of different pairs")


def from_der(der: bytes, format: str) -> Contents:
    algorithm, key, private = _der.decode(der)
    kind = Kind.PRIVATE if private else Kind.PUBLIC
    if private and len(key) == _der.SEED_BYTES:
        return Contents(
            kind, algorithm, _native.keygen(algorithm.params, "fast", key)[1], format, key
        )
    if len(key) != kind.length(algorithm.params):
        raise _wrong_length(len(key), kind, algorithm.params)
    return Contents(kind, algorithm, key, format)


def from_bare(
    data: bytes, format: str, wanted: Kind | None, params: ParameterSet | None
) -> Contents:
    if len(data) == _der.SEED_BYTES and wanted in (None, Kind.PRIVATE):  # or a key's first bytes
        advice = "`saber-kem keygen --seed` makes its key"
        raise FormatError(f"wrong length: {len(data)} bytes, as of a seed; {advice}")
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
