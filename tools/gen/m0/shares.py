"""What a share needs around the Cortex-M0's whole NTT: src/share_kernels.h.

A public operand is transformed once, as a product with a constant, and then meets each share.
"""

from collections.abc import Iterator
from fractions import Fraction

from tools.gen import Bound
from tools.gen.common import c
from tools.gen.common.fractions import OFFSET, SHARE_LIMIT, as_fraction, fraction_bound
from tools.gen.common.ntt import INT32_MAX, N, reverse
from tools.gen.common.operands import SECRET_SUM_LIMIT
from tools.gen.m0.asm import DIRECTORY, Code, far_branch, source
from tools.gen.m0.ntt import MODULUS, NIBBLE_BIAS, PRIMES, UNSIGNED_LIMIT, WORD, Prime
from tools.gen.m0.tables import constant_files, words

SHARE_SHIFT, RECIPROCAL_SHIFT = 12, 15  # before and after the product that estimates a quotient
FACTOR = PRIMES[1].q + 1  # for both primes it lies where a prepared secret does
EIGHTH_BYTES = 2 * N // 8
PRODUCTS = 16  # in a loop


def _reciprocal(prime: Prime) -> int:
    return round(Fraction(2 ** (SHARE_SHIFT + RECIPROCAL_SHIFT), prime.q))


def _in_bit_reversed_order(shift: int, body: Code, *, backwards: bool = False) -> Code:
    """Runs the body 32 times and returns. r0 goes through an eighth of a polynomial, and the body
    takes it seven eighths further. r2 is lr plus that index reversed, and shifted."""
    order = [reverse(i, 5) ^ 31 * backwards for i in range(32)]
    code = ["adr r2, 3f", "1:", "mov r12, r2", "ldrb r2, [r2]", f"lsls r2, r2, #{shift}"]
    code += ["add r2, lr", *body, *2 * [f"subs r0, #{7 * EIGHTH_BYTES // 2 - 1}"]]
    code += ["mov r2, r12", "ldrb r3, [r2]", "adds r2, #1", f"cmp r3, #{order[-1]}", "bne 1b"]
    return [*code, "pop {r4-r7, pc}", ".balign 4", "3:", ".byte " + ", ".join(map(str, order))]


def reduce_share() -> Code:
    """r0: halfwords, r1: the share, r2: the prime's constants. Each result stands where a nibble
    would, with its bias."""
    body = []
    for k in range(8):
        body += [f"ldr r1, [r2, #{4 * reverse(k, 3)}]", f"asrs r3, r1, #{SHARE_SHIFT}"]
        body += ["muls r3, r6", f"asrs r3, r3, #{RECIPROCAL_SHIFT}", "muls r3, r4"]
        body += ["subs r1, r1, r3", "adds r1, r7", "strh r1, [r0]"]
        body += [f"adds r0, #{EIGHTH_BYTES}"] * (k < 7)
    start = ["push {r4-r7, lr}", "mov lr, r1", "ldm r2!, {r4-r6}", "movs r7, r4"]
    return [*start, f"adds r7, #{NIBBLE_BIAS}", *_in_bit_reversed_order(5, body)]


def products(*, add: bool) -> Code:
    """r0: sum, r1: a, r2: a prepared share, r3: the prime's constants. a may be small, so this is
    Plantard's product with its rounding step."""
    code = ["push {r4-r7, lr}", "ldm r3!, {r4, r5}", "movs r3, #2", "lsls r3, r3, #8"]
    code += ["adds r3, r0", "1:"]
    for at in range(0, 2 * PRODUCTS, 2):
        code += [f"ldrh r6, [r1, #{at}]", f"ldrh r7, [r2, #{at}]", "muls r6, r7", "muls r6, r5"]
        code += ["lsrs r6, r6, #16", "adds r6, #1", "muls r6, r4", "lsrs r6, r6, #16"]
        code += [f"ldrh r7, [r0, #{at}]", "adds r6, r7"] * add + [f"strh r6, [r0, #{at}]"]
    code += [f"adds r{i}, #{2 * PRODUCTS}" for i in range(3)]
    return [*code, "cmp r0, r3", *far_branch("eq", "1b"), "pop {r4-r7, pc}"]


def fractions() -> Code:
    """r0: the first prime's residues, r1: the second's, r2: out. The inverse leaves coefficients
    backwards, as well as in bit-reversed order."""
    code = ["push {r4-r7, lr}", "subs r4, r1, r0", "mov lr, r2", f"ldr r7, ={OFFSET:#x}"]
    for register, prime in zip(("r5", "r6"), PRIMES, strict=True):
        unscaled = prime.other * pow(-FACTOR * pow(2, -32, prime.q), -1, prime.q)
        code += [f"ldr {register}, ={as_fraction(unscaled, MODULUS, words=1)[0] & WORD:#x}"]
    body = []
    for k in range(8):
        body += ["ldrh r1, [r0]", "ldrh r3, [r0, r4]", "muls r1, r5", "muls r3, r6", "adds r1, r3"]
        body += ["adds r1, r7", "lsrs r1, r1, #16", f"strh r1, [r2, #{14 - 2 * reverse(k, 3)}]"]
        body += [f"adds r0, #{EIGHTH_BYTES}"] * (k < 7)
    return [*code, *_in_bit_reversed_order(4, body, backwards=True)]


def _bounds() -> Iterator[Bound]:
    for prime in PRIMES:
        q, reciprocal = prime.q, _reciprocal(prime)
        exact = Fraction(reciprocal * q, 2 ** (SHARE_SHIFT + RECIPROCAL_SHIFT))
        drift = int(SHARE_LIMIT * abs(1 - exact)) + 2
        yield f"quotient by {q:,}", (SHARE_LIMIT >> SHARE_SHIFT) * reciprocal, INT32_MAX
        yield "its drift", drift, q
        yield "the reduced share, lifted", 3 * q + drift + 2**SHARE_SHIFT, prime.max_sum
        yield "the constant factor", FACTOR, 2 * q - 1
        yield "a product, with its rounding", 2 * q * q + (q << 16), WORD
    error = Fraction(PRIMES[0].q + 2 * PRIMES[1].q, 2**33)
    yield fraction_bound(N * UNSIGNED_LIMIT * SECRET_SUM_LIMIT, MODULUS, error)


def bounds() -> dict[str, list[Bound]]:
    return {"Cortex-M0 NTT, shares": list(_bounds())}


def generate() -> dict[str, str]:
    functions = {
        "reduce": reduce_share(),
        "first_product": products(add=False),
        "add_product": products(add=True),
        "fractions": fractions(),
    }
    code = source(__name__, "The ends of the NTT for shares.", "share_", functions)
    primes = "const uint32_t saber_m0_share_primes[2][3]"
    factor = "const saber_coef saber_m0_share_factor[SABER_N]"
    definition = c.array(primes, (words([p.q, p.divided(1), _reciprocal(p)]) for p in PRIMES))
    definition += c.array(f"_Alignas(4) {factor}", [FACTOR] * N)
    declarations = f"extern {primes};\nextern {factor};\n"
    return {
        f"{DIRECTORY}/shares.S": code,
        **constant_files(__name__, "share", "the NTT for shares", declarations, definition),
    }
