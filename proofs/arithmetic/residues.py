"""The value of a sum modulo a prime, as an exact polynomial in the inputs.

Modulo the prime, the 256 coefficients of an input and its values at the roots of x^256 + 1 are
linear functions of each other. The polynomials are written in those values, where they are short:
the product that is wanted has one term for each root.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from proofs.arithmetic.forms import ONE, Input, Product, Sum, Variables
from proofs.arithmetic.words import Unproved

N = 256
Vector = NDArray[np.int64]
# Entry i under ("a",) is the coefficient of a[i], and under ("a", "s", d) that of a[i] s[i ^ d].
Polynomial = dict[tuple[str | int, ...], Vector]


@cache
def _interpolation(prime: int) -> Vector:
    """Row k gives coefficient k from the values. Roots are in the order that an NTT splits them."""
    assert prime % (2 * N) == 1 and prime < 2**28
    powers = (pow(x, prime // (2 * N), prime) for x in range(2, prime))
    root = next(x for x in powers if pow(x, N, prime) == prime - 1)
    roots = [pow(root, 2 * int(f"{i:08b}"[::-1], 2) + 1, prime) for i in range(N)]
    inverses = np.array([pow(x, -1, prime) for x in roots])
    rows = [np.full(N, pow(N, -1, prime))]
    while len(rows) < N:
        rows.append(rows[-1] * inverses % prime)
    return np.array(rows)


class Residues:
    def __init__(self, variables: Variables, prime: int) -> None:
        self._variables, self._prime = variables, prime
        self._known: dict[int, Polynomial] = {ONE: {(): np.ones(1, np.int64)}}

    def is_coefficient(self, terms: Sum, k: int, pairs: Iterable[tuple[str, str]]) -> bool:
        """Whether the sum is coefficient k of the sum of those products, modulo x^256 + 1."""
        found, row = self._of_sum(terms), _interpolation(self._prime)[k]
        keys = {(*sorted(pair), 0) for pair in pairs}
        return found.keys() == keys and all(np.array_equal(x, row) for x in found.values())

    def _of_sum(self, terms: Sum) -> Polynomial:
        total: Polynomial = {}
        for count, (variable, coefficient) in enumerate(terms.items(), 1):
            if times := coefficient % self._prime:
                for key, vector in self._of(variable).items():
                    total[key] = total[key] + times * vector if key in total else times * vector
            if count % 64 == 0:  # before 64 bits run out
                total = self._tidy(total)
        return self._tidy(total)

    def _tidy(self, polynomial: Polynomial) -> Polynomial:
        reduced = ((key, vector % self._prime) for key, vector in polynomial.items())
        return {key: vector for key, vector in reduced if np.count_nonzero(vector)}

    def _of(self, variable: int) -> Polynomial:
        if variable > ONE:
            raise Unproved("a value may wrap, or a reduction leaves more than the prime's multiple")
        if variable not in self._known:
            match meaning := self._variables.meanings[variable]:
                case Input(name, position):
                    self._known[variable] = {(name,): _interpolation(self._prime)[position]}
                case Product(left, right):
                    self._known[variable] = self._times(self._of(left), self._of(right))
                case _:
                    self._known[variable] = self._of_sum(meaning)
        return self._known[variable]

    def _times(self, *factors: Polynomial) -> Polynomial:
        if [len(key) for factor in factors for key in factor] != [1, 1] or not all(factors):
            raise Unproved("a factor is not a linear function of one input")
        (a, u), (s, v) = sorted(
            ((str(key[0]), vector) for x in factors for key, vector in x.items()),
            key=lambda x: x[0],
        )
        distances = np.bitwise_xor.outer(u.nonzero()[0], v.nonzero()[0])
        places = np.arange(N)
        return {(a, s, d): u * v[places ^ d] % self._prime for d in set(distances.ravel().tolist())}
