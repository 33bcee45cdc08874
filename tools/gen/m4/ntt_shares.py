"""The passes that a share needs beside those of ntt.py: src/share_kernels.h."""

from tools.gen.common.fractions import OFFSET
from tools.gen.m4 import asm
from tools.gen.m4.code import Code, constant, leaf, registers
from tools.gen.m4.ntt_constants import HEAD, HEAD_GROUPS, TAIL, TAIL_ENTRY_BYTES, Q
from tools.gen.m4.ntt_forward import HELD, MODULUS, butterfly, function, groups_of, sweep
from tools.gen.m4.ntt_inverse import BLOCK_BYTES, CLASSES
from tools.gen.m4.ntt_products import tail_and_multiply


def gather_fractions() -> str:
    """The last layer, and the twist as a product with a fraction of two words."""
    code = Code(registers("r0", "r1", "r2", MODULUS, *HELD))
    code.load_into(HELD, "r2")
    for at in CLASSES:
        outputs = butterfly(code, code.load("r1", at), code.load("r1", at + 512), HELD[:2])
        for half, x in enumerate(outputs):
            high, low = HELD[2 + 2 * half :][:2]
            fraction = code.op("smmla", x, low, code.op("mla", x, high, code.op("mov", OFFSET)))
            code.store(code.op("lsr", fraction, 16), "r0", at // 2 + 256 * half, "strh")
    code.emit("cmp", "r1", code.load("sp", 0))
    body = [*constant(MODULUS, Q), "1:", *code.lines(), f"add r0, r0, #{BLOCK_BYTES // 2}"]
    body += [f"add r1, r1, #{BLOCK_BYTES}", f"add r2, r2, #{4 * len(HELD)}", "bne 1b"]
    last = f"add.w r3, r1, #{512 - BLOCK_BYTES}"
    return function("gather_fractions", "r0: out, r1: poly, r2: table", [last, *leaf(body, "r3")])


def generate() -> dict[str, str]:
    text = asm.source(
        __name__,
        "The passes of the Cortex-M4's NTT that only shares need.",
        sweep("head", groups_of(HEAD)[:HEAD_GROUPS], 4 * HEAD_GROUPS),
        sweep("tail_reduced", groups_of(TAIL), 64, TAIL_ENTRY_BYTES, reduce=True),
        tail_and_multiply("products_set", accumulate=False, tails=0),
        tail_and_multiply("products_add", accumulate=True, tails=0),
        gather_fractions(),
    )
    return {"src/arch/armv7em/generated/shares.S": text}
