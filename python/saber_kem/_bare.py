"""Files that are neither PEM nor DER: raw bytes, or a text with values of which one is meant."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from saber_kem import _der, _pasted
from saber_kem._contents import (
    Contents,
    Kind,
    SetNeededError,
    as_wanted,
    from_bare,
    from_der,
    require_pair,
)
from saber_kem._der import SEED_BYTES
from saber_kem._pasted import Value
from saber_kem._text import FormatError, decode_text, is_text
from saber_kem.sets import SETS, ParameterSet

_LONGEST_ASIDE = 64  # bytes; a hash, a shared secret or the like may stand beside a key
_SET_NOTE = re.compile(r"""\bset["']? ?[:=] ?["']?([a-z0-9-]+)(?![\w+#])""")
# What people call each kind in the text before a value.
_LABELS = {
    Kind.PRIVATE: re.compile(
        r"(?<![a-z])(sk|priv|private|(priv|private|secret|sec).?key)(?![a-z])"
    ),
    Kind.PUBLIC: re.compile(r"(?<![a-z])(pk|pub|public|(pub|public).?key)(?![a-z])"),
    Kind.CIPHERTEXT: re.compile(r"(?<![a-z])(ct|cipher.?text)(?![a-z])"),
}


def decode(data: bytes, kind: Kind | None, params: ParameterSet | None) -> Contents:
    noted = {SETS[name] for name in _SET_NOTE.findall(decode_text(data)) if name in SETS}
    if params and noted and params not in noted:
        raise FormatError(f"the text says that its set is {noted.pop().name}, not {params.name}")
    values = _values(data)
    chosen = _choose(values, kind, noted.pop() if len(noted) == 1 else params)
    if chosen.kind is not Kind.CIPHERTEXT:
        require_pair(list(_readable(values, chosen.algorithm.params)))
    return chosen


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


def _weight(value: Value) -> float:
    """An unreadable value may be of any length."""
    return math.inf if value.problem else len(value.data)


def _named_kinds(value: Value) -> list[Kind]:
    label = re.sub("(?<=[a-z])(?=[A-Z])", " ", value.label).lower()
    return [kind for kind, names in _LABELS.items() if names.search(label)]


def _from_value(value: Value, kind: Kind | None, params: ParameterSet | None) -> Contents:
    if value.problem:
        raise FormatError(value.problem)
    if _der.begins_like_key(value.data):
        return as_wanted(from_der(value.data, value.format), kind, params)
    named = _named_kinds(value)
    if kind and named and kind not in named:
        raise FormatError(f"the text calls it a {named[0]}, where a {kind} belongs")
    return from_bare(value.data, value.format, named[0] if len(named) == 1 else kind, params)


def _readable(values: list[Value], params: ParameterSet) -> Iterator[Contents]:
    for value in values:
        with suppress(FormatError):
            yield _from_value(value, None, params)
