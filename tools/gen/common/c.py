"""Small pieces of C text."""

from collections.abc import Iterable
from textwrap import fill

from tools.gen import banner


def braces(values: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, values)) + "}"


def array(declaration: str, values: Iterable[object]) -> str:
    body = fill(", ".join(map(str, values)), 100, initial_indent="    ", subsequent_indent="    ")
    return f"{declaration} = {{\n{body}\n}};\n"


def enum(prefix: str, **constants: int) -> str:
    lines = "".join(f"    {prefix}_{name} = {value},\n" for name, value in constants.items())
    return f"enum {{\n{lines}}};\n"


def bare_header(module: str, summary: str, guard: str, body: str) -> str:
    """A whole file, which includes only what its body does."""
    return f"{banner(module, summary)}#ifndef {guard}\n#define {guard}\n\n{body}\n#endif\n"


def header(module: str, summary: str, guard: str, body: str) -> str:
    """A whole file, with the library's types."""
    return bare_header(module, summary, guard, f'#include "types.h"\n\n{body}')
