"""The tables of Toom-Cook-4, and the proof that they give the low 13 bits of every product."""

from collections.abc import Sequence
from typing import NamedTuple

from tools.gen import Bound
from tools.gen.common.c import braces, header

STORED_BITS, NEEDED_BITS = 16, 13
PARTS = 4

# w[j] starts as the product at the point p / q, and ends as the coefficient of x^(64 j).
POINTS = [(0, 1), (-1, 2), (1, 2), (-1, 1), (1, 1), (2, 1), (1, 0)]


def twos(number: int) -> int:
    return (number & -number).bit_length() - 1


class Step(NamedTuple):
    """w[target] = (the sum of weight * w[j]) * inverse >> shift."""

    target: int
    weights: dict[int, int]
    inverse: int = 1
    shift: int = 0

    @property
    def divisor(self) -> int:
        return pow(self.inverse, -1, 1 << STORED_BITS) << self.shift

    def __str__(self) -> str:
        terms = (
            f"{'-+'[c > 0]} {abs(c)} w{j}".replace(" 1 ", " ") for j, c in self.weights.items()
        )
        total = " ".join(terms).removeprefix("+ ")
        return f"w{self.target} = " + (f"({total}) / {self.divisor}" if self.divisor > 1 else total)


def divide(target: int, weights: dict[int, int], divisor: int) -> Step:
    shift = twos(divisor)
    return Step(target, weights, pow(divisor >> shift, -1, 1 << STORED_BITS), shift)


STEPS = [
    Step(5, {5: 1, 2: 1}),
    Step(1, {1: 1, 2: -1}),
    divide(3, {3: 1, 4: -1}, 2),
    Step(2, {2: 1, 6: -1, 0: -64}),
    Step(4, {4: 1, 3: 1}),
    Step(2, {2: 2, 1: 1}),
    Step(5, {5: 1, 4: -65}),
    Step(4, {4: 1, 0: -1, 6: -1}),
    Step(5, {5: 1, 4: 45}),
    divide(2, {2: 1, 4: -8}, 24),
    Step(1, {1: 1, 5: 1}),
    divide(5, {5: 1, 3: 16}, 18),
    Step(4, {4: 1, 2: -1}),
    Step(3, {3: -1, 5: -1}),
    divide(1, {5: 30, 1: -1}, 60),
    Step(5, {5: 1, 1: -1}),
]


def powers(point: tuple[int, int], count: int) -> list[int]:
    """The weights that evaluate `count` coefficients at p / q, times q^(count - 1)."""
    p, q = point
    return [p**i * q ** (count - 1 - i) for i in range(count)]


def bits_lost(steps: Sequence[Step]) -> list[Bound]:
    """For each step, how many of the 16 bits may be wrong. Raises unless the result is exact.

    Each w[j] is followed as an integer combination of the product's seven true parts, so the
    argument holds for all operands. A weight of 2^k pushes k wrong bits out; a shift lets more in.
    """
    size, limit = len(POINTS), STORED_BITS - NEEDED_BITS
    forms, lost, rows = [powers(point, size) for point in POINTS], [0] * size, []
    for step in steps:
        form = [sum(c * forms[j][i] for j, c in step.weights.items()) for i in range(size)]
        if any(weight % step.divisor for weight in form):
            raise ArithmeticError(f"{step}: the division is not exact")
        forms[step.target] = [weight // step.divisor for weight in form]
        lost[step.target] = step.shift + max(
            0, *(lost[j] - twos(c) for j, c in step.weights.items())
        )
        if lost[step.target] > limit:
            raise ArithmeticError(f"{step}: fewer than {NEEDED_BITS} bits are right")
        rows.append((str(step), lost[step.target], limit))
    if forms != [[int(i == j) for i in range(size)] for j in range(size)]:
        raise ArithmeticError("the steps do not end at the parts of the product")
    return rows


def bounds() -> dict[str, list[Bound]]:
    """Evaluation and Karatsuba only add and multiply, so they lose nothing."""
    return {"Toom-Cook-4, in bits lost of 16": bits_lost(STEPS)}


def generate() -> dict[str, str]:
    size = len(POINTS)
    points = [f"    {braces(powers((p, q), PARTS))}, /* at {p} / {q} */" for p, q in POINTS]
    steps = []
    for step, (text, lost, _) in zip(STEPS, bits_lost(STEPS), strict=True):
        weights = braces([step.weights.get(j, 0) for j in range(size)])
        row = braces([step.target, weights, step.shift, step.inverse])
        steps.append(f"    {row + ',':<44} /* {text}: {STORED_BITS - lost} bits */")
    lines = [
        f"static const int8_t saber_toom_points[{size}][{PARTS}] = {{",
        *points,
        "};\n",
        "typedef struct {",
        "    uint8_t target;",
        f"    int8_t weights[{size}];",
        "    uint8_t shift;",
        "    uint16_t inverse; /* of the divisor's odd part, modulo 2^16 */",
        "} saber_toom_step_constants;\n",
        f"enum {{ SABER_TOOM_STEPS = {len(STEPS)} }};",
        "static const saber_toom_step_constants saber_toom_steps[SABER_TOOM_STEPS] = {",
        *steps,
        "};\n",
    ]
    summary = "Evaluation and interpolation for Toom-Cook-4."
    text = header(__name__, summary, "SABER_TOOM_CONSTANTS_H", "\n".join(lines))
    return {"src/mul/papers/generated/toom_constants.h": text}
