"""`make bounds`: the worst case of every step of every multiplier. Fails if one can overflow."""

import sys

from tools.gen import collect
from tools.gen.ntt import Bound


def all_bounds() -> dict[str, list[Bound]]:
    return collect("bounds")


def overflows(bounds: dict[str, list[Bound]]) -> list[str]:
    return [
        f"{name}, {step}: {worst:,} > {limit:,}"
        for name, rows in bounds.items()
        for step, worst, limit in rows
        if worst > limit
    ]


def main() -> None:
    bounds = all_bounds()
    for name, rows in bounds.items():
        print(f"\n{name}")
        for step, worst, limit in rows:
            print(f"  {step:<52}{worst:>26,} of {limit:,}")
    sys.exit("\n".join(overflows(bounds)) or None)


if __name__ == "__main__":
    main()
