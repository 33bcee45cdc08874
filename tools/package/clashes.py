"""Renames the private names that would clash once their files are joined.

This reads declarations, not all of C. A clash that it misses, as of a name that only a macro
declares, is a redefinition, which the compiler reports: rename one of the two in the source.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

TEXT = r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
DIRECTIVE = r"^[ \t]*#(?:\\\n|[^\n])*"
NOT_PRIVATE = re.compile(r"saber_|SABER_|_|(enum|struct|union|void)$")


def macros(code: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"^[ \t]*#[ \t]*define[ \t]+(\w+)", code, re.MULTILINE)))


def _c_declarations(code: str) -> Iterator[str]:
    """Functions, objects, types, tags and enumerators at file scope."""
    bare = re.sub(f"{TEXT}|{DIRECTIVE}", " ", code, flags=re.DOTALL | re.MULTILINE)
    tokens = [";", ";", *re.findall(r"\w+|\S", bare), ";"]
    nesting: list[str] = []
    in_value = False
    for at in range(2, len(tokens) - 1):
        before, token, after = tokens[at - 1 : at + 2]
        if token in "([{":
            nesting.append("enum" if token == "{" and "enum" in tokens[at - 2 : at] else token)
        elif token in ")]}":
            nesting.pop()
        elif not nesting and token in "=,;":
            in_value = token == "="
        elif token.isidentifier():
            if nesting == ["enum"] and before in "{,":
                yield token
            elif not nesting and not in_value and after in "([{=,;":
                typed = before.isidentifier() or before in "*," or before + after in ("};", "},")
                yield from [token] * typed


def _assembly_declarations(code: str) -> Iterator[str]:
    """Labels, macros, constants and register names."""
    pattern = r"^\s*(?:\.(?:macro|equ|equiv|set)\s+(\w+)|([A-Za-z_.][\w.]*)(?::|\s+\.req\b))"
    return (a or b for a, b in re.findall(pattern, code, re.MULTILINE))


def private_names(path: Path, code: str) -> set[str]:
    found = _assembly_declarations(code) if path.suffix == ".S" else _c_declarations(code)
    return {name for name in found if not NOT_PRIVATE.match(name)}


def _rename(code: str, names: set[str], suffix: str) -> str:
    def replace(match: re.Match[str]) -> str:
        return f"{match[0]}_{suffix}" if match[0] in names else match[0]

    # Members and macro arguments keep their names, since `.`, `->` or `\` is part of the match.
    return re.sub(rf"{TEXT}|(?:\.|->|\\)?\w+", replace, code, flags=re.DOTALL)


def _suffix(path: Path) -> str:
    folders = path.parts[len(path.parts) - path.parts[::-1].index("src") : -1]
    return "_".join([*folders, path.stem])


def separate(sources: dict[Path, str], headers: dict[Path, str]) -> dict[Path, str]:
    """The sources, such that no name or macro of one reaches another."""
    names = {path: private_names(path, code) for path, code in (sources | headers).items()}
    uses = Counter(name for declared in names.values() for name in declared)
    uses.update(name for code in headers.values() for name in macros(code))
    separated = {}
    for path, code in sources.items():
        clashing = {name for name in names[path] if uses[name] > 1}
        renamed = _rename(code, clashing, _suffix(path))
        separated[path] = renamed + "".join(f"#undef {name}\n" for name in macros(renamed))
    return separated
