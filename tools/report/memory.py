"""The RAM of the main profiles on every core of the catalogue, for `saber-kem fit`."""

import subprocess

from saber_kem.sets import SETS
from tools import ROOT, catalog
from tools.gen.catalog.text import c_name
from tools.meter.exchange import from_seed
from tools.meter.images import build_image
from tools.meter.machine import Machine

DEEPEST_SETS = "lightsaber-plus3", "ulightsaber-90s"


def _workspaces(core: catalog.Core, profile: str) -> dict[str, int]:
    """The constants that a program gets there."""
    subprocess.run([ROOT / "tools/install.sh", core.name], check=True)
    source = "".join(f"SABER_WORK_{profile}_(SABER_SET_{c_name(name)}_)\n" for name in SETS)
    compiler = [f"{core.tools}gcc", *core.flags.split(), "-ffreestanding", f"-I{ROOT}/include"]
    command = [*compiler, "-imacros", "saber/sizes.h", "-E", "-P", "-"]
    sizes = subprocess.check_output(command, input=source, text=True).split()
    return dict(zip(SETS, map(int, sizes), strict=True))


def _stack_and_static_ram(core: catalog.Core, profile: str, set_name: str) -> tuple[int, int]:
    machine = Machine(build_image(core.name, profile, set_name), core.machine or core.name)
    stacks = []
    for name, buffers in from_seed(set_name).buffers().items():
        machine.call_and_check(f"bench_{name}", *buffers)
        stacks.append(len(machine.dead_stack()))
    return max(stacks), machine.static_ram


def of_core(name: str) -> dict[str, dict[str, object]]:
    """Where only QEMU runs the core, the stack is the catalogue's bound."""
    core, found = catalog.CORES[name], {}
    for profile in catalog.MAIN_PROFILES:
        workspace = _workspaces(core, profile)
        stack, tables = core.stack_bytes, 0
        for set_name in () if core.stack_bytes else DEEPEST_SETS:
            used, static_ram = _stack_and_static_ram(core, profile, set_name)
            stack, tables = max(stack, used), static_ram - workspace[set_name]
        found[profile] = {"stack": stack, "tables": tables, "workspace": workspace}
    return found
