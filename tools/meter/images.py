"""Builds a bench image and measures its three operations, checking each against the model."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile

from saber_kem._figures import OPERATIONS as OPERATIONS
from tools import ROOT, catalog
from tools.meter.exchange import from_seed
from tools.meter.machine import Machine
from tools.meter.meter import Cost, Meter
from tools.meter.models import MODELS


@dataclass(frozen=True)
class Figures:
    costs: tuple[Cost, ...]  # in the order of OPERATIONS
    static_ram: int
    workspace: int  # a part of that
    flash: int
    cycles_by_model: dict[str, list[int]]

    @property
    def cycles(self) -> list[int]:
        return [cost.cycles for cost in self.costs]

    @property
    def stack(self) -> int:
        return max(cost.stack for cost in self.costs)

    @property
    def ram(self) -> int:
        return self.static_ram + self.stack


def make(*arguments: str) -> None:
    subprocess.run(["make", "-s", *arguments], cwd=ROOT, check=True, stdin=subprocess.DEVNULL)


def build_image(core: str, profile: str, set_name: str, only: str = "", kind: str = "") -> Path:
    settings = {"CORE": core, "PROFILE": profile, "SET": set_name, "KIND": kind, "ONLY": only}
    make("image", *(f"{name}={value}" for name, value in settings.items()))
    return ROOT / "build/images" / ("-".join(filter(None, settings.values())) + ".elf")


def flash_content(image: Path) -> bytes:
    """Code, constants, and the first values of the tables that are copied to RAM."""
    with image.open("rb") as file:
        elf: Any = ELFFile(file)
        return b"".join(segment.data() for segment in elf.iter_segments("PT_LOAD"))


def workspace_bytes(image: Machine) -> int:
    work_size = image.symbol("ctx") + 3 * image.pointer_bytes
    return int.from_bytes(image.read(work_size, 4), "little")


def profiles(*, x86: bool = False) -> list[str]:
    return list(catalog.profiles_on("avx2" if x86 else ""))


def measure(core: str, profile: str, set_name: str, cycle_model: str | None = None) -> Figures:
    image = build_image(core, profile, set_name)
    meter = Meter(image, core, cycle_model)
    by_model: dict[str, list[int]] = {name: [] for name in MODELS[core]}

    def run(operation: str, outputs: list[bytes], inputs: list[bytes]) -> Cost:
        meter.call_and_check(f"bench_{operation}", outputs, inputs)
        for name, cycles in by_model.items():
            cycles.append(meter.cycles(name))
        return meter.cost()

    costs = tuple(run(name, *buffers) for name, buffers in from_seed(set_name).buffers().items())
    workspace = workspace_bytes(meter)
    return Figures(costs, meter.static_ram, workspace, len(flash_content(image)), by_model)
