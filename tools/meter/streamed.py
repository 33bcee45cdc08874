"""Measures the images of saber/stream.h and saber/yield.h, checking each call against the model."""

from collections.abc import Iterator

from saber_kem.sets import ROUND_3
from tools.meter.exchange import from_seed
from tools.meter.images import OPERATIONS, build_image, flash_content, workspace_bytes
from tools.meter.meter import Meter
from tools.meter.models import MODELS

KINDS = {
    "stream": ("encaps", "decaps"),
    "faster": ("encaps", "decaps"),
    "seed": ("keygen", "decaps"),
}


def _calls(meter: Meter, kind: str, set_name: str) -> Iterator[str]:
    """Makes each call of the image in turn, and then gives its name."""
    honest = from_seed(set_name)
    buffers = honest.buffers()
    if kind == "seed":  # the coins are the secret key
        buffers["keygen"] = [honest.pk], [honest.keygen_coins]
        buffers["decaps"] = [honest.ss], [honest.ct, honest.keygen_coins]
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
    workspace = workspace_bytes(meter)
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
