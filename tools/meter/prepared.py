"""Measures encapsulation to a prepared key, checking it against the model."""

from tools.meter.exchange import from_seed
from tools.meter.images import build_image
from tools.meter.meter import Meter
from tools.meter.models import MODELS

ROOM = 16384  # for the prepared key


def cycles(core: str, profile: str) -> dict[str, int]:
    """For the set `saber`, under each of the core's models."""
    meter = Meter(build_image(core, profile, "saber", kind="prepared"), core)
    honest, prepared = from_seed("saber"), meter.allocate(bytes(ROOM))
    meter.call("bench_prepare", prepared, meter.allocate(honest.pk))
    inputs = [meter.read(prepared, ROOM), honest.encaps_coins]
    meter.call_and_check("bench_encaps", [honest.ct, honest.ss], inputs)
    return {name: meter.cycles(name) for name in MODELS[core]}
