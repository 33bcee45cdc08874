"""What a call from Python adds to the library's time, for the set `saber`.

The argument is the extension with binding.c linked in. All time outside the library counts as
added: the interpreter's loop, the binding, and one reading of the clock.
"""

import ctypes
import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from itertools import pairwise
from statistics import median
from timeit import Timer
from unittest.mock import patch

ROUNDS, OPERATIONS, BATCH = 100, 256, 32

SETUP = f"""
from saber_kem import PrivateKey, raw
seed, coins = bytes(96), bytes(32)
pk, sk = raw.keygen("saber", seed)
ct = raw.encaps("saber", pk, coins)[1]
key = PrivateKey.from_bytes("saber", sk)
public, cts = key.public_key(), [ct] * {BATCH}
"""
# Each statement, and the operations in it.
STATEMENTS = {
    'raw.keygen("saber", seed)': 1,
    'raw.encaps("saber", pk, coins)': 1,
    'raw.decaps("saber", sk, ct)': 1,
    "public.encapsulate()": 1,
    "key.decapsulate(ct)": 1,
    f"public.encapsulate_batch({BATCH})": BATCH,
    "key.decapsulate_batch(cts)": BATCH,
}


def measure(timer: Timer, size: int, library: ctypes.CDLL) -> tuple[float, float]:
    """Microseconds an operation: the median within a call of the library, and between two."""
    count = ctypes.c_int64.in_dll(library, "stamp_count")
    count.value = 0
    timer.timeit(OPERATIONS // size)
    stamps = (ctypes.c_int64 * count.value).in_dll(library, "stamps")
    steps = [(later - earlier) / 1000 / size for earlier, later in pairwise(stamps)]
    return median(steps[::2]), median(steps[1::2])


def main(path: str) -> None:
    spec = spec_from_file_location("saber_kem._native", path)
    assert spec
    sys.modules[spec.name] = module_from_spec(spec)
    library = ctypes.CDLL(path)
    names: dict[str, object] = {}
    exec(SETUP, names)

    timers = [(Timer(statement, globals=names), size) for statement, size in STATEMENTS.items()]
    coins = {32 * size: bytes(32 * size) for _, size in timers}
    with patch.object(os, "urandom", coins.get):  # leaves out the drawing of coins
        rounds = [[measure(timer, size, library) for timer, size in timers] for _ in range(ROUNDS)]

    print(f"{'microseconds an operation':32}{'library':>16}{'added':>16}")
    print(f"{'in the round that was':32}" + f"{'best':>8}{'median':>8}" * 2)
    for statement, pairs in zip(STATEMENTS, zip(*rounds, strict=True), strict=True):
        figures = (f"{min(times):8.2f}{median(times):8.2f}" for times in zip(*pairs, strict=True))
        print(f"{statement:32}{''.join(figures)}")


if __name__ == "__main__":
    main(sys.argv[1])
