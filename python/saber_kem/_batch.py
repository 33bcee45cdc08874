"""A batch is a list of items in Python, and items end to end in C."""

from collections.abc import Sequence

Bytes = bytes | bytearray | memoryview


def join(what: str, items: Sequence[Bytes], size: int) -> bytes:
    if isinstance(items, Bytes | str):
        raise TypeError(f"{what} must be a list of byte strings")
    for index, item in enumerate(items):
        if len(item) != size:  # once joined, a long one and a short one would hide each other
            raise ValueError(f"wrong length of {what}[{index}]: {len(item)} bytes, not {size}")
    return b"".join(items)


def split(joined: bytes, size: int, keep: int | None = None) -> list[bytes]:
    keep = keep or size
    return [joined[at : at + keep] for at in range(0, len(joined), size)]
