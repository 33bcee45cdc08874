"""Joins the library into saber.h, saber.c and, for a microcontroller, saber_CORE.S."""

import re
from pathlib import Path

from tools import ROOT, catalog
from tools.package.clashes import separate

BACK_END_OF = {name: catalog.CORES[name].back_end for name in catalog.METERED_CORES}
IN_C = ["avx2", "nomul"]  # every amalgamation has these
PORTABLE_FOLDERS = ["kem", "stream", "masked", "wide", "sym", "mul"]
INCLUDE = re.compile(r'^#include "(.*)".*\n', re.MULTILINE)

# What CMakeLists.txt says with flags. -O3 is taken back; -Os and -O0 are the user's choice.
COMPILER_SETTINGS = """\
/* Compile with -O2 -ffunction-sections -fdata-sections, and link with --gc-sections. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("O2")
#endif
#if defined(__GNUC__) /* These arise only from joining the files. */
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#include "saber.h"
"""


def banner(summary: str) -> str:
    licence = "".join(f" * {line}".rstrip() + "\n" for line in _read(ROOT / "LICENSE").splitlines())
    return f"/* {summary}\n * Generated from saber-kem: do not edit.\n *\n{licence} */\n"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _files(pattern: str, *folders: str) -> dict[Path, str]:
    return {
        path: _read(path) for folder in folders for path in sorted(ROOT.glob(f"{folder}/{pattern}"))
    }


class _Joiner:
    """Puts each header where it is first included."""

    def __init__(self) -> None:
        self._seen: set[Path] = set()

    def join(self, files: dict[Path, str]) -> str:
        return "".join(self._expand(path, code) for path, code in files.items())

    def _expand(self, path: Path, code: str) -> str:
        if path in self._seen:
            return ""
        self._seen.add(path)

        def include(match: re.Match[str]) -> str:
            places = (folder / match[1] for folder in (path.parent, ROOT / "src", ROOT / "include"))
            header = next((place for place in places if place.exists()), None)
            return self._expand(header, _read(header)) if header else match[0]  # the program's own

        return f"\n/* ---- {path.relative_to(ROOT)} ---- */\n{INCLUDE.sub(include, code)}"


def amalgamate(core: str | None) -> dict[str, str]:
    """From file name to text. The C files serve any other target too, as for tests on a PC."""
    with_assembly = [BACK_END_OF[core]] if core and BACK_END_OF[core] not in IN_C else []
    back_ends = [*IN_C, *with_assembly]
    joiner = _Joiner()

    public = _files("*.h", "include/saber")
    nist = ROOT / "include/saber/nist.h"
    shim = {nist: public.pop(nist)}
    # A core whose kernels are left out falls through to the portable ones.
    absent = [name.upper() for name in catalog.BACK_ENDS if name not in back_ends]
    header = "".join(f"#define SABER_WITHOUT_{name}_ 1\n" for name in absent)
    header += joiner.join(public) + f"\n#ifdef SABER_WITH_NIST{joiner.join(shim)}#endif\n"

    portable = ["src", *(f"src/{folder}/**" for folder in PORTABLE_FOLDERS)]
    native = [f"src/arch/{name}/**" for name in back_ends]
    sources = separate(_files("*.c", *portable, *native), _files("*.h", *portable, *native))

    def sources_in(*folders: str) -> str:
        return joiner.join({path: sources[path] for path in _files("*.c", *folders)})

    code = COMPILER_SETTINGS + joiner.join(_files("*.h", *portable))
    for name, folder in zip(back_ends, native, strict=True):
        kernels = joiner.join(_files("*.h", folder)) + sources_in(folder)
        code += f"\n#if defined(SABER_ARCH_{name.upper()}){kernels}\n#endif\n"
    code += sources_in(*portable)

    files = {
        "saber.h": banner("The Saber KEM: all public headers.") + header,
        "saber.c": banner("The Saber KEM: the library.") + code,
    }
    if with_assembly:
        assembly = _Joiner().join(separate(_files("*.S", native[-1]), {}))
        files[f"saber_{core}.S"] = banner(f"The Saber KEM: the kernels for {core}.") + assembly
    return files
