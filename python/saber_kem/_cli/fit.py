import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from saber_kem import _figures
from saber_kem._cli import common
from saber_kem._cli.common import Exit, UsageError
from saber_kem._figures import OPERATIONS, Row

SUMMARY = "name the fastest profile of the C library that fits a microcontroller"
EXAMPLES = """\
  saber-kem fit --core m0 --set saber --ram 4096
  saber-kem fit --core m0 --ram 2k --flash 16k --mhz 48 --only encaps
  saber-kem fit --core m0 --model m0-slowmul --ram 8k --only keygen --only decaps --json
"""


def _size(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,10}(?:\.[0-9]{1,6})?) ?(?:([km])i?)?b?", text.lower())
    if not match:
        raise ArgumentTypeError(f"{text!r} is no size such as 4096, 16k or 1M")
    return int(float(match[1]) * {None: 1, "k": 1 << 10, "m": 1 << 20}[match[2]])


def _megahertz(text: str) -> float:
    try:
        if 1e-6 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is no frequency above zero")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--core", required=True, type=str.lower, choices=["rv32", "m4", "m0"])
    common.add_set(parser, "default: saber", default="saber")
    add("--ram", required=True, type=_size, help="bytes for workspace, tables and stack; k is 1024")
    add("--flash", type=_size, help="bytes for code and constants")
    add("--mhz", type=_megahertz, help="the clock, to give times in milliseconds")
    add("--only", action="append", choices=OPERATIONS, help="link just this; may be repeated")
    add("--model", help="another cycle model: vexriscv for rv32, m0-slowmul for m0")
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    rows = _figures.rows(args.core, args.set.name)
    if args.model not in (None, *rows[0].cycles):
        raise UsageError(f"the models of {args.core} are {', '.join(rows[0].cycles)}")
    only = [name for name in OPERATIONS if name in (args.only or OPERATIONS)]
    budget = {"ram": args.ram, "flash": args.flash}

    def cycles(row: Row) -> dict[str, int]:
        return {name: row.time(args.model)[OPERATIONS.index(name)] for name in only}

    def needs(row: Row) -> dict[str, int]:
        return {"ram": row.ram(only), "flash": row.flash_for(only)}

    def missing(row: Row) -> dict[str, int]:
        limits = {kind: limit for kind, limit in budget.items() if limit is not None}
        return {kind: needs(row)[kind] - n for kind, n in limits.items() if needs(row)[kind] > n}

    best = min(rows, key=lambda row: (sum(missing(row).values()), sum(cycles(row).values())))
    times = {name: round(n / args.mhz / 1000, 1) for name, n in cycles(best).items() if args.mhz}
    result = {"fits": not missing(best), "profile": best.profile, **needs(best)}
    result |= {"missing": missing(best), "cycles": cycles(best), "milliseconds": times or None}
    if missing(best):
        common.show(args, result, _shortfall(best, needs(best), missing(best)))
        return Exit.NO

    lines = [
        f"{best.profile} is the fastest profile that fits {best.set} on {best.core}.\n",
        f"RAM     {needs(best)['ram']:>10,} bytes, without your keys and ciphertext",
        f"flash   {needs(best)['flash']:>10,} bytes",
    ]
    for name, n in cycles(best).items():
        time = f", {times[name]} ms at {args.mhz:g} MHz" if times else ""
        lines.append(f"{name:<8}{n:>10,} modelled cycles{time}")
    common.show(args, result | {"c": _c_lines(best)}, "\n".join([*lines, "", _c_lines(best)]))
    return Exit.OK


def _shortfall(nearest: Row, needs: dict[str, int], missing: dict[str, int]) -> str:
    names = {"ram": "RAM", "flash": "flash"}
    lacks = (f"{needs[kind]:,} bytes of {names[kind]}: {n:,} more" for kind, n in missing.items())
    return f"Nothing fits. The nearest is {nearest.profile}, which needs {', and '.join(lacks)}."


def _c_lines(row: Row) -> str:
    profile, name = row.profile.replace("-", "_"), row.set.replace("-", "_")
    header = "saber" if profile in ("fast", "small", "tiny") else "profiles"
    return (
        f"#include <saber/{header}.h>\n"
        f"static saber_work work[SABER_WORK_LEN({profile}, {name})];\n"
        f"static const saber_ctx ctx = {{&saber_set_{name}, &saber_profile_{profile}, "
        "work, sizeof work};"
    )
