"""Decides whether a word, or the change from one word to another, tells of a secret.

It does not if its distribution over the masks is the same for all secrets. Two rules settle most
cases, and truth tables the rest. What none of them settles counts as a leak.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations, product
from operator import and_

from tools.gen.masked.words import Input, Kind, Sharing, Word

BIJECTIONS = ("xor", "sub", "not", "ror", "less")  # in each operand
MOST_VARIABLES = 20
SUBTRACTION_BITS = 3  # a lowest bit, a highest, and one between

Table = int  # bit n is the value under assignment n of the variables
Variable = tuple[object, int]  # a secret or a mask, and one of its bits


class LeakError(Exception):
    pass


class _UndecidedError(Exception):
    pass


def _whole(inputs: Iterable[Input]) -> set[Sharing]:
    """The sharings of which both shares are there."""
    counts = Counter(sharing for sharing, _ in {(i.sharing, i.share) for i in inputs})
    return {sharing for sharing, count in counts.items() if count == 2}


@cache
def _pads(word: Word) -> frozenset[Input]:
    """The random inputs in which the word is a bijection."""
    if word.op == "load" and word.input:
        return word.inputs if word.input.sharing.kind in (Kind.BOOLEAN, Kind.MASK) else frozenset()
    return _pads_of(word.operands) if word.op in BIJECTIONS else frozenset()


def _pads_of(words: Sequence[Word]) -> frozenset[Input]:
    common = frozenset().union(*(a.inputs & b.inputs for a, b in combinations(words, 2)))
    return frozenset().union(*map(_pads, words)) - common


def is_covered(word: Word | None) -> bool:
    """Nearly anything may follow such a word."""
    return not word or not word.inputs or bool(_pads(word))


@cache
def _leaves(word: Word) -> frozenset[Word]:
    return frozenset([word]) if word.input else frozenset().union(*map(_leaves, word.operands))


@cache
def _subtracts(word: Word) -> bool:
    return not word.input and (word.op == "sub" or any(map(_subtracts, word.operands)))


@cache
def _column(index: int, count: int) -> Table:
    """The table of one variable among `count`."""
    table, size = (1 << (1 << index)) - 1 << (1 << index), 2 << index
    while size < 1 << count:
        table, size = table | table << size, 2 * size
    return table


class _Tables:
    """Evaluates words for all secrets and all masks at once. Bitwise operations treat every bit
    alike, so one bit will do, as long as no input is seen at two rotations."""

    def __init__(self, words: Sequence[Word]) -> None:
        leaves = frozenset().union(*map(_leaves, words))
        loaded = {i.sharing for leaf in leaves if leaf.op == "load" for i in leaf.inputs}
        if any(i.sharing in loaded for leaf in leaves if leaf.op != "load" for i in leaf.inputs):
            raise _UndecidedError  # a word that stands for an input, beside what it was made from
        inputs = {leaf.input for leaf in leaves if leaf.input}
        self._whole = {sharing for sharing in _whole(inputs) if sharing.kind is Kind.BOOLEAN}
        given = {i for i in inputs if i.sharing.kind in (Kind.ARITHMETIC, Kind.PUBLIC)}
        self.bits = range(SUBTRACTION_BITS if any(map(_subtracts, words)) else 1)
        secrets = [*product([*given, *((sharing,) for sharing in self._whole)], self.bits)]
        masks = [*product({i.sharing for i in inputs - given}, self.bits)]
        self.secrets, self.count = len(secrets), len(secrets) + len(masks)
        if self.count > MOST_VARIABLES:
            raise _UndecidedError
        variables: list[Variable] = [*secrets, *masks]
        self._columns = {v: _column(n, self.count) for n, v in enumerate(variables)}
        self.ones = (1 << (1 << self.count)) - 1
        self._rotations: dict[Sharing, int] = {}
        self._known: dict[tuple[Word, int], list[Table]] = {}

    def _input(self, what: Input, rotation: int) -> list[Table]:
        if self._rotations.setdefault(what.sharing, rotation) != rotation:
            raise _UndecidedError
        if (what, 0) in self._columns:
            return [self._columns[what, bit] for bit in self.bits]
        mask = [self._columns[what.sharing, bit] for bit in self.bits]
        if what.share == 0 and what.sharing in self._whole:
            return [m ^ self._columns[(what.sharing,), bit] for bit, m in enumerate(mask)]
        return mask

    def of(self, word: Word, rotation: int = 0) -> list[Table]:
        if (word, rotation) not in self._known:
            self._known[word, rotation] = self._evaluate(word, rotation)
        return self._known[word, rotation]

    def _evaluate(self, word: Word, rotation: int) -> list[Table]:
        if word.input:
            return self._input(word.input, rotation)
        if word.op == "ror" and len(self.bits) == 1:
            return self.of(word.operands[0], (rotation + word.number) % 32)
        if not word.inputs or word.op not in ("xor", "and", "or", "not", "sub"):
            raise _UndecidedError
        a, b = (self.of(word.operands[i], rotation) for i in (0, -1))
        result, borrow = [], 0
        for x, y in zip(a, b, strict=True):
            if word.op == "sub":
                result.append(x ^ y ^ borrow)
                borrow ^= (x ^ y) & (y ^ borrow)
            elif word.op == "not":
                result.append(x ^ self.ones)
            else:
                result.append(x ^ y if word.op == "xor" else x & y if word.op == "and" else x | y)
        return result

    def sum_of(self, words: Sequence[Word]) -> list[Table]:
        columns = zip(*map(self.of, words), strict=True)
        return [reduce(int.__xor__, column) for column in columns]

    def count_masks(self, event: Table) -> int | None:
        """Under how many assignments of the masks it happens; None if the secrets decide that."""
        digits = [event]  # of the count, for each assignment of the variables that are left
        for variable in reversed(range(self.secrets, self.count)):
            size, carry = 1 << variable, 0
            for place, digit in enumerate(digits):
                low, high = digit & (1 << size) - 1, digit >> size
                digits[place], carry = low ^ high ^ carry, low & high | carry & (low ^ high)
            digits.append(carry)
        if any(digit not in (0, (1 << (1 << self.secrets)) - 1) for digit in digits):
            return None
        return sum((digit & 1) << place for place, digit in enumerate(digits))


@cache
def tells_nothing(*words: Word) -> bool:
    """Of the XOR of one word or two."""
    inputs = frozenset().union(*(word.inputs for word in words))
    whole = _whole(inputs)
    if not whole or any(pad.sharing not in whole for pad in _pads_of(words)):
        return True  # it lacks a share of every secret, or a random word covers it
    if len(words) == 2 and words[0] is words[1]:
        return True
    try:
        tables = _Tables(words)
        bits = tables.sum_of(words)
    except _UndecidedError:
        return False
    values = product(*((bit, bit ^ tables.ones) for bit in bits))
    return all(tables.count_masks(reduce(and_, value)) is not None for value in values)


def may_follow(old: Word | None, new: Word | None) -> bool:
    """In a register, on the bus or in memory. None is anything public."""
    words = [word for word in (old, new) if word and word.inputs]
    return all(map(tells_nothing, words)) and (len(words) < 2 or tells_nothing(*words))


def are_uniform(words: Sequence[Word]) -> bool:
    """Together, whatever the secrets: that is so if every XOR of some of them is balanced."""
    try:
        tables = _Tables(words)
        half = 1 << tables.count - tables.secrets - 1
        subsets = (some for n in range(len(words)) for some in combinations(words, n + 1))
        return all(tables.count_masks(*tables.sum_of(some)) == half for some in subsets)
    except _UndecidedError:
        return False
