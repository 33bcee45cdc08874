"""The steps of src/mul/nussbaumer.h for the Cortex-M0, with every rotation worked out here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from tools.gen.m0.asm import DIRECTORY, Code, source
from tools.gen.m0.straight import Array, Routine, Term
from tools.gen.portable.nussbaumer import BLOCK, GAIN_BITS, PART

GROUP, IMAGINARY = 4 * BLOCK, BLOCK // 2  # y^8 is the imaginary unit
SPARE = ["r12", "lr"]  # which cost nothing to save
SLOTS = [0, 2, 1, 3]  # of the four groups or points, so that the two of a butterfly lie close
Part = Sequence[Term]
Place = tuple[int, int]  # a block, and a coefficient of it
Terms = dict[Place, Term]


def _signed(term: Term, index: int, length: int = BLOCK) -> Term:
    """A polynomial goes on, negated, past its ends."""
    return -term if index // length % 2 else term


@dataclass(frozen=True)
class Blocks:
    """Four blocks in an array. Block j starts at starts[j], and lies there times y^(-twist j)."""

    array: Array
    starts: Sequence[int]
    twist: int = 0
    stride: int = 1

    def _index(self, j: int, i: int) -> int:
        return self.starts[j] + (i - self.twist * j) % BLOCK * self.stride

    def tour(self, places: Iterable[Place]) -> Iterator[tuple[Place, int]]:
        by_index = {self._index(*place): place for place in places}
        return ((by_index[index], index) for index in self.array.tour(by_index))

    def load(self, places: Iterable[Place]) -> Terms:
        return {
            (j, i): _signed(self.array[index], i - self.twist * j)
            for (j, i), index in self.tour(places)
        }

    def store(self, terms: Terms) -> None:
        for (j, i), index in self.tour(terms):
            self.array[index] = _signed(terms[j, i], i - self.twist * j)


def _transform4(blocks: Blocks, *, inverse: bool = False) -> Iterator[Terms]:
    """The values at the powers of y^8, or of y^-8, four coefficients at a time."""

    def butterflies(j: int, both: tuple[int, int]) -> tuple[Part, Part]:
        terms = blocks.load(product((j, j + 2), both))
        return _butterfly(*([terms[k, i] for i in both] for k in (j, j + 2)))

    for real in range(IMAGINARY):
        both = real, real + IMAGINARY
        (even_sum, even), (odd_sum, odd) = butterflies(0, both), butterflies(1, both)
        for m, a, b in (0, even_sum, odd_sum), (3 if inverse else 1, even, [-odd[1], odd[0]]):
            total, difference = _butterfly(a, b)
            yield dict(zip(product((m, m ^ 2), both), [*total, *difference], strict=True))


def _groups(pointer: Term) -> Blocks:
    """One block of each."""
    return Blocks(Array(pointer), [GROUP * slot for slot in SLOTS])


def _group(pointer: Term, t: int) -> Blocks:
    return Blocks(Array(pointer), range(0, GROUP, BLOCK), t % 2 + 2 * SLOTS[t // 2])


def _points(pointer: Term) -> Blocks:
    return Blocks(Array(pointer), [BLOCK * slot for slot in SLOTS])


def _polynomial(pointer: Term, half: int) -> Blocks:
    """Every fourth block."""
    return Blocks(Array(pointer, 2), range(0, BLOCK, 4), 4 * half, stride=BLOCK)


def _layers(routine: Routine, target: Blocks, blocks: Blocks, *, inverse: bool = False) -> Code:
    for terms in _transform4(blocks, inverse=inverse):
        target.store(terms)
    return routine.code(SPARE)


def _split(half: int) -> Code:
    routine = Routine(4, (4 * BLOCK, 2))
    return _layers(routine, _groups(routine.first), _polynomial(routine.second, half))


def _evaluate(t: int) -> Code:
    routine = Routine()
    return _layers(routine, _points(routine.first), _group(routine.second, t))


def _interpolate(t: int) -> Code:
    routine = Routine()
    return _layers(routine, _group(routine.first, t), _points(routine.second), inverse=True)


def _merge(half: int) -> Code:
    """A coefficient of the share is due once the one before it is known too."""
    routine = Routine(4, (2, 4 * BLOCK))
    total, known = _polynomial(routine.first, half), Terms()
    for terms in _transform4(_groups(routine.second), inverse=True):
        known |= terms
        due = [(j, i) for j, i in terms if i % IMAGINARY]
        due += [(j, (i + 1) % BLOCK) for j, i in terms if (i + 1) % IMAGINARY == 0]
        for (j, i), index in total.tour(due):
            before, value = _signed(known[j, (i - 1) % BLOCK], i - 1), known[j, i]
            share = _signed(before - value if half else before + value, i - total.twist * j)
            total.array[index] += -(share >> GAIN_BITS) if half else share >> GAIN_BITS
    return routine.code()


def _turned(part: Part, k: int) -> list[Term]:
    """z^k times the part."""
    return [_signed(part[(u - k) % PART], u - k, PART) for u in range(PART)]


def _add(a: Part, b: Part) -> list[Term]:
    return [x + y for x, y in zip(a, b, strict=True)]


def _butterfly(a: Part, b: Part) -> tuple[Part, Part]:
    total, difference = zip(*((x + y, x - y) for x, y in zip(a, b, strict=True)), strict=True)
    return total, difference


def _gaussian_product(a: Part, s: Part) -> Part:
    for_imaginary, for_real = a[1] - a[0], a[0] + a[1]
    shared = (s[0] + s[1]) * a[0]
    return shared - for_real * s[1], shared + for_imaginary * s[0]


def _multiply_parts(a: Part, s: Part) -> Part:
    """As in C, but in an order that spills little."""
    for_odd, for_even = (a[1] - a[0], a[3] - a[2]), (-a[3] - a[0], a[1] - a[2])
    even = _gaussian_product(for_even, s[1::2])
    folded = _add(s[::2], s[1::2])
    odd = _gaussian_product(for_odd, s[::2])
    shared = _gaussian_product(a[::2], folded)
    even, odd = _add(shared, even), _add(shared, odd)
    return [even[0], odd[0], even[1], odd[1]]


def _evaluate_parts(row: Callable[[int], Part]) -> dict[str, Part]:
    """At the five points that take additions. A row is one coefficient of each part."""
    values: dict[str, dict[int, Term]] = {point: {} for point in ("1", "-1", "i", "-i", "z")}
    differences = {}
    for u in 0, 2, 1, 3:
        terms = row(u)
        for v, term in enumerate(terms):
            at, term = (u + v) % PART, _signed(term, u + v, PART)
            values["z"][at] = values["z"][at] + term if at in values["z"] else term
        (even, odd), differences[u] = _butterfly(terms[:2], terms[2:])
        values["1"][u], values["-1"][u] = even + odd, even - odd
        for at in (u, u - 2) * (u >= 2):
            even, odd = differences[at][0], _signed(differences[at ^ 2][1], at - 2, PART)
            values["i"][at], values["-i"][at] = even + odd, even - odd
    return {point: [part[u] for u in range(PART)] for point, part in values.items()}


def _blocks() -> Code:
    routine = Routine(4, (4 * BLOCK, BLOCK))
    block, secret = Array(routine.first), Array(routine.second)

    def byte(word: Term, v: int) -> Term:
        if v == 0:
            return routine.emit("sxtb {0}, {1}", word)
        return (word << 24 - 8 * v if v < 3 else word) >> 24

    def row_of_secret(u: int) -> Part:
        word = secret[u]
        return [byte(word, v) for v in range(PART)]

    def product_at(point: str) -> Part:
        return _multiply_parts(a[point], s[point])

    def product_of_parts(v: int) -> Part:
        own = [block[PART * u + v] for u in range(PART)], [byte(secret[u], v) for u in range(PART)]
        return [term << 2 for term in _multiply_parts(*own)]

    def store(v: int, part: Part) -> None:
        for u, term in enumerate(part):
            block[PART * u + v] = term

    s = _evaluate_parts(row_of_secret)
    a = _evaluate_parts(lambda u: [block[PART * u + v] for v in range(PART)])
    even_at_i, odd_at_i = _butterfly(product_at("i"), product_at("-i"))
    even, odd = _butterfly(product_at("1"), product_at("-1"))
    c0_and_c4, c2_and_c6 = _butterfly(even, even_at_i)
    c1_and_c5, c3 = _butterfly(odd, _turned(odd_at_i, -2))

    # What is left of the value at z, when all else is taken off, is z (c1 - c5).
    rest = _add([term << 2 for term in product_at("z")], _turned(c3, 3 + PART))
    c0 = product_of_parts(0)
    c4 = _add(c0_and_c4, _turned(c0, PART))
    rest = [r - x + y for r, x, y in zip(rest, c0, c4, strict=True)]
    store(0, _add(c0, _turned(c4, 1)))
    c6 = product_of_parts(3)
    c2 = _add(c2_and_c6, _turned(c6, PART))
    rest = [r - x + y for r, x, y in zip(rest, _turned(c2, 2), _turned(c6, 2), strict=True)]
    store(2, _add(c2, _turned(c6, 1)))
    store(3, c3)
    c1, c5 = _butterfly(c1_and_c5, _turned(rest, -1))
    store(1, [term >> 1 for term in _add(c1, _turned(c5, 1))])
    return routine.code()


def generate() -> dict[str, str]:
    by_index = (_split, 2), (_evaluate, 8), (_interpolate, 8), (_merge, 2)
    numbered = {f"{step.__name__}{i}": step(i) for step, count in by_index for i in range(count)}
    functions = {"_blocks": _blocks(), **numbered}
    summary = "The steps of Nussbaumer's multiplication, for ARMv6-M."
    return {f"{DIRECTORY}/nussbaumer.S": source(__name__, summary, "nussbaumer", functions)}
