"""Conversions between bytes and the lanes of the Cortex-M4's Keccak.

Five steps that swap fields of 16, 8, 4, 2 and 1 bits between two words sort their bits into even
and odd. The word of odd bits is held turned by a byte, so that SEL can swap the bytes.
"""

from tools.gen.m4 import asm

OWED_AT_REST = (0, 24)  # how far left the even and the odd word of a lane have yet to turn
SELECT_EVEN_BYTES = ["mov.w r3, #0x00ff00ff", "uadd8 r3, r3, r3"]


def exchange(width: int) -> list[str]:
    """Swaps fields between the even word in r3 and the odd one in r12."""
    return [
        f"eor lr, r12, r3, ror #{OWED_AT_REST[1] + width}",
        f"and lr, lr, #{0xFFFFFFFF // (2**width + 1):#010x}",
        "eor r12, r12, lr",
        f"eor r3, r3, lr, ror #{32 - OWED_AT_REST[1] - width}",
    ]


def absorb() -> str:
    """Two lanes to a turn of the loop. Each is stored behind the next one's loads, for less."""
    load = asm.at_any_address("ldr r6, [r1], #4", "ldr r7, [r1], #4")
    store = ["str r3, [r0], #4", "str r12, [r0], #4"]
    lane = ["pkhbt r12, r6, r7, lsl #16", "pkhtb r7, r7, r6, asr #16", "ror.w r7, r7, #24"]
    lane += ["sel r3, r12, r7", "sel r12, r7, r12", *exchange(4), *exchange(2), *exchange(1)]
    lane += ["eor.w r3, r3, r4", "eor.w r12, r12, r5"]
    turn = [*load, "ldr.w r4, [r0, #8]", "ldr.w r5, [r0, #12]", *store]
    body = ["push {r4-r7, lr}", "lsrs r2, r2, #1", *SELECT_EVEN_BYTES]
    body += [*load, "ldr r4, [r0]", "ldr r5, [r0, #4]"]
    body += ["bcs.w 3f", "b.w 2f", "1:", *turn, "2:", *lane, *turn, "subs.w r2, r2, #1", "3:"]
    body += [*lane, "bne.w 1b", *store, "pop {r4-r7, pc}"]
    return asm.function("saber_m4_keccak_absorb", "r0: lanes, r1: bytes, r2: count", body)


def extract() -> str:
    """Two lanes to a turn of the loop. Each is stored behind the next one's loads, for less."""
    load = ["ldr r12, [r1, #4]", "ldr r3, [r1], #8"]
    store = asm.at_any_address("str r4, [r0], #4", "str r5, [r0], #4")
    lane = [*exchange(1), *exchange(2), *exchange(4), "sel lr, r3, r12", "sel r12, r12, r3"]
    lane += ["ror.w r12, r12, #8", "pkhbt r4, lr, r12, lsl #16", "pkhtb r5, r12, lr, asr #16"]
    body = ["push {r4, r5, lr}", "lsrs r2, r2, #1", *SELECT_EVEN_BYTES, *load, "bcs.w 3f", "b.w 2f"]
    body += ["1:", *load, *store, "2:", *lane, *load, *store, "subs.w r2, r2, #1", "3:", *lane]
    body += ["bne.w 1b", *store, "pop {r4, r5, pc}"]
    return asm.function("saber_m4_keccak_extract", "r0: bytes, r1: lanes, r2: count", body)
