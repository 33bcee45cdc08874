"""Random programs give the same on symbols as on ints, within the spans that are derived."""

import random
from contextlib import suppress
from functools import reduce
from itertools import product
from operator import xor

from proofs.arithmetic.bits import Terms, bits_of
from proofs.arithmetic.circuits import Circuit
from proofs.arithmetic.forms import ONE, Input, Product, Span, Variables, terms_of
from proofs.arithmetic.lift import Q, lifted, magnitude
from proofs.arithmetic.shares import UNIT, split_fraction
from proofs.arithmetic.words import Unproved, low_product, rotated_right, signed, unsigned

PRIME = 7681
OPERATIONS = [
    lambda a, b, c: a + b,
    lambda a, b, c: a - b + c,
    lambda a, b, c: a * c,
    lambda a, b, c: a * PRIME,
    lambda a, b, c: low_product(a, b),
    lambda a, b, c: signed(a) * signed(b) >> 32,
    lambda a, b, c: a - PRIME * (signed(a) * (2**32 // PRIME) >> 32),
    lambda a, b, c: a << c % 32,
    lambda a, b, c: signed(a) >> c % 32,
    lambda a, b, c: unsigned(a) >> c % 32,
    lambda a, b, c: signed(a, 16),
    lambda a, b, c: a & (1 << c % 32) - 1,
    lambda a, b, c: signed(a) >> 31 & c,
    lambda a, b, c: a << 19 | unsigned(b) >> 13,
    lambda a, b, c: rotated_right(a, c),
    lambda a, b, c: a if type(a) is int else a.stored(32),
    lambda a, b, c: unsigned(a if type(a) is int else a.stored(16), 16),
]


def evaluate(variables, terms, values):
    for variable in terms.keys() - values.keys():
        if variable > ONE:
            inner, shift = variables.floors[variable]
            value = evaluate(variables, inner, values) >> shift
        elif isinstance(meaning := variables.meanings[variable], Product):
            left, right = (evaluate(variables, {factor: 1}, values) for factor in meaning)
            value = left * right
        else:
            value = evaluate(variables, meaning, values)
        low, high = variables.spans.get(variable, (value, value))
        assert low <= value <= high
        values[variable] = value
    return sum(coefficient * values[variable] for variable, coefficient in terms.items())


def test_forms_are_exact_and_their_spans_hold():
    draw, checked = random.Random(0), 0
    for _ in range(500):
        variables, values, words = Variables([PRIME]), {ONE: 1}, []
        for k in range(3):
            size = 1 << draw.randrange(1, 32)
            span = Span(draw.choice((0, -size)), size - 1)
            word = variables.input(Input("a", k), span)
            values[min(word.terms)] = draw.choice([*span, draw.randint(*span)])
            words.append((word, values[min(word.terms)]))
        for _ in range(10):
            (a, x), (b, y) = draw.choices(words[-4:], k=2)
            operation, c = draw.choice(OPERATIONS), draw.getrandbits(draw.choice((5, 32)))
            with suppress(Unproved):
                word, number = operation(a, b, c), operation(x, y, c)
                terms = terms_of(word)
                value, (low, high) = evaluate(variables, terms, values), variables.span(terms)
                assert unsigned(value) == unsigned(number) and low <= value <= high
                assert abs(value) <= magnitude(variables, terms)
                assert (evaluate(variables, lifted(variables, terms), values) - number) % Q == 0
                whole, (low, high) = split_fraction(variables, terms)
                rest = PRIME * number - UNIT * evaluate(variables, whole, values)
                assert (rest - low) % (UNIT * PRIME) <= high - low
                words.append((word, number))
                checked += 1
    assert checked > 4500


def test_bits_that_are_equal_have_equal_truth_tables():
    draw, rows, coincidences = random.Random(0), range(16), 0
    for _ in range(300):
        terms = Terms()
        tables = {
            bit: sum((row >> i & 1) << row for row in rows) for i, bit in enumerate(terms.inputs(4))
        }
        tables[1] = 2 ** len(rows) - 1
        pool = [*tables.items()]
        for _ in range(30):
            (a, x), (b, y) = draw.choices(pool, k=2)
            if draw.getrandbits(1):
                pool.append((a ^ b, x ^ y))
                continue
            bit, table = terms.both(a, b), x & y
            parts = [1 << i for i in range(bit.bit_length()) if bit >> i & 1]
            rest = reduce(xor, (tables.get(part, 0) for part in parts), table)
            if parts and parts[-1] not in tables:
                tables[parts[-1]] = rest
            else:
                assert rest == 0
                coincidences += min(a, b) > 1
            pool.append((bit, table))
    assert coincidences > 100


def test_a_circuit_is_zero_just_if_its_truth_table_is():
    draw, rows, zeros = random.Random(0), range(32), 0
    for _ in range(100):
        terms, pool = Circuit(), [(1, 2 ** len(rows) - 1)]
        for i in range(5):
            pool.append((*terms.inputs(1), sum((row >> i & 1) << row for row in rows)))
            for _ in range(8):
                (a, x), (b, y) = draw.choices(pool, k=2)
                bit, table = (a ^ b, x ^ y) if draw.getrandbits(1) else (terms.both(a, b), x & y)
                assert terms.is_zero(bit) == (table == 0)
                zeros += bit > 1 and table == 0
                pool.append((bit, table))
    assert zeros > 100


def test_words_of_mixed_bits_add_with_their_carries():
    for x, y in product(range(-4, 4), repeat=2):
        terms = Circuit()
        [bit] = terms.inputs(1)
        a, b = (terms.word([bit * (n >> i & 1) for i in range(3)]) for n in (x, y))
        for i, found in enumerate(bits_of(a + b, 5)):
            assert terms.is_zero(found ^ bit * (x + y >> i & 1))
