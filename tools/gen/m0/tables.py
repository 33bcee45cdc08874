"""The C text of the tables of the Cortex-M0's NTTs."""

from collections.abc import Iterable
from textwrap import fill

from tools.gen import banner
from tools.gen.common import c
from tools.gen.m0.asm import DIRECTORY


def words(values: Iterable[int]) -> str:
    return c.braces(f"{value % 2**32:#x}" for value in values)


def initialiser(fields: dict[str, str]) -> str:
    lines = (
        fill(f".{name} = {value},", 100, initial_indent=8 * " ", subsequent_indent=12 * " ")
        for name, value in fields.items()
    )
    return "    {\n" + "\n".join(lines) + "\n    },\n"


def constant_files(
    generator: str, stem: str, title: str, declarations: str, definition: str
) -> dict[str, str]:
    """The header and the C file of an NTT's tables."""
    name = f"{stem}_constants"
    return {
        f"{DIRECTORY}/{name}.h": c.header(
            generator, f"Constants of {title}.", f"SABER_ARMV6M_{name.upper()}_H", declarations
        ),
        f"{DIRECTORY}/{name}.c": banner(generator, f"Tables of {title}.")
        + f'#include "arch/armv6m/generated/{name}.h"\n\n'
        + f"#if defined(SABER_ARCH_ARMV6M)\n{definition}#endif\n",
    }
