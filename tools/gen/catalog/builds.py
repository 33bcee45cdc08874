"""Make's lists, and CMake's."""

from tools.catalog import (
    BACK_ENDS,
    BOARDS,
    COPROCESSORS,
    CORES,
    METERED_CORES,
    SETS,
    Core,
    profiles_on,
)
from tools.gen.catalog.text import line_banner


def _make() -> str:
    lists = {
        "SETS": [*SETS],
        "PROFILES": [*profiles_on("")],
        "CORES": [*METERED_CORES],
        "BARE_CORES": [name for name, core in CORES.items() if not core.qemu],
        "BOARDS": [*BOARDS],
        "CONFIGS": [*COPROCESSORS],
    }
    lines = [f"{name} := {' '.join(members)}" for name, members in lists.items()]
    lines += [f"core_of_{name} := {board.core}" for name, board in BOARDS.items()]
    lines += [f"masked_set_of_{name} := {board.masked_set}" for name, board in BOARDS.items()]
    for name, core in CORES.items():
        if core.reset:
            lines += [
                f"reset_of_{name} := {core.reset}",
                f"objcopy_of_{name} := {core.tools}objcopy",
            ]
    return line_banner(__name__, "The catalogue's lists.") + "\n".join(lines) + "\n"


def _toolchain(core: Core) -> str:
    if core.qemu:
        body = (
            f"set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_C_COMPILER {core.tools}gcc)\n"
            f'set(CMAKE_C_FLAGS_INIT "{core.flags}")\nset(CMAKE_EXE_LINKER_FLAGS_INIT -static)\n'
        )
    else:
        body = (
            f'set(compiler {core.tools}gcc)\nset(machine "{core.flags}")\n'
            "include(${CMAKE_CURRENT_LIST_DIR}/../bare-metal.cmake)\n"
        )
    return line_banner(__name__, f"{core.title}.") + body


def generate() -> dict[str, str]:
    back_ends = f"set(back_ends {' '.join(BACK_ENDS)})\n"
    return {
        "mk/generated/catalog.mk": _make(),
        "cmake/generated/back_ends.cmake": line_banner(__name__, "Folders of src/arch.")
        + back_ends,
        **{f"cmake/generated/{name}.cmake": _toolchain(core) for name, core in CORES.items()},
    }
