"""Text and hex, as people and their editors save them."""

import codecs
import re
from collections.abc import Iterable

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_INVISIBLE = re.compile("[\ufeff\u200b]")
_HEX_PUNCTUATION = re.compile(r"[\s:,-]+|\b0[xX]")
_NOT_HEX = re.compile("[^0-9a-fA-F]")


class FormatError(ValueError):
    """The contents of a file are not what they should be. The message is one line."""


def decode_text(data: bytes) -> str:
    """With LF for line ends. Never fails: bytes that are not text become U+FFFD."""
    text = _INVISIBLE.sub("", data.decode(_encoding(data), errors="replace"))
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")  # DOS's end mark


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:256]  # without a mark, UTF-16 shows in the zero high bytes of ASCII
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if 2 * high_bytes.count(0) > len(high_bytes):
            return encoding
    return "utf-8"


def is_text(decoded: str) -> bool:
    """Tells a text, perhaps with a few letters in an old encoding, from random bytes."""
    sample = "".join(decoded[:1000].split())
    return 10 * sum(" " < letter <= "~" for letter in sample) >= 9 * len(sample)


def decode_hex(lines: Iterable[tuple[int, str]]) -> bytes:
    """The bytes on some numbered lines: either case, any grouping, with or without 0x."""
    digits = []
    for number, line in lines:
        digits.append(_HEX_PUNCTUATION.sub("", line.partition("#")[0]))
        if stray := _NOT_HEX.search(digits[-1]):
            raise FormatError(f"line {number} has {stray[0]!a}, which is not a hex digit")
    joined = "".join(digits)
    if len(joined) % 2:
        raise FormatError(f"an odd number of hex digits ({len(joined)}); is the file cut short?")
    return bytes.fromhex(joined)
