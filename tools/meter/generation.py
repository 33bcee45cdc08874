"""The cost of each way to make A and s at level 3, as in Table 2 of the Saber+ paper."""

from saber_kem import model
from saber_kem.sets import SETS
from tools import ROOT
from tools.meter.images import make
from tools.meter.meter import Meter

# A method, its function and set, and the paper's thousands of cycles on its board.
METHODS = [
    ("A, all at once", "matrix_at_once", "saber", 923),
    ("A, just in time, standard stream", "matrix_just_in_time", "saber", 1296),
    ("A, on the fly (Saber+, paired)", "matrix_just_in_time", "saber-plus2", 944),
    ("A, out of order (Saber+, indexed)", "matrix_just_in_time", "saber-plus3", 1140),
    ("s, all at once", "secret_at_once", "saber", 209),
    ("s, just in time, standard stream", "secret_just_in_time", "saber", None),
    ("s, on the fly (Saber+, gapped)", "secret_just_in_time", "saber-plus3", 214),
]
SEED = bytes(range(32))


def expected(function: str, set_name: str) -> bytes:
    params = SETS[set_name]
    if function.startswith("secret"):
        return model.pack(4, model.expand_secret(params, SEED, gapped=params.gapped_keygen))
    entries = [entry for row in model.expand_matrix(params, SEED) for entry in row]
    return model.pack(16, [model.centre(13, entry) for entry in entries])


def measure(core: str) -> list[int]:
    """Cycles, in the order of METHODS."""
    make(f"generation-image-{core}")
    meter, cycles = Meter(ROOT / f"build/images/{core}-generation.elf", core), []
    for method, function, set_name, _ in METHODS:
        wanted = expected(function, set_name)
        out, params = (
            meter.allocate(bytes(len(wanted))),
            meter.call("bench_set", [*SETS].index(set_name)),
        )
        meter.call(f"bench_{function}", out, params, meter.allocate(SEED))
        if meter.read(out, len(wanted)) != wanted:
            raise RuntimeError(f"{core}: {method} gave a wrong result")
        cycles.append(meter.cost().cycles)
    return cycles
