"""Runs of hex or base64 amid other text, which may go on over lines that a logger has prefixed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from saber_kem._text import without_numbers

_LETTER = r"[\w+/\\-]"
_BYTE = r"(?:0x)?[0-9a-f]{1,3}\b"
_GROUPS = (
    rf"{_BYTE}(?P<gap>, ?|[ \t:-])(?: ?(?:0x)?\w{{1,3}}(?P=gap)){{6,}} ?{_BYTE}"
    r"|(?:(?:0x)?(?:[0-9a-f]{4}){1,2}\b(?:, ?| |$)){4,}+"
)
_UNWRAPPED = rf"(?:{_LETTER}{{60,80}}+ ){{1,200}}+{_LETTER}{{0,80}}+=*+(?= ?(?:$|[\"']))"  # by echo
_WORD = rf"{_UNWRAPPED}|{_LETTER}{{16,}}+=*"
# The look behind keeps a run from beginning within a time of day.
_START = re.compile(rf"(?<![\w+/\\])(?<!\d[:.])(?:(?P<groups>{_GROUPS})|{_WORD})", re.I | re.A)
_MORE_GROUPS = re.compile(r"\s*+((?:(?:0x)?[0-9a-f]{1,8}\b[ \t,:-]*+)++)(?=$|[\"'])", re.I | re.A)
_MORE_WORD = re.compile(rf"\s*+({_LETTER}++=*|=+)(?=$|[\"'])", re.A)
_TOKEN = re.compile(r"\s*+(\w+|\S)")
_LONGEST_PREFIX = _LONGEST_LOGGED_PIECE = 256


@dataclass
class Run:
    line: int
    label: str
    prefix: str  # on its first line
    grouped: bool
    pieces: list[str]  # one for each line
    room: int  # the length that another piece may have: no line is longer than the one above

    def is_hex(self) -> bool:
        return _mostly_hex("".join(self.pieces))

    def extend(self, line: str) -> int:
        """Takes the line's start if it continues the run, and gives the length taken."""
        skipped = _common_prefix(self.prefix, line)
        match = (_MORE_GROUPS if self.grouped else _MORE_WORD).match(line, skipped)
        if not match or (skipped and len(self.pieces[0]) > _LONGEST_LOGGED_PIECE):
            return 0
        piece = match[1]
        if not self.grouped:
            if len(piece) > self.room or (len(piece) < 16 and not self._may_end_in(piece)):
                return 0
            self.room = len(piece) if len(piece) >= len(self.pieces[0]) else 0
        self.pieces.append(piece)
        return match.end()

    def _may_end_in(self, piece: str) -> bool:
        """Tells the short last piece from a word on the next line."""
        if self.is_hex():
            return bool(re.fullmatch(r"[0-9a-fA-F\\x]+", piece))
        spaced_alike = any(self.pieces[1:]) and bool(self.pieces[1]) == bool(self.pieces[-1])
        return piece.endswith("=") or spaced_alike


def find(lines: list[str]) -> Iterator[Run]:
    """A run is given once it is whole."""
    run, above = None, ""
    for number, line in enumerate(map(str.rstrip, lines), 1):
        if run and not line:
            run.pieces.append("")
            continue
        at = run.extend(line) if run else 0
        if run and at < len(line):
            yield run
            run = None
        for match in _START.finditer(line, at):
            if _mostly_hex(match[0]) or _mixed_case(match[0]):
                if run:
                    yield run
                before, at = line[at : match.start()][-_LONGEST_PREFIX:], match.end()
                label = before if re.search("[a-zA-Z]", before) else above
                room = 0 if match[0].endswith("=") else len(before + match[0])
                run, above = Run(number, label, before, bool(match["groups"]), [match[0]], room), ""
        if run and line[at:].strip(",:-" if run.grouped else ""):
            yield run
            run = None
        above = line[at:] if line else above
    if run:
        yield run


def _mostly_hex(text: str) -> bool:
    """Hex with a slip in it is good base64 too, but true base64 is one third hex digits."""
    letters = re.sub(r"0[xX]|\\x|\W", "", text)
    return 4 * len(re.findall("[0-9a-fA-F]", letters)) > 3 * len(letters) and text[-1:] != "="


def _mixed_case(text: str) -> bool:
    """As base64 is, and names and paths are not."""
    return 6 * sum(map(str.isupper, text)) > len(text) and any(map(str.islower, text))


def _common_prefix(prefix: str, line: str) -> int:
    """The length of the line's start that is as the prefix's, but for its numbers."""
    length = 0
    for ours, theirs in zip(_TOKEN.finditer(prefix), _TOKEN.finditer(line), strict=False):
        if without_numbers(ours[1]) != without_numbers(theirs[1]):
            break
        length = theirs.end()
    return length
