"""The kernel of the Cortex-M0's schoolbook multiplier: a filter that takes two products at once.

A tap holds two coefficients of a, at bits 0 and 19. Between the two sums lie six guard bits, which
soak up the lower sum's carries and are set back to the middle of their range before they run over.
"""

from tools.gen import Bound
from tools.gen.common.operands import PUBLIC_LIMIT, SECRET_LIMIT
from tools.gen.m0.asm import DIRECTORY, RETURN, SAVE, Code, far_branch, source

TAPS, WIDTH, UPPER_LANE = 32, 13, 19
RESET_EVERY = 12
GUARD, MIDDLE = 2**UPPER_LANE - 2**WIDTH, 2 ** (UPPER_LANE - 1)

SUMS = ["r0", "r1", "r2", "r3"]
WINDOW = ["r8", "r9", "r10", "r11"]  # coefficient n of the secret stays in register n % 4
LOWER, UPPER, FIRST_TAP, END = 0, 4, 8, 12  # on the stack


def bounds() -> dict[str, list[Bound]]:
    drift = 2**WIDTH - 1 + RESET_EVERY * PUBLIC_LIMIT * SECRET_LIMIT
    return {"Cortex-M0 schoolbook": [("lower sum between resets", drift, MIDDLE - 1)]}


def _fetch(n: int) -> Code:
    """Takes coefficient n after r12 to r4 and to the window. r6 holds four at a time."""
    code = ["mov r6, r12", f"ldrh r6, [r6, #{n // 4 * 2}]"] * (n % 4 == 0)
    code += [f"lsls r4, r6, #{28 - n % 4 * 4}", "asrs r4, r4, #28"]
    return [*code, f"mov {WINDOW[n % 4]}, r4"]


def _tap(n: int) -> Code:
    """Four multiplies by the next tap at r7."""
    code = ["ldm r7!, {r5}", *_fetch(n), "muls r4, r5", "adds r3, r4"]
    for k, total in enumerate(SUMS[:3]):
        code += [f"mov r4, {WINDOW[(n + k + 1) % 4]}", "muls r4, r5", f"adds {total}, r4"]
    return code


def _sum_taps() -> Code:
    """A loop from one reset to the next, which is entered midway since the first run is short."""
    skipped = -TAPS % RESET_EVERY
    code = [f"ldr r7, [sp, #{FIRST_TAP}]", f"ldr r0, ={MIDDLE:#x}"]
    code += [f"movs {total}, r0" for total in SUMS[1:]]
    code += ["mov r6, r12", "ldrh r6, [r6]", *_fetch(1), *_fetch(2), *_fetch(3), "b 3f"]
    code += ["2:", f"movs r4, #{RESET_EVERY // 2}", "add r12, r4", f"ldr r4, ={GUARD:#x}"]
    code += [*(f"orrs {total}, r4" for total in SUMS), f"ldr r4, ={GUARD - MIDDLE:#x}"]
    code += [f"subs {total}, r4" for total in SUMS]
    for n in range(RESET_EVERY):
        code += [*["3:"] * (n == skipped), *_tap(n)]
    return [*code, "cmp r7, lr", *far_branch("eq", "2b")]


def _filter() -> Code:
    """Four outputs at a time. r12 walks over the secret, and lr is the end of the taps."""
    code = [*SAVE, "mov r12, r3", f"adds r3, #{TAPS // 2}", "push {r0-r3}"]
    code += [f"adds r2, #{4 * TAPS}", "mov lr, r2", "1:", *_sum_taps()]
    for slot in (LOWER, UPPER):
        code += [f"ldr r4, [sp, #{slot}]"]
        for k, total in enumerate(SUMS):
            code += [f"lsrs {total}, {total}, #{UPPER_LANE}"] * (slot == UPPER)
            code += [f"ldrh r5, [r4, #{2 * k}]", f"adds r5, {total}", f"strh r5, [r4, #{2 * k}]"]
        code += ["adds r4, #8", f"str r4, [sp, #{slot}]"]
    code += ["mov r4, r12", f"subs r4, #{TAPS // RESET_EVERY * RESET_EVERY // 2 - 2}"]
    code += ["mov r12, r4", f"ldr r5, [sp, #{END}]", "cmp r4, r5", *far_branch("eq", "1b")]
    return [*code, "add sp, #16", *RETURN]


def generate() -> dict[str, str]:
    summary = "A filter of 32 double taps over a secret, for ARMv6-M."
    return {f"{DIRECTORY}/filter.S": source(__name__, summary, "", {"filter": _filter()})}
