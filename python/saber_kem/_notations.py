"""Bytes written as hex, as numbers or as base64. Each reader takes one value and nothing else."""

import base64
import re

from saber_kem._text import FormatError

_PREFIX = r"(?:(?<![0-9a-z])0x|\\x)"
_PUNCTUATION = r"[\s:,-]"
_HEX = re.compile(rf"(?:{_PREFIX}|{_PUNCTUATION}++|[0-9a-f]++)*+", re.I)
_WRAPPED_BYTE = re.compile(r"\b(\w)\n[ \t]*(\w)\b")
_DECIMALS = re.compile(r"\s*+(?:-?[0-9]{1,3}+(?:[\s,]++|$)){16,}+")
_INTEGER = re.compile(r"(-?(?:0x[0-9a-f]{1,16}|0|[1-9][0-9]{0,19}))(?:_?[ui]8|u)?", re.I)

WORDS = "words of {} bytes, whose byte order is not given: print single bytes"


def from_hex(text: str, first_line: int = 1) -> bytes:
    """Either case and any grouping, with or without 0x; or decimal bytes. # begins a comment."""
    text = re.sub("#.*", "", text)
    if strays := _HEX.sub("", text, count=1):
        line = first_line + text.count("\n") - strays.count("\n")
        raise FormatError(f"line {line} has {strays[0]!a}, which is not a hex digit")
    if _DECIMALS.fullmatch(text) and re.search("[0-9]{3}", text):
        return from_list(text)  # no hex is grouped so
    digits = "".join(_groups(text))
    if len(digits) % 2:
        raise FormatError(f"an odd number of hex digits ({len(digits)}); is the file cut short?")
    return bytes.fromhex(digits)


def _groups(text: str) -> list[str]:
    """The groups of digits, with the zeros that printf's %x leaves out put back."""
    before, *numbers = re.split(_PREFIX, text, flags=re.I)
    if numbers:
        groups = [re.sub(_PUNCTUATION, "", number) for number in (before, *numbers)]
        groups = groups if groups[0] else groups[1:]
    else:
        groups = re.sub(_PUNCTUATION, " ", text).split()
    widest = max(map(len, groups), default=0)
    if numbers and len(groups) > 1 and widest in (4, 8, 16):
        raise FormatError(WORDS.format(widest // 2))
    if widest != 2 or "" in groups:
        return groups
    padded = any(len(group) == 2 and group[0] == "0" for group in groups)
    if numbers:  # each stands for itself, but the last may have been cut
        unpadded = not padded or any(len(group) == 1 for group in groups[:-1])
    else:  # a lone digit among padded bytes has lost its partner, or was wrapped away from it
        unpadded = not padded and bool(re.search(r"\b\w\b", _WRAPPED_BYTE.sub(r"\1\2", text)))
    if unpadded and not numbers and "".join(groups).isdecimal():
        raise FormatError("the numbers may be decimal or hex: put them in brackets, or add 0x")
    return [group.zfill(2) for group in groups] if unpadded else groups


def from_list(text: str) -> bytes:
    """The items of an array in source code or JSON, signed as in Java or not."""
    items = re.sub(r"[,;\"']", " ", text).split()
    if all(re.fullmatch("[0-9a-fA-F]{1,2}", item) for item in items) and re.search(
        "[^\\W\\d]", text
    ):
        return from_hex(" ".join(items))  # as Rust's {:02x?} prints
    numbers = []
    for item in items:
        if re.fullmatch("0[0-9]+", item):
            raise FormatError(f"the array's {item[:8]} may be octal, decimal or hex: add 0x")
        if not (match := _INTEGER.fullmatch(item)):
            raise FormatError(f"the array holds {item[:8]!a}, which is no number")
        if not -128 <= (number := int(match[1], 0)) <= 255:
            raise FormatError("the array holds words, whose byte order is not given, and not bytes")
        numbers.append(number % 256)
    return bytes(numbers)


def from_base64(text: str) -> bytes:
    """In either alphabet, padded or not."""
    letters = "".join(text.split()).rstrip("=")
    try:
        return base64.b64decode(letters + "=" * (-len(letters) % 4), altchars="-_", validate=True)
    except ValueError:
        raise FormatError("the base64 is damaged or cut short") from None
