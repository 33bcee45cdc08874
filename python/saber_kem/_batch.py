"""A batch is any iterable in Python, and items end to end in C."""

from collections.abc import Iterable, Iterator

Bytes = bytes | bytearray | memoryview

# Items in one call of C. Python sees a signal, such as Ctrl-C, only between two calls.
_STEP = 256


def steps(count: int) -> Iterator[range]:
    """An empty batch has one step too, in which C checks the other arguments."""
    return (range(at, min(at + _STEP, count)) for at in range(0, count or 1, _STEP))


def listed(what: str, items: Iterable[Bytes], size: int) -> list[Bytes]:
    if isinstance(items, Bytes | str):
        raise TypeError(f"{what} must be a list of byte strings")
    items = list(items)
    for index, item in enumerate(items):
        if len(item) != size:  # once joined, a long one and a short one would hide each other
            raise ValueError(f"wrong length of {what}[{index}]: {len(item)} bytes, not {size}")
    return items


def joined(*columns: list[Bytes]) -> Iterator[tuple[list[bytes], int]]:
    """For each step, the items of each column end to end, and their number."""
    count = len(columns[0])
    if len(columns[-1]) != count:
        raise ValueError(f"the lists differ in length: {count} and {len(columns[-1])} items")
    for step in steps(count):
        yield [b"".join(column[step.start : step.stop]) for column in columns], len(step)


def split(data: bytes, size: int, keep: int | None = None) -> list[bytes]:
    keep = keep or size
    return [data[at : at + keep] for at in range(0, len(data), size)]
