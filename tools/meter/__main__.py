"""`make bench`: modelled cycles, RAM and code size, then where the cycles go."""

import argparse
import signal
from collections import Counter

from saber_kem.sets import ROUND_3, SETS
from tools.catalog import MAIN_PROFILES
from tools.meter.images import OPERATIONS, Figures, measure
from tools.meter.models import MODELS

PROFILE_ROWS = 14


def print_profile(title: str, figures: Figures) -> None:
    print(f"\n{title:<46}" + "".join(f"{operation:>17}" for operation in OPERATIONS))
    total = sum((cost.cycles_by_function for cost in figures.costs), Counter[str]())
    shown = [name for name, _ in total.most_common(PROFILE_ROWS)]
    for label, names in [*((name, [name]) for name in shown), ("others", total.keys() - shown)]:
        spent = [sum(cost.cycles_by_function[name] for name in names) for cost in figures.costs]
        cells = (
            f"{n:>10,} {n / whole:6.1%}" for n, whole in zip(spent, figures.cycles, strict=True)
        )
        print(f"  {label:<44}" + "".join(cells))


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly under `head`
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("--core", choices=MODELS, default="rv32")
    parser.add_argument("--profile")
    parser.add_argument("--set", choices=SETS)
    parser.add_argument("--model")
    options = parser.parse_args()
    model = options.model or next(iter(MODELS[options.core]))
    if model not in MODELS[options.core]:
        parser.error(f"the models of {options.core} are: {', '.join(MODELS[options.core])}")

    unit = model if model == "instructions" else f"cycles under the {model} model"
    print(f"{options.core}: {unit}; RAM is stack + data + bss, in bytes\n")
    columns = "".join(f"{title:>11}" for title in (*OPERATIONS, "RAM", "stack", "flash"))
    print(f"{'profile':<18}{'set':<17}{columns}")
    detailed = {}
    for profile in [options.profile] if options.profile else MAIN_PROFILES:
        for name in [options.set] if options.set else [params.name for params in ROUND_3]:
            figures = measure(options.core, profile, name, model)
            row = (*figures.cycles, figures.ram, figures.stack, figures.flash)
            print(f"{profile:<18}{name:<17}" + "".join(f"{n:>11,}" for n in row), flush=True)
            if name == (options.set or "saber"):
                detailed[f"{profile}, {name}"] = figures
    for title, figures in detailed.items():
        print_profile(title, figures)


main()
