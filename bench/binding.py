"""What a call from Python adds to the library's time, for the set `saber`.

The argument is the extension with binding.c linked in. Python and C take turns, and each figure
is the least of many short runs, so other work on the machine does not count.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from time import perf_counter_ns
from timeit import Timer

ROUNDS, CALLS, BATCH = 1000, 20, 32

SETUP = f"""
import os
from saber_kem import PrivateKey, raw
seed, coins = bytes(96), bytes(32)
pk, sk = raw.keygen("saber", seed)
ct = raw.encaps("saber", pk, coins)[1]
key = PrivateKey.from_bytes("saber", sk)
public, cts = key.public_key(), [ct] * {BATCH}
"""
# Each statement, and the C function that it comes down to.
PAIRS = {
    'raw.keygen("saber", seed)': "keygen",
    'raw.encaps("saber", pk, coins)': "encaps",
    'raw.decaps("saber", sk, ct)': "decaps",
    "public.encapsulate()": "encaps_expanded",
    "key.decapsulate(ct)": "decaps_expanded",
}
COINS = "os.urandom(32)"
BATCHES = (f"public.encapsulate_batch({BATCH})", "key.decapsulate_batch(cts)")


def load_extension(path: str) -> None:
    spec = spec_from_file_location("saber_kem._native", path)
    assert spec
    sys.modules[spec.name] = module_from_spec(spec)


def least_times(runs: dict[str, tuple[Callable[[], object], int]]) -> dict[str, float]:
    """In microseconds for one of the operations in each run."""
    least = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        for name, (run, operations) in runs.items():
            start = perf_counter_ns()
            run()
            least[name] = min(least[name], (perf_counter_ns() - start) / operations / 1000)
    return least


def main(path: str) -> None:
    load_extension(path)
    library = ctypes.CDLL(path)
    for name in ("keygen", "expand_pk", "expand_sk", *PAIRS.values()):
        if status := library[f"loop_{name}"](1):
            sys.exit(f"saber_{name} failed with status {status}")
    names: dict[str, object] = {}
    exec(SETUP, names)

    def in_python(statement: str, times: int) -> Callable[[], object]:
        return partial(Timer(statement, globals=names).timeit, times)

    runs = {COINS: (in_python(COINS, CALLS), CALLS)}
    for statement, function in PAIRS.items():
        runs[statement] = in_python(statement, CALLS), CALLS
        runs[function] = partial(library[f"loop_{function}"], CALLS), CALLS
    runs |= {statement: (in_python(statement, 1), BATCH) for statement in BATCHES}
    times = least_times(runs)

    print(f"{'microseconds':32}{'Python':>8}{'C':>8}{'coins':>8}{'added':>8}")
    for statement, function in PAIRS.items():
        coins = times[COINS] if "encapsulate" in statement else 0
        row = times[statement], times[function], coins, times[statement] - times[function] - coins
        print(f"{statement:32}" + "".join(f"{value:8.2f}" for value in row))
    for statement in BATCHES:
        print(f"{statement:32}{times[statement]:8.2f} an item")


if __name__ == "__main__":
    main(sys.argv[1])
