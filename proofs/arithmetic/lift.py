"""From residues back to integers: the last step of every NTT multiplier.

Let M be the product of the primes, and c a true coefficient, with |c| <= B. If some integer is c
modulo M and smaller than M - B, it is c. A result with that integer's low 13 bits is then right.
"""

from itertools import product
from math import lcm

from proofs.arithmetic.forms import ONE, Span, Sum, Variables, combined

Q = 2**13
FEW = 8  # a floor with no more values than this is tried at each


def lifted(variables: Variables, result: Sum) -> Sum:
    """A small sum with the result's low 13 bits, whose floors are multiples of M."""
    modulus = lcm(*variables.primes)
    unit = modulus * pow(modulus, -1, Q)  # 1 modulo Q, and 0 modulo M
    terms = {v: c * unit if v > ONE else c for v, c in result.items() if c % Q}
    terms, _ = variables.least(terms, Q, Q * modulus)
    return combined(terms, {ONE: (terms.get(ONE, 0) + Q // 2) // Q * Q}, -1)


def magnitude(variables: Variables, terms: Sum) -> int:
    """A bound, by cases where a few top bits choose the multiple of M."""
    spans = {v: variables.span({v: 1}) for v in terms if v > ONE}
    values = {v: range(low, high + 1) for v, (low, high) in spans.items() if high - low < FEW}
    rest = {v: c for v, c in terms.items() if v not in values}
    largest = 0
    for case in product(*values.values()):
        fixed = dict(zip(values, case, strict=True))
        here = combined(rest, {ONE: sum(terms[v] * value for v, value in fixed.items())}, 1)
        bounds = [variables.span(here)]
        for (variable, value), sign in product(fixed.items(), (1, -1)):
            inner, shift = variables.floors[variable]
            ends = sign * (value << shift), sign * ((value + 1 << shift) - 1)
            low, high = variables.span(combined(here, inner, -sign))
            bounds.append(Span(low + min(ends), high + max(ends)))
        low, high = max(span.low for span in bounds), min(span.high for span in bounds)
        if low <= high:  # or the case cannot arise
            largest = max(largest, -low, high)
    return largest
