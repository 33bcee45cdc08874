"""Measures the images of saber/stream.h and saber/yield.h, checking each call against the model."""

from collections.abc import Iterator

from saber_kem import model
from saber_kem.sets import ROUND_3, SETS
from tools.meter.images import OPERATIONS, build_image, flash_content
from tools.meter.meter import Meter
from tools.meter.models import MODELS

KINDS = {
    "stream": ("encaps", "decaps"),
    "faster": ("encaps", "decaps"),
    "seed": ("keygen", "decaps"),
}


def _calls(meter: Meter, kind: str, set_name: str) -> Iterator[str]:
    """Makes each call of the image in turn, and then gives its name."""
    params, coins = SETS[set_name], model.xof(b"bench", 128)
    pk, sk = model.keygen(params, coins[:96])
    ss, ct = model.encaps(params, pk, coins[96:])
    buffers = {
        "keygen": ([pk] if kind == "seed" else [pk, sk], [coins[:96]]),
        "encaps": ([ct, ss], [pk, coins[96:]]),
        "decaps": ([ss], [ct, coins[:96] if kind == "seed" else sk]),
    }
    for operation in KINDS.get(kind, OPERATIONS):
        meter.call_and_check(f"bench_{operation}", *buffers[operation])
        yield operation


def plain_yields(core: str, profile: str) -> list[int]:
    """At each level, the most cycles that any plain call takes without a yield."""
    longest = []
    for params in ROUND_3:
        meter = Meter(build_image(core, profile, params.name, kind="yield"), core)
        calls = _calls(meter, "yield", params.name)
        longest.append(max(meter.longest_without("on_yield") for _ in calls))
    return longest


def row(core: str, kind: str, set_name: str) -> dict[str, object]:
    """Each list has a figure for each of the row's operations."""
    image = build_image(core, "tiny", set_name, kind=kind)
    meter = Meter(image, core)
    cycles: dict[str, list[int]] = {name: [] for name in MODELS[core]}
    stack, between_yields = [], []
    for _ in _calls(meter, kind, set_name):
        for name, counts in cycles.items():
            counts.append(meter.cycles(name))
        stack.append(len(meter.dead_stack()))
        between_yields.append(meter.longest_without("on_yield"))
    workspace = int.from_bytes(meter.read(meter.symbol("ctx") + 12, 4), "little")  # work_size
    return {
        "core": core,
        "kind": kind,
        "set": set_name,
        "operations": list(KINDS[kind]),
        "cycles": cycles,
        "between_yields": between_yields,
        "stack": stack,
        "workspace": workspace,
        "other_ram": meter.static_ram - workspace,
        "flash": len(flash_content(image)),
    }
