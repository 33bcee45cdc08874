"""Finds the values in a text: source code, a log, a dump or JSON.

Which of them is meant is not decided here. A value that cannot be read is kept with its cause,
since it matters only if no other is the one that is wanted.
"""

import ast
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from saber_kem import _dump, _runs
from saber_kem._notations import from_base64, from_hex, from_list
from saber_kem._text import FormatError

_MOST_VALUES = 1000

_TYPOGRAPHY = str.maketrans("\u00a0\u2007\u202f\u3000“”‘’", "    \"\"''")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_BLOCK_COMMENT = r"(?<![\w/.])/\*(?:[^*]|\*(?!/))*+(?:\*/|\Z)"
# Base64 may begin with //, and a label or a directive hold #. Within an array, neither can.
_LINE_COMMENT = r"""(?<![^\s,;{])(?://(?![\w+/]{30}|[\w+/=]*+(?:["'\\]|\s*$))|#(?=\s|0x)).*"""
_COMMENTS = re.compile(f"{_BLOCK_COMMENT}|{_LINE_COMMENT}", re.M)
_ARRAY_FILLER = re.compile(r"(?://|#).*|\( ?[a-zA-Z][\w ]{0,20}\)|\.toByte\(\)|\\\n|(?<!\S)>")
# A bracket, at least eight numbers (perhaps with casts), and all up to the next bracket.
_ARRAY = re.compile(
    r"[\[{(](?=(?:[\s,;\"'\\>]*+(?:\(\w+\) ?)?-?[0-9a-fA-F][\w.]{0,20}+(?:\(\))?){8})"
    r"(?P<items>(?:[^\[\]{}()]|\( ?[\w ]{0,20}\))*+)(?P<end>[\]})]?)"
)
_BYTES_LITERAL = r"""b(?:'(?:[ -&(-\[\]-~]|ESCAPE)*+'|"(?:[ !#-\[\]-~]|ESCAPE)*+")""".replace(
    "ESCAPE", r"""\\(?:x[0-9a-fA-F]{2}|[\\'"nrt])"""
)
_BYTES_LITERALS = re.compile(rf"\b{_BYTES_LITERAL}(?:\s*+{_BYTES_LITERAL})*+")
# Where a string goes on in the next one, or after a backslash; and JSON's escape of a slash.
_JOINT = re.compile(r"""(["'])(?:[\s+]|\\\n)++b?\1|\\\n|\\(?=/)""")


class Value(NamedTuple):
    line: int
    label: str  # the text that leads up to it
    format: str
    data: bytes = b""
    problem: str | None = None


def values(text: str) -> list[Value]:
    scanner = _Scanner(text)
    scanner.take_dumps()
    if not scanner.found:
        try:
            return [Value(1, "", "hex", from_hex(text))]
        except FormatError as error:
            if _is_damaged_hex(scanner.text):
                scanner.found.append(Value(1, "", "hex", problem=str(error)))
    scanner.take_bytes_literals()
    scanner.take_arrays()
    scanner.take_runs()
    return sorted(scanner.found, key=lambda value: value.line)


def _is_damaged_hex(text: str) -> bool:
    """Whether it is hex from end to end, but for a slip that must not pass for a gap."""
    letters = re.sub(r"#.*|0[xX]|[\s:,-]", "", text)
    has_hex_ends = bool(re.fullmatch("[0-9a-fA-F]{16}", letters[:8] + letters[-8:]))
    return has_hex_ends and 4 * len(re.findall("[^0-9a-fA-F]", letters)) < len(letters)


class _Scanner:
    """Each step takes its values out of the text, and leaves the line ends."""

    def __init__(self, text: str) -> None:
        self.text = _COLOUR.sub("", text).translate(_TYPOGRAPHY)
        self.found: list[Value] = []

    def take_dumps(self) -> None:
        lines = self.text.split("\n")
        for dump in list(_dump.find(lines)):
            above = dump.lines.start - 1
            self._add(dump.lines.start, lines[above - 1] if above else "", "dump", dump.read)
            lines[above : dump.lines.stop - 1] = [";"] * len(dump.lines)
        self.text = "\n".join(lines)

    def take_bytes_literals(self) -> None:
        def take(match: re.Match[str]) -> str:
            if "\\x" not in match[0]:  # hex or base64, as b2a_hex gives it
                return match[0]
            return self._take(match, "python", lambda: bytes(ast.literal_eval(f"({match[0]})")))

        self.text = _BYTES_LITERALS.sub(take, self.text)

    def take_arrays(self) -> None:
        def read(match: re.Match[str]) -> bytes:
            data = from_list(_ARRAY_FILLER.sub(" ", match["items"]))
            if not match["end"]:
                raise FormatError("the array has no end; is the file cut short?")
            return data

        self.text = _COMMENTS.sub(_line_ends, self.text)
        self.text = _ARRAY.sub(lambda m: self._take(m, "c", partial(read, m)), self.text)

    def take_runs(self) -> None:
        self.text = _JOINT.sub(_line_ends, re.sub(r"(?:\\[nr])+", " ", self.text))
        for run in _runs.find(self.text.split("\n")):
            text = "\n".join(run.pieces)
            if run.is_hex():
                self._add(run.line, run.label, "hex", partial(from_hex, text, run.line))
            else:
                self._add(run.line, run.label, "base64", partial(from_base64, text))

    def _take(self, match: re.Match[str], format: str, read: Callable[[], bytes]) -> str:
        before = self.text[max(0, match.start() - 200) : match.start()]
        self._add(self.text.count("\n", 0, match.start()) + 1, before, format, read)
        return ";" + _line_ends(match)

    def _add(self, line: int, before: str, format: str, read: Callable[[], bytes]) -> None:
        if len(self.found) == _MOST_VALUES:
            raise FormatError(
                f"over {_MOST_VALUES} values in one file: cut out the one that is meant"
            )
        label = re.split(r"[\n;}]|[\"'\]],", before.rstrip())[-1]
        try:
            self.found.append(Value(line, label, format, read()))
        except FormatError as error:
            self.found.append(Value(line, label, format, problem=str(error)))


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
