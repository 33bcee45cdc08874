"""The 16 x 16 schoolbook product of src/mul/papers/karatsuba.h, in DSP instructions.

A word holds two coefficients. An odd coefficient of the product is a sum of crossed products of
words (SMLADX). An even one pairs coefficients from neighbouring words, so those of f are packed
again once (PKHBT). Half of f stays in registers while g slides past it: 144 multiplies for 256.
"""

from collections.abc import Iterator

from tools.gen.m4.asm import function, source

WORDS, HALF = 8, 4
F = ["r1", "r2", "r3", "r4"]
STRADDLING = {1: "r5", 2: "r6", 3: "r7"}  # the low half of F[i] and the high half of F[i - 1]
G = ["r8", "r9", "r10", "r11"]  # word j is in G[j % 4]
EVEN, ODD = "r12", "lr"


def column(m: int, address: str, accumulate: bool) -> Iterator[str]:
    """Word m of the product of F and g, which is on the stack."""
    started = {EVEN, ODD} if accumulate else set()

    def multiply(name: str, total: str, f: str, j: int) -> Iterator[str]:
        if j not in range(WORDS):
            return
        operands = f"{total}, {f}, {G[j % HALF]}"
        if total in started:
            yield f"smla{name} {operands}, {total}"
        else:
            yield f"{'smua' if name[0] == 'd' else 'smul'}{name} {operands}"
        started.add(total)

    if accumulate:
        yield from (f"ldr {EVEN}, {address}", f"lsr {ODD}, {EVEN}, #16")
    yield from multiply("tt", EVEN, F[-1], m - HALF)
    if m < WORDS:
        yield f"ldr {G[m % HALF]}, [sp, #{4 * m}]"
    yield from multiply("bb", EVEN, F[0], m)
    for i, straddling in STRADDLING.items():
        yield from multiply("d", EVEN, straddling, m - i)
    for i, f in enumerate(F):
        yield from multiply("dx", ODD, f, m - i)
    yield f"pkhbt {EVEN}, {EVEN}, {ODD}, lsl #16" if ODD in started else f"uxth {EVEN}, {EVEN}"
    yield f"str {EVEN}, {address}"


def product(defined: int) -> Iterator[str]:
    """Adds to the first `defined` words of h and sets the others."""
    yield from ("push {r1, r4-r11, lr}", "ldm r2, {r4-r11}", "push {r4-r11}")  # frees g's pointer
    for start in (0, HALF):
        if start:
            yield from (f"ldr r1, [sp, #{4 * WORDS}]", f"adds r1, #{4 * HALF}")
        yield "ldm r1, {r1-r4}"
        yield from (f"pkhbt {x}, {F[i]}, {F[i - 1]}" for i, x in STRADDLING.items())
        for m in range(WORDS + HALF):
            yield from column(m, f"[r0, #{4 * (start + m)}]", start + m < defined)
        defined = WORDS + HALF
    yield from (f"add sp, #{4 * WORDS + 4}", "pop {r4-r11, pc}")


def generate() -> dict[str, str]:
    text = source(
        __name__,
        "The 16 x 16 products of mul/karatsuba.h for the Cortex-M4.",
        function("saber_m4_base_set", "h = f g", [*product(0)]),
        function("saber_m4_base_add", "h = f g + the low half of h", [*product(WORDS)]),
    )
    return {"src/arch/armv7em/papers/generated/toom_base.S": text}
