"""The layout of assembly text, for any core."""

from collections.abc import Iterable


def indented(lines: Iterable[str], indent: str = "    ") -> str:
    """Labels and lines for the preprocessor stay at the margin."""
    return "".join(
        f"{indent}{line}\n" if line and line[0] != "#" and line[-1] != ":" else f"{line}\n"
        for line in lines
    )
