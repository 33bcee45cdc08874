"""`make leakage`: tests the masked decapsulation, which must leak only with its masks off."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from saber_kem.sets import ROUND_3
from tools import pictures
from tools.catalog import MAIN_CORES
from tools.leakage import plot
from tools.leakage.decapsulation import TESTS, Decapsulation
from tools.leakage.scope import MAX_TRACES, Result
from tools.meter.machine import Fault

LEAST_TRACES = 256


def show(title: str, result: Result) -> None:
    print(
        f"{title}: {result.traces:,} traces of {len(result.t):,} samples, "
        f"largest |t| {result.t.max():.1f}, {len(result.leaks):,} leaks",
        flush=True,
    )


def show_leaks(result: Result) -> None:
    by_function = defaultdict(list)
    for leak in result.leaks:
        by_function[leak.function].append(leak)
    for first, *others in by_function.values():
        print(f"  {first}" + (f"; and {len(others)} more in this function" if others else ""))


def main() -> str | None:
    parser = argparse.ArgumentParser(prog="leakage", description=__doc__)
    parser.add_argument("--core", choices=MAIN_CORES)
    parser.add_argument("--profile", default="fast")
    parser.add_argument("--set", choices=[params.name for params in ROUND_3], default="saber")
    parser.add_argument("--traces", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", type=Path, required=True)
    options = parser.parse_args()
    if not LEAST_TRACES <= options.traces <= MAX_TRACES:
        parser.error(f"the traces must number from {LEAST_TRACES} to {MAX_TRACES:,}")

    plotted: dict[str, tuple[Result, Result]] = {}
    failures = []
    for core in [options.core] if options.core else MAIN_CORES:
        decapsulation = Decapsulation(core, options.profile, options.set)
        for test in TESTS:
            masked = decapsulation.test(test, options.traces, options.seed)
            show(f"{core} {test}", masked)
            show_leaks(masked)
            bare = decapsulation.test(test, LEAST_TRACES, options.seed, masks=False)
            show(f"{core} {test}, masks off", bare)
            plotted.setdefault(core, (masked, bare))
            failures += [f"{core} {test} leaks"] * bool(masked.leaks)
            failures += [f"{core} {test} shows nothing with masks off"] * (not bare.leaks)
    options.plot.write_text(pictures.svg(lambda: plot.figure(plotted)))
    print(f"wrote {options.plot}")
    return "; ".join(failures) or None


try:
    sys.exit(main())
except Fault as fault:
    sys.exit(f"leakage: {fault}")
