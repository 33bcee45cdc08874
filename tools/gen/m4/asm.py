"""What the Cortex-M4 generators share: the frame of a file and of a function."""

import re

from tools.gen import banner
from tools.gen.common.listing import indented

ACCESS = re.compile(r"(ldr|str)\S* (\w+), \[(\w+)(?:, #(\d+))?\](?:, #(\d+))?")
BYTEWISE = r"""
/* For builds that forbid unaligned words. A load may not name r0. */
.macro ldr_bytes value, base, offset
	push {r0, r1}
	.irp i, 0, 1, 2, 3
	ldrb r0, [\base, #\offset + \i]
	strb r0, [sp, #4 + \i]
	.endr
	pop {r0}
	pop {\value}
.endm

.macro str_bytes value, base, offset
	.irp i, 0, 1, 2, 3
	strb \value, [\base, #\offset + \i]
	ror \value, \value, #8
	.endr
.endm
"""


def source(module: str, summary: str, *parts: str) -> str:
    text = "".join(parts)
    macros = BYTEWISE if re.search("(ldr|str)_bytes", text) else ""
    return banner(module, summary) + "\t.syntax unified\n\t.thumb\n" + macros + text


def at_any_address(*accesses: str) -> list[str]:
    """Loads or stores of words in a caller's bytes."""
    bytewise = []
    for name, value, base, offset, step in ACCESS.findall("\n".join(accesses)):
        bytewise.append(f"{name}_bytes {value}, {base}, {offset or 0}")
        bytewise += [f"add {base}, {base}, #{step}"] * bool(step)
    return ["#ifdef __ARM_FEATURE_UNALIGNED", *accesses, "#else", *bytewise, "#endif"]


def function(name: str, comment: str, body: list[str], table: list[str] | None = None) -> str:
    """A function in a section of its own. `table` precedes it, within reach of `adr`."""
    lines = [f'.section .text.{name},"ax",%progbits', ".p2align 2", *(table or [])]
    lines += [f".global {name}", f".hidden {name}", f".type {name}, %function", f"{name}:", *body]
    lines += [f".size {name}, . - {name}"]
    return f"\n/* {comment} */\n" + indented(lines, "\t")
