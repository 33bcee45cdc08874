"""The inverse of the Cortex-M4's NTT, in passes of three layers, two and one.

It is a cyclic transform of the 64 blocks, by the forward butterfly, and then a twist. So most
twiddles of the first pass are 1, and the twist shares the step that leaves the prime.
"""

from tools.gen.common.thumb import listed
from tools.gen.m4.code import Code, constant, leaf, registers
from tools.gen.m4.ntt_constants import REDUCED_BLOCKS, Q, inverse_twiddle, pairs, quotient
from tools.gen.m4.ntt_forward import HELD, MODULUS, butterfly, function, reduced, sweep

BLOCK_BYTES, CLASSES = 16, range(0, 16, 4)


def four_points(code: Code, x: list[str], quarter_turn: list[str]) -> list[str]:
    for low in (0, 2):
        total = code.op("add", x[low], x[low + 1])
        x[low : low + 2] = total, code.op("sub", x[low], x[low + 1])
    x[0], x[2] = code.op("add", x[0], x[2]), code.op("sub", x[0], x[2])
    x[1], x[3] = butterfly(code, x[1], x[3], quarter_turn)
    return x


def first_pass() -> str:
    """Eight values fill the registers, so the eighth turns' twiddles wait in the frame."""
    quarter_turn, eighth_turns, end = HELD[:2], HELD[2:], 16
    start = Code(registers("r0", "r1", MODULUS, *quarter_turn))
    reciprocal = start.op("mov", quotient(1))
    for at in range(0, REDUCED_BLOCKS * BLOCK_BYTES, BLOCK_BYTES):
        for offset, value in [(at + c, start.load("r1", at + c)) for c in CLASSES]:
            start.store(reduced(start, value, value, reciprocal), "r1", offset)

    code = Code(registers("r0", "r1", MODULUS, *quarter_turn))
    for c in CLASSES:
        x = [code.load("r1", c + BLOCK_BYTES * k) for k in range(8)]
        lows, highs = (four_points(code, x[at : at + 4], quarter_turn) for at in (0, 4))
        for k in (2, 0, 1, 3):
            if k == 1:
                turns = [code.load("sp", 4 * i) for i in range(4)]
            if k:
                pair = quarter_turn if k == 2 else turns[k - 1 : k + 1]
                outputs = butterfly(code, lows[k], highs[k], pair)
            else:  # the sum of eight would overflow
                total = code.op("add", lows[k], highs[k])
                total = reduced(code, total, highs[k], code.op("mov", quotient(1)))
                outputs = total, code.op("rsb", total, lows[k], "lsl #1")
            for half, value in enumerate(outputs):
                code.store(value, "r0", c + BLOCK_BYTES * (k + 4 * half))
    code.emit("cmp", "r1", code.load("sp", end))
    twiddles = [Q, *pairs([inverse_twiddle(4, k) for k in (2, 1, 3)])]
    body = [
        line for pair in zip([MODULUS, *HELD], twiddles, strict=True) for line in constant(*pair)
    ]
    body += [f"stm sp, {listed(*eighth_turns)}", *start.lines(), "1:", *code.lines()]
    body += [*(f"add {r}, {r}, #{8 * BLOCK_BYTES}" for r in ("r0", "r1")), "bne 1b"]
    last = f"add.w r2, r1, #{56 * BLOCK_BYTES}"
    return function("inverse_first", "r0: out, r1: in", [last, *leaf(body, "r2", buffer=end)])


def second_pass() -> str:
    groups = [
        [c + BLOCK_BYTES * (half + k) for k in (0, 16, 8, 24)] for half in (0, 32) for c in CLASSES
    ]
    return sweep("inverse_second", groups, BLOCK_BYTES)


def gather(name: str, *, accumulate: bool) -> str:
    """The last layer and the twist. As Q is 1 modulo 2^13, w x mod Q is there w x less its
    quotient, for which the low halves of w and x will do."""
    constants, count = HELD[:5], 4
    *pair, low_estimate, high_estimate, twists = constants
    code = Code(registers("r0", "r1", "r2", MODULUS, *constants))
    for block in range(count):
        code.load_into(constants, "r2", 4 * len(constants) * block)
        for c in CLASSES:
            at = block * BLOCK_BYTES + c
            if accumulate or c % 8 == 0:
                ahead = [at] if accumulate else [at, at + 4]
                inputs = {x: (code.load("r1", x), code.load("r1", x + 512)) for x in ahead}
            places = at // 2, at // 2 + 256
            olds = [[code.load("r0", place, "ldrh")] if accumulate else [] for place in places]
            outputs = butterfly(code, *inputs[at], pair)
            estimates = low_estimate, high_estimate
            for x, estimate, half, old, place in zip(
                outputs, estimates, "bt", olds, places, strict=True
            ):
                rest = code.op("smmlar" if old else "smmulr", x, estimate, *old)
                code.store(code.op(f"smlab{half}", x, twists, rest), "r0", place, "strh")
    code.emit("cmp", "r1", code.load("sp", 0))
    step = count * BLOCK_BYTES
    body = [*constant(MODULUS, Q), "1:", *code.lines()]
    body += [f"add r0, r0, #{step // 2}", f"add r1, r1, #{step}"]
    body += [f"add r2, r2, #{4 * len(constants) * count}", "bne 1b"]
    comment = "r0: coefficients, r1: poly, r2: table"
    return function(name, comment, [f"add.w r3, r1, #{512 - step}", *leaf(body, "r3")])
