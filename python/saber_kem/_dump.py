"""Hex dumps with addresses, as xxd, hexdump, od, debuggers and loggers print them."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from saber_kem._notations import WORDS
from saber_kem._text import FormatError

_ROW = re.compile(
    r"(?<![\w.])(?:0x)?(?P<address>[0-9a-f]{4,16})h?(?: <[^>]{0,80}>)?(?::\s*|\s+)"
    r"(?P<groups>(?:0x)?(?P<first>(?:[0-9a-f]{2}){1,64})"
    r"(?:(?:[ \t-]|  | - )(?:0x)?(?:[0-9a-f]{2}){1,64}(?!\w))*+)(?!\w)",
    re.I,
)
_END = re.compile("[0-9a-fA-F]{4,16}")
_LONGEST_LINE, _MOST_BYTES = 300, 1 << 16


class _Row(NamedTuple):
    line: int
    address: str
    groups: list[str]  # none in the line that gives only the address of the end
    rest: str  # the column of characters, if any
    after_repeats: bool  # a line `*` stands before it


class Dump:
    def __init__(self, rows: list[_Row], base: int, width: int) -> None:
        self._rows, self._base, self._width = rows, base, width
        self.lines = range(rows[0].line, rows[-1].line + 1)

    def read(self) -> bytes:
        addresses = [int(row.address, self._base) for row in self._rows]
        data, previous = bytearray(), b""
        for row, address, part in zip(self._rows, addresses, self._parts(), strict=True):
            missing = address - addresses[0] - len(data)
            if row.after_repeats and previous and len(data) + missing <= _MOST_BYTES:
                data += previous * (missing // len(previous))
            if address - addresses[0] != len(data):
                raise FormatError(f"line {row.line}: the dump's address does not follow the last")
            data += part
            previous = part
        return bytes(data)

    def _parts(self) -> list[bytes]:
        """The bytes of each row. Only the column of characters can tell the order within words."""
        size = len(self._rows[0].groups[0]) // 2
        rows = [list(map(bytes.fromhex, row.groups[: self._width // size])) for row in self._rows]
        as_written = [b"".join(words) for words in rows]
        swapped = [b"".join(word[::-1] for word in words) for words in rows]
        if as_written == swapped or size > 8:  # no word is longer
            return as_written
        fewer, more = sorted((as_written, swapped), key=self._agreement)
        if self._agreement(fewer) == self._agreement(more):
            raise FormatError(f"the dump shows {WORDS.format(size)}, as `hexdump -C` does")
        return more

    def _agreement(self, parts: list[bytes]) -> int:
        shown = (re.sub(rb"[^!-~]", b".", part).decode() for part in parts)
        columns = (row.rest.replace(" ", ".") for row in self._rows)
        return sum(text in column for text, column in zip(shown, columns, strict=True))


def find(lines: list[str]) -> Iterator[Dump]:
    """Rows are a dump if their addresses mostly rise by a row's bytes, in some base."""
    for rows in _blocks(lines):
        full = len("".join(rows[0].groups)) // 2
        widths = range(full, max(full - 4, 0), -1)  # the characters may begin like more groups
        steps = {each: _count_steps(rows, *each) for each in product((16, 10, 8), widths)}
        base, width = max(steps, key=steps.__getitem__)
        repeats = sum(row.after_repeats for row in rows)
        if width >= 4 and 2 * (steps[base, width] + 2 * repeats) > max(len(rows) - 1, 2):
            yield Dump(rows, base, width)


def _count_steps(rows: list[_Row], base: int, width: int) -> int:
    try:
        return sum(int(b.address, base) - int(a.address, base) == width for a, b in pairwise(rows))
    except ValueError:
        return -1


def _blocks(lines: list[str]) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    repeats = False
    for number, line in enumerate([*lines, "the end"], 1):
        line = line.strip()
        if not line or line == "*":
            repeats = repeats or bool(line and rows)
            continue
        if match := len(line) <= _LONGEST_LINE and _ROW.search(line):
            groups = re.sub("(?i)0x|-", " ", match["groups"]).split()
            rest = line[match.end("first") :]
            rows.append(_Row(number, match["address"], groups, rest, repeats))
        elif rows:
            if _END.fullmatch(line) and len(line) == len(rows[0].address):
                rows.append(_Row(number, line, [], "", repeats))
            yield rows
            rows = []
        repeats = False
