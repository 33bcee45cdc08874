"""Dependencies point one way: kernels ← scheme ← firmware and Python ← tools ← tests."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from tools import ROOT

# What the Python in each folder must not import.
CHECKS = {"tests", "proofs"}
ABOVE = {"python": {"tools", *CHECKS}, "examples": {"tools", *CHECKS}, "tools": CHECKS}

KERNELS = ("src/arch", "src/mul", "src/sym")
SCHEME = ("src/kem", "src/wide", "src/stream", "src/masked")
USERS = ("firmware", "examples", "python", "rtl")
# What the C in each folder must not include.
FORBIDDEN = {
    "include": ("src", *USERS, "tools", "tests"),
    "src": (*USERS, "tools", "tests"),
    **dict.fromkeys(KERNELS, SCHEME),
    **dict.fromkeys(USERS, ("src", "tools", "tests")),
    "tools": ("tests",),
}
SEARCHED = ("include", "src", "firmware", "")  # after the including file's own folder


def imports(root, path):
    """Each as the parts of its full name, wherever in the file it stands."""
    package = path.relative_to(root).parent.parts
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


def upward_imports(root):
    return [
        f"{path.relative_to(root)} imports {'.'.join(name)}"
        for folder, above in ABOVE.items()
        for path in sorted(root.glob(f"{folder}/**/*.py"))
        for name in imports(root, path)
        if name[0] in above
    ]


def order_of_tools(root):
    sorter = TopologicalSorter()
    for path in root.glob("tools/**/*.py"):
        own = Path(path.relative_to(root).parts[1]).stem
        used = {part for name in imports(root, path) if name[0] == "tools" for part in name[1:2]}
        sorter.add(own, *used - {own})
    return list(sorter.static_order())


def included(root, path):
    """The files of this tree that it includes, directly or through others."""
    found, unread = set(), [path]
    while unread:
        file = unread.pop()
        for name in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', file.read_text(), re.MULTILINE):
            places = [file.parent / name, *(root / folder / name for folder in SEARCHED)]
            header = next((place.resolve() for place in places if place.is_file()), None)
            if header and header not in found:
                found.add(header)
                unread.append(header)
    return found


def upward_includes(root):
    return [
        f"{path.relative_to(root)} includes {header.relative_to(root)}"
        for folder, forbidden in FORBIDDEN.items()
        for path in sorted(root.glob(f"{folder}/**/*"))
        if path.suffix in (".c", ".h", ".S", ".cpp", ".inc")
        for header in sorted(included(root, path))
        if any(header.is_relative_to(root / other) for other in forbidden)
    ]


def test_no_import_points_up():
    assert upward_imports(ROOT) == []


def test_the_tools_form_no_cycle():
    order = order_of_tools(ROOT)
    assert order.index("meter") < order.index("report")


def test_no_include_points_up():
    assert upward_includes(ROOT) == []


def test_planted_faults_are_found(tmp_path):
    files = {
        "python/package/a.py": "def f():\n    from tools import pages",
        "tools/one/a.py": "from ..two import b",
        "tools/two/b.py": "import tools.one.a",
        "src/kem/job.h": "",
        "src/common.h": '#include "kem/job.h"',
        "src/mul/ntt.c": '#include "common.h"',
        "firmware/main.c": '#include "../src/kem/job.h"\n#include <stdint.h>',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert upward_imports(tmp_path) == ["python/package/a.py imports tools.pages"]
    with pytest.raises(CycleError):
        order_of_tools(tmp_path)
    assert upward_includes(tmp_path) == [
        "src/mul/ntt.c includes src/kem/job.h",
        "firmware/main.c includes src/kem/job.h",
    ]
