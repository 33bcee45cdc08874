"""The last step for every generated assembly file, whichever generator wrote it: a guard for its
core, unwind information that takes no flash, and the depths of its routines in the core's frames.h.
"""

from collections import defaultdict
from pathlib import PurePosixPath

from tools.gen.common import c
from tools.gen.common.frames import Walk

END_OF_BANNER = "/* clang-format off */\n"


def _core(path: str) -> str:
    """The folder under src/arch."""
    return PurePosixPath(path).relative_to("src/arch").parts[0]


def _guarded(path: str, text: str) -> str:
    """Empty on any other core, so that a build may take every file."""
    heading, code = text.split(END_OF_BANNER, 1)
    guard = f'#include "arch/assembly.h"\n\n#if defined(SABER_ARCH_{_core(path).upper()})\n'
    if _core(path) != "aarch64":  # where profilers unwind a running program
        guard += "    .cfi_sections .debug_frame\n"
    return f"{heading}{END_OF_BANNER}{guard}{code}#endif\n"


def _enumeration(path: str, depths: dict[str, int]) -> str:
    of_file = f"SABER_{_core(path)}_{PurePosixPath(path).stem}_FRAME".upper()
    rows = {f"{name}_frame": depth for name, depth in depths.items()}
    rows[of_file] = max(depths.values(), default=0)
    return "enum {\n" + "".join(f"    {name} = {size},\n" for name, size in rows.items()) + "};\n"


def finish(files: dict[str, str]) -> dict[str, str]:
    finished, enumerations = dict(files), defaultdict(list)
    for path in sorted(path for path in files if path.endswith(".S")):
        walk = Walk(files[path])
        finished[path] = _guarded(path, walk.text)
        enumerations[_core(path)].append(_enumeration(path, walk.depths))
    summary = "The bytes of stack that each assembly routine writes, and the most in each file."
    for core, parts in enumerations.items():
        text = c.header(__name__, summary, f"SABER_{core.upper()}_FRAMES_H", "\n".join(parts))
        finished[f"src/arch/{core}/generated/frames.h"] = text
    return finished
