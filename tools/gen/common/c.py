"""Small pieces of C text."""

from collections.abc import Iterable
from textwrap import fill


def braces(values: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, values)) + "}"


def array(declaration: str, values: Iterable[object]) -> str:
    body = fill(", ".join(map(str, values)), 100, initial_indent="    ", subsequent_indent="    ")
    return f"{declaration} = {{\n{body}\n}};\n"


def enum(prefix: str, **constants: int) -> str:
    lines = "".join(f"    {prefix}_{name} = {value},\n" for name, value in constants.items())
    return f"enum {{\n{lines}}};\n"


def header(guard: str, body: str) -> str:
    return f'#ifndef {guard}\n#define {guard}\n\n#include "types.h"\n\n{body}\n#endif\n'
