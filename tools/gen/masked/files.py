"""Writes every gadget in assembly for each core, and in C for the others."""

from collections import Counter

from tools.gen import banner
from tools.gen.common import c
from tools.gen.common.keccak import ROUND_CONSTANTS, interleaved
from tools.gen.masked import gadgets, keccak
from tools.gen.masked.allocator import Allocation, refuse_leaks
from tools.gen.masked.cores import CORES, Core
from tools.gen.masked.words import Gadget, Word

C_EXPRESSIONS = {
    "xor": "{0} ^ {1}",
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "not": "~{0}",
    "sub": "{0} - {1}",
    "less": "{0} - {n}U",
    "shl": "{0} << {n}",
    "shr": "{0} >> {n}",
    "ror": "{0} >> {n} | {0} << (32 - {n})",
    "nibble": "{0} >> 4 * {n} & 15",
    "load": "{0}[{n}]",
}

IOTA = "SABER_TABLE uint32_t saber_gadget_iota[24][2]"

C_HEADING = """
#if !defined(SABER_GADGETS_IN_ASSEMBLY)
/* Keeps a compiler from regrouping the operations. It still chooses the registers. */
#if defined(__GNUC__)
typedef uint32_t gadget_word;
#define SET(variable, value) variable = (value); __asm__("" : "+r"(variable))
#else
typedef volatile uint32_t gadget_word;
#define SET(variable, value) variable = (value)
#endif

SABER_NOINLINE void saber_scrub(void) {
#if defined(__GNUC__)
    __asm__ volatile("" : : : "memory");
#endif
}
"""


def all_gadgets() -> list[Gadget]:
    return [
        gadgets.add_plane(),
        gadgets.or_plane(),
        gadgets.replace_seed(),
        *map(gadgets.binomial, (6, 8, 10)),
        gadgets.widen_nibbles(),
        keccak.keccak_theta(),
        keccak.keccak_round(),
    ]


def assembly(gadget: Gadget, core: Core) -> str:
    allocation = Allocation(gadget, core)
    refuse_leaks(gadget, allocation.code, core)
    body = [instruction.text for instruction in allocation.code]
    return core.function(f"saber_gadget_{gadget.name}", body, allocation.used, allocation.frame)


def _scrub(core: Core) -> str:
    body = [*map(core.cleared, core.unsaved), core.store.format("sp", core.registers[0], at=0)]
    return core.function("saber_scrub", body, (), 4)


def _prototype(gadget: Gadget) -> str:
    arrays = (f"{'const ' * (not gadget.writes(a))}saber_word *{a.name}, " for a in gadget.arrays)
    return f"void saber_gadget_{gadget.name}({''.join(arrays)}saber_watermark *mark)"


def _in_c(gadget: Gadget) -> str:
    """Variables are reused, so that the frame is small at -O0 too."""
    steps = gadget.needed_steps()
    uses = Counter(operand for step in steps for operand in step.operands)
    names: dict[Word, str] = {array.pointer: array.name for array in gadget.arrays}
    free: list[str] = []
    lines, count = [], 0
    for step in steps:
        operands = [names[operand] for operand in step.operands]
        uses.subtract(step.operands)
        free += [names[x] for x in step.operands if not uses[x] and x.op != "argument"]
        if step.op == "store":
            lines.append(f"{operands[0]}[{step.number}] = {operands[1]};")
            continue
        if not free:
            free, count = [f"w{count}"], count + 1
        names[step] = free.pop()
        value = C_EXPRESSIONS[step.op].format(*operands, n=step.number)
        lines.append(f"SET({names[step]}, {value});")
    variables = ", ".join(f"w{n}" for n in range(count))
    lines = [f"gadget_word {variables};", "saber_mark_stack(mark, 0);", *lines]
    return f"\nSABER_NOINLINE {_prototype(gadget)} {{\n    " + "\n    ".join(lines) + "\n}\n"


def _header(every: list[Gadget]) -> str:
    text = '#include "stack.h"\n\n'
    for n, core in enumerate(CORES):
        text += f"#{'el' * (n > 0)}if defined(SABER_ARCH_{core.folder.upper()})\n"
        text += f'#include "arch/{core.folder}/generated/frames.h"\n'
        text += "#define SABER_GADGETS_IN_ASSEMBLY 1\n"
        text += f"#define SABER_GADGETS_FRAME SABER_{core.folder.upper()}_GADGETS_FRAME\n"
        text += "#define SABER_SCRUB_FRAME saber_scrub_frame\n"
    text += "#else\n#define SABER_GADGETS_FRAME 0\n#define SABER_SCRUB_FRAME 0\n#endif\n\n"
    text += "/* Clears the bus, and every register that a function need not preserve. */\n"
    text += "void saber_scrub(void);\n"
    text += "".join(f"\n/* {gadget.summary} */\n{_prototype(gadget)};\n" for gadget in every)
    text += f"\n/* The round constants, in even and odd bits. */\nextern {IOTA};\n"
    return c.header(__name__, "The gadgets: tools/gen/masked.", "SABER_GADGETS_H", text)


def generate() -> dict[str, str]:
    every = all_gadgets()
    iota = (c.braces(f"{interleaved(k, half):#010x}" for half in (0, 1)) for k in ROUND_CONSTANTS)
    files = {
        "src/masked/generated/gadgets.h": _header(every),
        "src/masked/generated/gadgets.c": banner(__name__, "The gadgets, in portable C.")
        + '#include "masked/generated/gadgets.h"\n\n'
        + c.array(IOTA, iota)
        + C_HEADING
        + "".join(map(_in_c, every))
        + "#undef SET\n#endif\n",
    }
    for core in CORES:
        code = _scrub(core) + "".join(assembly(gadget, core) for gadget in every)
        text = banner(__name__, "The gadgets of masked decapsulation.") + core.heading + code
        files[f"src/arch/{core.folder}/generated/gadgets.S"] = text
    return files
