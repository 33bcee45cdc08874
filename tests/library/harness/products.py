"""Extreme and random operands for the multipliers, with their products."""

from functools import cache
from random import Random

N = 256
LIMITS = {2: 5, 3: 4, 4: 3}  # the largest |s| at each rank


def schoolbook(a, s):
    product = [0] * N
    for i, x in enumerate(s):
        shifted = [-y for y in a[N - i :]] + a[: N - i]
        product = [total + x * y for total, y in zip(product, shifted, strict=True)]
    return product


def operands(rng, top, limit):
    """Constant operands give the largest true coefficient; signs in a period stress one layer."""
    for a, s in [(-top, -limit), (-top, limit), (top - 1, limit), (top - 1, -limit), (-1, limit)]:
        yield [a] * N, [s] * N
    for period in (1, 8, 64):
        signs = [i // period % 2 for i in range(N)]
        yield [(top - 1, -top)[sign] for sign in signs], [(limit, -limit)[sign] for sign in signs]
    yield rng.choices([-top, top - 1], k=N), rng.choices([-limit, limit], k=N)


@cache
def inner_products():
    """Width, vector a, vector s, and their product by schoolbook."""
    rng, cases = Random(1), []
    for width in (13, 10):
        top = 1 << width - 1
        for rank, limit in LIMITS.items():
            for a, s in operands(rng, top, limit):
                cases.append((width, [a] * rank, [s] * rank, [rank * c for c in schoolbook(a, s)]))
            a = [rng.choices(range(-top, top), k=N) for _ in range(rank)]
            s = [rng.choices(range(-limit, limit + 1), k=N) for _ in range(rank)]
            cases.append((width, a, s, [*map(sum, zip(*map(schoolbook, a, s), strict=True))]))
    return cases
