"""`make bounds`: the worst case of every step of every multiplier. Fails if one can overflow."""

import sys

from tools.gen import all_bounds, overflows


def main() -> None:
    bounds = all_bounds()
    for name, rows in bounds.items():
        print(f"\n{name}")
        for step, worst, limit in rows:
            print(f"  {step:<52}{worst:>26,} of {limit:,}")
    sys.exit("\n".join(overflows(bounds)) or None)


if __name__ == "__main__":
    main()
