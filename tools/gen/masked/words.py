"""What gadgets are written in: 32-bit words that remember how they were computed.

A gadget is straight code on arrays of words. Its operations run in the order of the Python, and
no compiler regroups them. Each load says what it loads, and leaks.py takes that on trust.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property


class Kind(Enum):
    BOOLEAN = "two uniformly random words, whose XOR is a secret"
    ARITHMETIC = "a part of either of two numbers, whose sum is a secret"
    MASK = "a uniformly random word"
    PUBLIC = "any word that is no secret"


@dataclass(frozen=True, eq=False)
class Sharing:
    """Inputs are independent of each other, unless they are shares of one sharing."""

    kind: Kind
    name: str


@dataclass(frozen=True)
class Input:
    sharing: Sharing
    share: int = 0
    part: int = 0  # of an arithmetic share


@dataclass(eq=False)
class Word:
    gadget: "Gadget"
    op: str
    operands: tuple["Word", ...] = ()
    number: int = 0  # a distance, a constant, or an offset in words
    input: Input | None = None  # what a load loads, or what a computed word stands for

    def _then(self, op: str, *others: "Word", number: int = 0) -> "Word":
        return self.gadget.append(Word(self.gadget, op, (self, *others), number))

    def __xor__(self, other: "Word") -> "Word":
        return self._then("xor", other)

    def __and__(self, other: "Word") -> "Word":
        return self._then("and", other)

    def __or__(self, other: "Word") -> "Word":
        return self._then("or", other)

    def __invert__(self) -> "Word":
        return self._then("not")

    def __sub__(self, other: "Word | int") -> "Word":
        if isinstance(other, int):
            return self._then("less", number=other)
        return self._then("sub", other)

    def __lshift__(self, distance: int) -> "Word":
        return self._then("shl", number=distance) if distance else self

    def __rshift__(self, distance: int) -> "Word":
        return self._then("shr", number=distance) if distance else self

    def rotated_left(self, distance: int) -> "Word":
        return self._then("ror", number=-distance % 32) if distance % 32 else self

    def nibble(self, index: int) -> "Word":
        return self._then("nibble", number=index) if index < 7 else self >> 28

    @cached_property
    def inputs(self) -> frozenset[Input]:
        """All that was loaded to compute it."""
        if self.op == "load" and self.input:
            return frozenset([self.input])
        return frozenset().union(*(operand.inputs for operand in self.operands))

    def __str__(self) -> str:
        if self.input:
            sharing = self.input.sharing
            paired = sharing.kind in (Kind.BOOLEAN, Kind.ARITHMETIC)
            return f"share {self.input.share} of " * paired + sharing.name
        return f"{self.op}({', '.join(map(str, self.operands))})"


@dataclass(frozen=True)
class Shared:
    """The secret `zero ^ one`. Linear operations act on each share alone."""

    zero: Word
    one: Word

    def __xor__(self, other: "Shared") -> "Shared":
        return Shared(self.zero ^ other.zero, self.one ^ other.one)

    def __invert__(self) -> "Shared":
        return Shared(~self.zero, self.one)

    def __getitem__(self, share: int) -> Word:
        return self.one if share else self.zero


class Array:
    """An argument of a gadget. In one of shared words, share 1 lies `stride` words after share 0.
    No two arguments overlap."""

    def __init__(self, gadget: "Gadget", name: str, stride: int) -> None:
        self.name, self.stride = name, stride
        self.pointer = Word(gadget, "argument", number=len(gadget.arrays))
        self._gadget = gadget
        self._sharings: dict[tuple[int, Kind], Sharing] = {}
        self._contents: dict[int, Input | None] = {}

    def _load(self, index: int, what: Input) -> Word:
        if self._contents.setdefault(index, what) != what:
            raise ValueError(f"{self.name}[{index}] is loaded as two things, or after a store")
        return self._gadget.append(Word(self._gadget, "load", (self.pointer,), index, what))

    def _sharing(self, index: int, kind: Kind) -> Sharing:
        return self._sharings.setdefault((index, kind), Sharing(kind, f"{self.name}[{index}]"))

    def share(self, index: int, share: int) -> Word:
        sharing = self._sharing(index, Kind.BOOLEAN)
        return self._load(index + share * self.stride, Input(sharing, share))

    def shared(self, indices: Iterable[int]) -> list[Shared]:
        """Every share 0 is loaded before any share 1, which keeps the pairs apart on the bus."""
        indices = list(indices)
        zeros, ones = ([self.share(index, share) for index in indices] for share in (0, 1))
        return [Shared(*pair) for pair in zip(zeros, ones, strict=True)]

    def addend(self, index: int, share: int) -> Word:
        """Any word of one addend may tell of any word of the other, so all are one sharing."""
        sharing = self._sharing(-1, Kind.ARITHMETIC)
        return self._load(index + share * self.stride, Input(sharing, share, index))

    def mask(self, index: int) -> Word:
        return self._load(index, Input(self._sharing(index, Kind.MASK)))

    def public(self, index: int) -> Word:
        return self._load(index, Input(self._sharing(index, Kind.PUBLIC)))

    def store(self, index: int, word: Word, share: int = 0) -> None:
        index += share * self.stride
        self._contents[index] = None
        self._gadget.append(Word(self._gadget, "store", (self.pointer, word), index))

    def store_shared(self, values: dict[int, Shared]) -> None:
        for share in (0, 1):
            for index, value in values.items():
                self.store(index, value[share], share)


@dataclass(eq=False)
class Gadget:
    name: str
    summary: str
    arrays: list[Array] = field(default_factory=list)
    steps: list[Word] = field(default_factory=list)
    uniform: list[list[Word]] = field(default_factory=list)

    def array(self, name: str, stride: int = 0) -> Array:
        """The next argument."""
        self.arrays.append(Array(self, name, stride))
        return self.arrays[-1]

    def append(self, word: Word) -> Word:
        self.steps.append(word)
        return word

    def keeps_uniform(self, *masks: Word) -> None:
        """Later gadgets need these to be uniform and independent, whatever the secrets are."""
        self.uniform.append(list(masks))

    def regard_as_shared(self, name: str, zero: Word, one: Word) -> Shared:
        """For a sharing that shifts have put together from others, which leaks.py cannot follow."""
        sharing = Sharing(Kind.BOOLEAN, name)
        zero.input, one.input = Input(sharing, 0), Input(sharing, 1)
        return Shared(zero, one)

    def writes(self, array: Array) -> bool:
        return any(step.op == "store" and step.operands[0] is array.pointer for step in self.steps)

    def needed_steps(self) -> list[Word]:
        """Without those whose results nothing stores."""
        needed = {step for step in self.steps if step.op == "store"}
        for step in reversed(self.steps):
            needed.update(step.operands if step in needed else ())
        return [step for step in self.steps if step in needed]
