"""Builds a bench image and measures its three operations, checking each against the model."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.meter import Cost, Meter
from saber_kem import model
from saber_kem.sets import SETS

ROOT = Path(__file__).parents[1]
OPERATIONS = ("keygen", "encaps", "decaps")


@dataclass(frozen=True)
class Figures:
    costs: tuple[Cost, ...]  # in the order of OPERATIONS
    static_ram: int
    code: int  # with constants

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


def build_image(core: str, profile: str, set_name: str) -> Path:
    make("image", f"CORE={core}", f"PROFILE={profile}", f"SET={set_name}")
    return ROOT / f"build/images/{core}-{profile}-{set_name}.elf"


def measure(core: str, profile: str, set_name: str, cycle_model: str | None = None) -> Figures:
    meter = Meter(build_image(core, profile, set_name), core, cycle_model)
    params, coins = SETS[set_name], model.xof(b"bench", 128)
    pk, sk = model.keygen(params, coins[:96])
    ss, ct = model.encaps(params, pk, coins[96:])

    def run(operation: str, outputs: list[bytes], inputs: list[bytes]) -> Cost:
        buffers = [meter.allocate(bytes(len(output))) for output in outputs]
        status = meter.call(f"bench_{operation}", *buffers, *map(meter.allocate, inputs))
        if status or [*map(meter.read, buffers, map(len, outputs))] != outputs:
            raise RuntimeError(f"{core} {profile} {set_name}: {operation} gave a wrong result")
        return meter.cost()

    costs = (
        run("keygen", [pk, sk], [coins[:96]]),
        run("encaps", [ct, ss], [pk, coins[96:]]),
        run("decaps", [ss], [ct, sk]),
    )
    return Figures(costs, meter.static_ram, sum(map(len, meter.flash)))
