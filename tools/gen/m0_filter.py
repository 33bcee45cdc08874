"""The kernel of the Cortex-M0's schoolbook multiplier: a filter that takes two products at once.

A tap holds two coefficients of a, at bits 0 and 19. Between the two sums lie six guard bits, which
soak up the lower sum's carries and are set back to the middle of their range before they run over.
"""

from tools.gen.m0_asm import (
    DIRECTORY,
    RETURN,
    SAVE,
    Bound,
    Code,
    checked,
    far_branch,
    function,
    source,
)
from tools.gen.m0_ntt import MAX_SECRET

TAPS, WIDTH, UPPER_LANE = 32, 13, 19
RESET_EVERY = 12
GUARD, MIDDLE = 2**UPPER_LANE - 2**WIDTH, 2 ** (UPPER_LANE - 1)

SUMS = ["r0", "r1", "r2", "r3"]
WINDOW = ["r8", "r9", "r10", "r11"]  # coefficient n of the secret stays in register n % 4
LOWER, UPPER, END = (4 * TAPS + 4 * i for i in range(3))  # on the stack, above the taps


def bounds() -> dict[str, list[Bound]]:
    drift = 2**WIDTH - 1 + RESET_EVERY * 2 ** (WIDTH - 1) * MAX_SECRET
    return {"Cortex-M0 schoolbook": checked([("lower sum between resets", drift, MIDDLE - 1)])}


def _fetch(n: int) -> Code:
    """Takes coefficient n from r7 to r4 and to the window. r6 holds four at a time."""
    code = [f"ldrh r6, [r7, #{n // 4 * 2}]"] * (n % 4 == 0 or n == 1)
    code += [f"lsls r4, r6, #{28 - n % 4 * 4}", "asrs r4, r4, #28"]
    return [*code, f"mov {WINDOW[n % 4]}, r4"]


def _four_outputs() -> Code:
    code = ["movs r0, #1", f"lsls r0, r0, #{UPPER_LANE - 1}"]
    code += [f"movs {total}, r0" for total in SUMS[1:]]
    code += [*_fetch(1), *_fetch(2), *_fetch(3)]
    for tap in range(TAPS):
        if tap and tap % RESET_EVERY == 0:
            code += ["mov r4, r12", *(f"orrs {total}, r4" for total in SUMS)]
            code += [f"add {total}, lr" for total in SUMS]
        code += [f"ldr r5, [sp, #{4 * tap}]", *_fetch(tap + 4), "muls r4, r5", "adds r3, r4"]
        for k, total in enumerate(SUMS[:3]):
            code += [f"mov r4, {WINDOW[(tap + k + 1) % 4]}", "muls r4, r5", f"adds {total}, r4"]
    for slot in (LOWER, UPPER):
        code += [f"ldr r4, [sp, #{slot}]"]
        for k, total in enumerate(SUMS):
            code += [f"lsrs {total}, {total}, #{UPPER_LANE}"] * (slot == UPPER)
            code += [f"ldrh r5, [r4, #{2 * k}]", f"adds r5, {total}", f"strh r5, [r4, #{2 * k}]"]
        code += ["adds r4, #8", f"str r4, [sp, #{slot}]"]
    return code


def _filter() -> Code:
    code = [*SAVE, "movs r7, r3", f"adds r3, #{TAPS // 2}", "push {r0, r1, r3}"]
    code += [f"movs r6, #{TAPS // 4}", "1:", "ldm r2!, {r0, r1, r3, r4}"]
    code += [f"push {{{register}}}" for register in ("r0", "r1", "r3", "r4")]  # last tap lowest
    code += ["subs r6, #1", "bne 1b", f"ldr r0, ={GUARD:#x}", "mov r12, r0"]
    code += [f"ldr r0, ={(MIDDLE - GUARD) % 2**32:#x}", "mov lr, r0", "b 2f", ".ltorg", "2:"]
    code += [*_four_outputs(), "adds r7, #2", f"ldr r4, [sp, #{END}]", "cmp r7, r4"]
    return [*code, *far_branch("eq", "2b"), f"add sp, #{END + 4}", *RETURN]


def generate() -> dict[str, str]:
    bounds()
    summary = "A filter of 32 double taps over a secret, for ARMv6-M."
    code = function("saber_m0_filter", _filter())
    return {f"{DIRECTORY}/filter.S": source(__name__, summary, code)}
