"""Measures the images of saber/stream.h, checking each call against the model."""

from saber_kem import model
from saber_kem.sets import SETS
from tools.meter.images import build_image, flash_content
from tools.meter.meter import Meter
from tools.meter.models import MODELS

KINDS = {
    "stream": ("encaps", "decaps"),
    "faster": ("encaps", "decaps"),
    "seed": ("keygen", "decaps"),
}


def row(core: str, kind: str, set_name: str) -> dict[str, object]:
    """Each list has a figure for each of the row's operations."""
    image = build_image(core, "tiny", set_name, kind=kind)
    meter = Meter(image, core)
    params, coins = SETS[set_name], model.xof(b"bench", 128)
    pk, sk = model.keygen(params, coins[:96])
    ss, ct = model.encaps(params, pk, coins[96:])
    buffers = {
        "keygen": ([pk], [coins[:96]]),
        "encaps": ([ct, ss], [pk, coins[96:]]),
        "decaps": ([ss], [ct, coins[:96] if kind == "seed" else sk]),
    }
    cycles: dict[str, list[int]] = {name: [] for name in MODELS[core]}
    stack, between_yields = [], []
    for operation in KINDS[kind]:
        meter.call_and_check(f"bench_{operation}", *buffers[operation])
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
