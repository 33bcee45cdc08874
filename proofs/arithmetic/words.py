"""What a register holds: an int, or a symbol that behaves as Python's unbounded integers do.

Only the low bits of a register's value count. +, -, *, << and the logical operators keep those
right; before any other operation, `signed` or `unsigned` gives the integer that they stand for.
"""

from typing import Any, Protocol

Word = Any  # int | Symbol


class Unproved(Exception):
    """The code is wrong, or does something that the proof cannot follow."""


class Symbol(Protocol):
    def signed(self, bits: int) -> Word: ...
    def unsigned(self, bits: int) -> Word: ...

    def truncated(self, bits: int) -> Word:
        """Any value with the same low bits. A register gets this."""

    def stored(self, bits: int) -> Word:
        """The same for memory."""

    def factor(self) -> tuple[Word, int]:
        """A symbol and a constant, whose product has the same low 32 bits."""


class Unknown:
    """What was never written. It can be moved about, and nothing else."""

    def truncated(self, _: int) -> "Unknown":
        return self

    stored = truncated


UNKNOWN = Unknown()


def unsigned(word: Word, bits: int = 32) -> Word:
    return word & (1 << bits) - 1 if type(word) is int else word.unsigned(bits)


def signed(word: Word, bits: int = 32) -> Word:
    half = 1 << bits - 1
    return (word + half) % (2 * half) - half if type(word) is int else word.signed(bits)


def low_product(a: Word, b: Word) -> Word:
    if type(a) is int or type(b) is int:
        return a * b
    (x, m), (y, n) = a.factor(), b.factor()
    return x * y * (m * n)


def rotated_right(word: Word, distance: int, bits: int = 32) -> Word:
    if distance := distance % bits:
        word = unsigned(word, bits) >> distance | word << bits - distance
    return word if type(word) is int else word.truncated(bits)


def known(word: Word) -> int:
    """For branches, addresses and shift distances, so that one run covers all inputs."""
    if type(word) is not int:
        raise Unproved("a branch, an address or a distance depends on the data")
    return word
