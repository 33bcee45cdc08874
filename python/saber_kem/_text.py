"""Text, as people and their editors save it."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Protocol

_PIECE = 1 << 16
_INVISIBLE = re.compile("[\0\x1a\ufeff\u200b]+")  # 1A is DOS's end mark
_START_OF_CAPTURE = re.compile(rb"\A\0+(?=[^\0]{2})")  # a serial line idles low before a reset


class FormatError(ValueError):
    """The contents of a file are not what they should be. The message is one line."""


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_text(file: Readable) -> Iterator[str]:
    """In pieces, with LF for line ends. Never fails: bytes that are not text become U+FFFD."""
    first = _START_OF_CAPTURE.sub(b"", file.read(_PIECE))
    letters = codecs.getincrementaldecoder(json.detect_encoding(first))("replace")
    decoder = io.IncrementalNewlineDecoder(letters, translate=True)
    for piece in chain([first], iter(partial(file.read, _PIECE), b""), [b""]):
        yield _INVISIBLE.sub("", decoder.decode(piece, final=not piece))


def decode_text(data: bytes) -> str:
    return "".join(read_text(io.BytesIO(data)))


def is_text(data: bytes) -> bool:
    """Tells a text, perhaps with a few letters in an old encoding, from random bytes and zeros."""
    text = decode_text(data)
    sample = "".join(text[:1000].split())
    plain = len(re.findall("[!-~]", sample))
    return 10 * plain >= 9 * len(sample) and len(data) <= 8 * len(text) + 8


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def without_numbers(text: str) -> str:
    """What two lines of a log share, if they differ only in a time or a count."""
    return re.sub(r"\d+", "0", text)
