"""Measures encapsulation to a prepared key, checking it against the model."""

from saber_kem import model
from saber_kem.sets import SETS
from tools.meter.images import build_image
from tools.meter.meter import Meter
from tools.meter.models import MODELS

ROOM = 16384  # for the prepared key


def cycles(core: str, profile: str) -> dict[str, int]:
    """For the set `saber`, under each of the core's models."""
    meter = Meter(build_image(core, profile, "saber", kind="prepared"), core)
    params, coins = SETS["saber"], model.xof(b"bench", 128)
    pk, _ = model.keygen(params, coins[:96])
    ss, ct = model.encaps(params, pk, coins[96:])
    prepared = meter.allocate(bytes(ROOM))
    meter.call("bench_prepare", prepared, meter.allocate(pk))
    meter.call_and_check("bench_encaps", [ct, ss], [meter.read(prepared, ROOM), coins[96:]])
    return {name: meter.cycles(name) for name in MODELS[core]}
