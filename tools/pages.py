"""The generated parts of Markdown pages."""

import re
from collections.abc import Iterable


def with_section(text: str, name: str, lines: list[str]) -> str:
    """A Markdown page with what stands between <!-- name --> and <!-- end --> replaced."""
    head, rest = text.split(f"<!-- {name} -->\n")
    tail = re.split("(?=<!-- end -->)", rest, maxsplit=1)[1]
    return f"{head}<!-- {name} -->\n" + "\n".join(lines) + f"\n{tail}"


def table(header: list[str], rows: Iterable[Iterable[object]]) -> list[str]:
    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells)
        return "| " + " | ".join(texts) + " |"

    return [line(header), "|" + "---|" * len(header), *map(line, rows)]
