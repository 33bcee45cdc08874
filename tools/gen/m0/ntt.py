"""Tables and bounds of the Cortex-M0's NTT, which works modulo two 14-bit primes in turn.

A modular product is Plantard's, without its rounding step. With x = b w / q mod 2^32,
((x >> 16) q) >> 16 is congruent to -b w / 2^32 whenever 65535 q <= b w < 2^32. So every value
carries a multiple of q that keeps it large, and every twiddle is as large as its layer needs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from tools.gen import Bound
from tools.gen.common import c, ntt
from tools.gen.common.ntt import N, reverse
from tools.gen.common.operands import MAX_RANK, PUBLIC_LIMIT, SECRET_LIMIT, SECRET_SUM_LIMIT
from tools.gen.m0.tables import constant_files, initialiser, words

LAYERS, QUARTERS = 8, 4
UNSIGNED_LIMIT = 2 * PUBLIC_LIMIT - 1  # here A is not centred
WORD, HALFWORD = 2**32 - 1, 2**16 - 1
LIFT = 2  # the multiple of q that the first two layers' multiplicands carry
NIBBLE_BIAS = 8
CRT_SHIFT, ESTIMATE_SHIFT = 26, 10


class Span(NamedTuple):
    """An interval, with both its ends."""

    low: int
    high: int


@dataclass(frozen=True)
class Prime:
    q: int
    other: int  # the other prime
    bias: int  # the multiple of q that all values carry after the second layer

    @cached_property
    def root(self) -> int:
        return ntt.root_of_unity(self.q)

    @cached_property
    def roots(self) -> list[int]:
        """Node 1 is the first split, and node n leads to nodes 2 n and 2 n + 1."""
        return ntt.twiddles(self.q, self.root)

    @property
    def max_sum(self) -> int:
        return MAX_RANK * (self.q - 1)

    def multiplicands(self, layer: int, max_input: int | None = None) -> Span:
        """What a layer multiplies, counting from 0. Layer 8 is the product with the factors."""
        base = (LIFT if layer < 2 else self.bias) * self.q
        growth = layer * (self.q + 1) // 2
        return Span(base - growth, base + (max_input or self.max_sum) + growth)

    def factor(self, value: int, layer: int) -> int:
        """The least w that is large enough for the layer and that multiplies by `value`."""
        least = -(-HALFWORD * self.q // self.multiplicands(layer).low)
        return least + (-value * 2**32 - least) % self.q

    def twiddle(self, node: int) -> int:
        return self.factor(self.roots[node], node.bit_length() - 1)

    def divided(self, w: int) -> int:
        return w * pow(self.q, -1, 2**32)

    def triple(self, node: int) -> list[int]:
        """The twiddles of two layers from a node down."""
        return [self.divided(self.twiddle(n)) for n in (node, 2 * node, 2 * node + 1)]

    def stream(self, quarter: int) -> Iterator[int]:
        """All that a quarter's last six layers read. A step takes sp to the next values."""
        top = QUARTERS + quarter
        yield from self.triple(top)
        for node in reversed(range(4 * top, 4 * top + 4)):
            yield from self.triple(node)
        yield self.divided(1)
        for node in range(16 * top, 16 * top + 16):
            yield from self.triple(node)
            if node % 4 == 3:
                yield 4 + 240 * (node % 16 == 15)

    def weights(self, quarter: int, scale: int) -> list[int]:
        """Coefficients n, n + 64, n + 128 and n + 192 in these parts make value n of a quarter."""
        root = (-1) ** quarter * self.roots[2 + quarter // 2]
        return [scale * root**j % self.q for j in range(4)]

    @cached_property
    def secret_weights(self) -> list[list[int]]:
        """Scaled to be so small that their products with a secret need no reduction."""
        return [
            min((self.weights(quarter, scale) for scale in range(1, self.q)), key=sum)
            for quarter in range(QUARTERS)
        ]

    def twist(self, scales: list[int]) -> list[int]:
        """Undoes each quarter's scale, and multiplies entry i by root^reverse(i). With this twist
        in it, a product is inverted by the forward transform."""
        unscale = [pow(scale, -1, self.q) for scale in scales]
        powers = (unscale[i // 64] * pow(self.root, reverse(i), self.q) for i in range(N))
        return [self.factor(power, LAYERS) for power in powers]

    def quarter_twist(self) -> list[int]:
        return self.twist([weights[0] for weights in self.secret_weights])

    def untwist(self) -> list[int]:
        """Entry i yields coefficient 255 - reverse(i), divided by the other prime."""
        scale = -(2**32) * pow(N * self.other, -1, self.q)
        powers = (pow(self.root, reverse(i) - 255, self.q) for i in range(N))
        return [self.factor(scale * power, LAYERS) for power in powers]

    # The constants of the first two layers, in the order that ntt_code.py loads them.

    def quarter_plan(self, quarter: int) -> list[int]:
        _, at_64, at_128, at_192 = map(self.divided, self.weights(quarter, -(2**32)))
        return [self.bias * self.q, HALFWORD, at_128, at_64, at_192 - (at_64 << 16)]

    def secret_plan(self, quarter: int) -> list[int]:
        weights = self.secret_weights[quarter]
        return [*weights, (self.bias + 1) * self.q - NIBBLE_BIAS * sum(weights)]

    def bounds(self) -> Iterator[Bound]:
        q, weight = self.q, max(map(sum, self.secret_weights))
        yield "lifted input", LIFT * q + self.max_sum, HALFWORD
        yield "layers 1 and 2 of a quarter", HALFWORD * q + 3 * self.max_sum * (q - 1), WORD
        yield "layers 1 and 2 of a secret", (NIBBLE_BIAS + SECRET_LIMIT) * weight, HALFWORD
        centre, (low, high) = (self.bias + 1) * q, self.multiplicands(2)
        yield "their spread", SECRET_LIMIT * weight, min(centre - low, high - centre)
        factors = {
            f"layer {n + 1}": (self.multiplicands(n), [*map(self.twiddle, range(1 << n, 2 << n))])
            for n in range(LAYERS)
        }
        tables = self.twist([1] * QUARTERS) + self.quarter_twist() + self.untwist()
        factors["twist and untwist"] = self.multiplicands(LAYERS), tables
        factors["product with a secret"] = (
            self.multiplicands(LAYERS, UNSIGNED_LIMIT),
            [q, 2 * q - 1],
        )
        for step, (span, values) in factors.items():
            yield step, span.high * max(values), WORD
            yield f"{step}, floor", HALFWORD * q, span.low * min(values)
        yield "a factor", max(tables), HALFWORD


def _least_bias(q: int) -> int:
    """A prepared secret can be as small as q, so a value must be 65535 or more when it meets one.
    By then each layer may have taken (q + 1) / 2 off."""
    return -(-(HALFWORD + LAYERS * (q + 1) // 2) // q)


PRIMES = [Prime(q, other, _least_bias(q)) for q, other in permutations((7681, 10753))]
MODULUS = PRIMES[0].q * PRIMES[1].q


def _recombination_bounds() -> Iterator[Bound]:
    """t = r1 q2 + (r2 + q2) q1 is a coefficient plus k q1 q2, and t >> CRT_SHIFT must be k. For
    k = 1 the coefficient is not negative, and for k = 3 it is, so k = 2 is the narrow case."""
    excess = MODULUS - 2**CRT_SHIFT
    limit = min(2 * excess, 2**CRT_SHIFT - 2 * excess - 1)
    estimate_error = PRIMES[1].q << ESTIMATE_SHIFT
    yield "a sum of products", N * UNSIGNED_LIMIT * SECRET_SUM_LIMIT, limit
    yield "top bits of a residue", PRIMES[0].q >> ESTIMATE_SHIFT, 7
    yield "their error", estimate_error, excess
    yield "one product and that error", N * UNSIGNED_LIMIT * SECRET_LIMIT + estimate_error, limit


def bounds() -> dict[str, list[Bound]]:
    rows = {f"Cortex-M0 NTT modulo {prime.q:,}": prime.bounds() for prime in PRIMES}
    rows["Cortex-M0 NTT, recombination"] = _recombination_bounds()
    return {name: list(steps) for name, steps in rows.items()}


def _tables(index: int, prime: Prime) -> str:
    def plan(quarter: int, constants: list[int]) -> str:
        return f"{{saber_m0_primes[{index}].twiddles[{quarter}], {prime.q}, {words(constants)}}}"

    quarters = range(QUARTERS)
    fields = {
        "quarter": c.braces(plan(k, prime.quarter_plan(k)) for k in quarters),
        "secret": c.braces(plan(k, prime.secret_plan(k)) for k in quarters),
        "twist": words(prime.quarter_twist()),
        "untwist": words(prime.untwist()),
        "twiddles": c.braces(words(prime.stream(k)) for k in quarters),
    }
    return initialiser(fields)


def generate() -> dict[str, str]:
    declarations = f"""\
enum {{ SABER_M0_Q1 = {PRIMES[0].q}, SABER_M0_Q2 = {PRIMES[1].q} }};

typedef struct {{
    const uint32_t *twiddles; /* of the last six layers */
    uint32_t q;
    uint32_t head[5]; /* constants of the first two */
}} saber_m0_plan;

typedef struct {{
    saber_m0_plan quarter[4], secret[4];
    saber_coef twist[SABER_N], untwist[SABER_N];
    uint32_t twiddles[4][{len([*PRIMES[0].stream(0)])}];
}} saber_m0_prime;

extern const saber_m0_prime saber_m0_primes[2];
"""
    tables = "".join(_tables(index, prime) for index, prime in enumerate(PRIMES))
    definition = f"const saber_m0_prime saber_m0_primes[2] = {{\n{tables}}};\n"
    return constant_files(__name__, "ntt", "the two-prime NTT", declarations, definition)
