"""The generated parts of Markdown pages."""

import re
from collections.abc import Iterable
from pathlib import Path


def with_section(text: str, name: str, lines: list[str]) -> str:
    """A Markdown page with what stands between <!-- name --> and <!-- end --> replaced."""
    head, rest = text.split(f"<!-- {name} -->\n")
    tail = re.split("(?=<!-- end -->)", rest, maxsplit=1)[1]
    return f"{head}<!-- {name} -->\n" + "\n".join(lines) + f"\n{tail}"


def with_sections(page: Path, sections: dict[str, list[str]]) -> str:
    text = page.read_text()
    for name, lines in sections.items():
        text = with_section(text, name, lines)
    return text


def table(header: list[str], rows: Iterable[Iterable[object]]) -> list[str]:
    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells)
        return "| " + " | ".join(texts) + " |"

    return [line(header), "|" + "---|" * len(header), *map(line, rows)]
