"""The passes of the Cortex-M4's NTT; src/arch/armv7em/ntt.c declares and combines them."""

from tools.gen.m4 import asm
from tools.gen.m4.ntt_constants import MIDDLE, TAIL, TAIL_ENTRY_BYTES
from tools.gen.m4.ntt_forward import P_BITS, QUARTER_BYTES, groups_of, spread, spread_quarter, sweep
from tools.gen.m4.ntt_inverse import first_pass, gather, second_pass
from tools.gen.m4.ntt_products import tail_and_multiply, two_products


def generate() -> dict[str, str]:
    text = asm.source(
        __name__,
        "The passes of the Cortex-M4's NTT.",
        spread("spread_13", 13, QUARTER_BYTES),
        spread("spread_10", P_BITS, 8 * P_BITS),
        spread("spread_secret", 4, 32),
        spread("spread_second_half", 4, 32, halves=[1]),
        spread_quarter(),
        sweep("middle", groups_of(MIDDLE), QUARTER_BYTES),
        sweep("tail", groups_of(TAIL), 64, TAIL_ENTRY_BYTES),
        tail_and_multiply("tail_set", accumulate=False),
        tail_and_multiply("tail_add", accumulate=True),
        tail_and_multiply("tails_set", accumulate=False, tails=2),
        tail_and_multiply("tails_add", accumulate=True, tails=2),
        two_products(),
        first_pass(),
        second_pass(),
        gather("gather_set", accumulate=False),
        gather("gather_add", accumulate=True),
    )
    return {"src/arch/armv7em/generated/ntt.S": text}
