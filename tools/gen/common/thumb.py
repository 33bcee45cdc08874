"""Pieces of Thumb assembly, for both the Cortex-M0 and the Cortex-M4."""

from collections.abc import Iterable

WORDS_IN_A_LINE = 6


def listed(*registers: str) -> str:
    return "{" + ", ".join(registers) + "}"


def words(values: Iterable[int]) -> list[str]:
    texts = [f"{value % 2**32:#010x}" for value in values]
    starts = range(0, len(texts), WORDS_IN_A_LINE)
    return [".word " + ", ".join(texts[at : at + WORDS_IN_A_LINE]) for at in starts]
