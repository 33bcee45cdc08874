"""The last step for every generated assembly file, whichever generator wrote it."""

from pathlib import PurePosixPath

END_OF_BANNER = "/* clang-format off */\n"


def _core(path: str) -> str:
    """The folder under src/arch."""
    return PurePosixPath(path).relative_to("src/arch").parts[0]


def _guarded(path: str, text: str) -> str:
    """Empty on any other core, so that a build may take every file."""
    banner, code = text.split(END_OF_BANNER, 1)
    guard = f'#include "arch/assembly.h"\n\n#if defined(SABER_ARCH_{_core(path).upper()})\n'
    return f"{banner}{END_OF_BANNER}{guard}{code}#endif\n"


def finish(files: dict[str, str]) -> dict[str, str]:
    return files | {path: _guarded(path, files[path]) for path in files if path.endswith(".S")}
