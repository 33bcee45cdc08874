import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import NamedTuple

from saber_kem import _options
from saber_kem._cli import common
from saber_kem._cli.common import Exit, UsageError
from saber_kem._figures import OPERATIONS
from saber_kem._options import ALL_ROLES, MASKED, ROLES, Option, Role

SUMMARY = "name the fastest profile of the C library that fits a microcontroller"
EXAMPLES = """\
  saber-kem fit --core m0 --ram 2k --role encaps
  saber-kem fit --core m0 --set saber --ram 4096
  saber-kem fit --core m0 --ram 2k --flash 16k --mhz 48 --only encaps
  saber-kem fit --core m0 --model m0-slowmul --ram 8k --only keygen --only decaps --json

roles:
""" + "".join(f"  {name:<17}{role.summary}\n" for name, role in ALL_ROLES.items())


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
    add("--core", required=True, type=str.lower, help="such as rv32, m4 or m0")
    common.add_set(parser, "default: saber", default="saber")
    add("--ram", required=True, type=_size, help="bytes for workspace, tables and stack; k is 1024")
    add("--flash", type=_size, help="bytes for code and constants")
    add("--mhz", type=_megahertz, help="the clock, to give times in milliseconds")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--role", choices=ALL_ROLES, help="--ram must then hold this role's buffers too")
    either("--only", action="append", choices=OPERATIONS, help="link just this; may be repeated")
    add("--model", help="another cycle model: vexriscv for rv32, m0-slowmul for m0")
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    only = tuple(name for name in OPERATIONS if name in (args.only or OPERATIONS))
    role = ALL_ROLES[args.role] if args.role else Role("", only, (), ())
    options = _options_for(args, role)

    def needs(option: Option) -> dict[str, int]:
        return {"ram": option.ram + sum(option.buffers.values()), "flash": option.flash or 0}

    def missing(option: Option) -> dict[str, int]:
        limits = {"ram": args.ram, "flash": math.inf if args.flash is None else args.flash}
        return {kind: n - limits[kind] for kind, n in needs(option).items() if n > limits[kind]}

    best = min(options, key=lambda each: (sum(missing(each).values()), sum(each.cycles.values())))
    times = {name: round(n / args.mhz / 1000, 1) for name, n in best.cycles.items() if args.mhz}
    totals = {args.role: needs(best)["ram"]} if args.role else _totals(args, best, only)
    result = {"fits": not missing(best), "profile": best.profile, "calls": best.calls}
    result |= {"ram": best.ram, "flash": best.flash, "ram_with_buffers": totals}
    result |= {"missing": missing(best), "cycles": best.cycles, "milliseconds": times or None}
    name = best.profile + _CALLS[best.calls].manner
    if missing(best):
        common.show(args, result, _shortfall(name, needs(best), missing(best)))
        return Exit.NO

    lines = [f"{name} is the fastest profile that fits {args.set.name} on {args.core}.\n"]
    lines.append(f"RAM     {best.ram:>10,} bytes, without your keys and ciphertext")
    for role_name, total in totals.items():
        excess = f": {total - args.ram:,} too many" if total > args.ram else ""
        lines.append(f"        {total:>10,} with the buffers of --role {role_name}{excess}")
    if best.flash:
        lines.append(f"flash   {best.flash:>10,} bytes")
    for operation, n in best.cycles.items():
        time = f", {times[operation]} ms at {args.mhz:g} MHz" if times else ""
        lines.append(f"{operation:<8}{n:>10,} modelled cycles{time}")
    code = _c_lines(best, args.set.name)
    common.show(args, result | {"c": code}, "\n".join([*lines, "", code]))
    return Exit.OK


def _options_for(args: Namespace, role: Role) -> list[Option]:
    if args.core not in _options.cores():
        raise UsageError(f"unknown core {args.core!r}; choose from {', '.join(_options.cores())}")
    if args.model not in (None, *(models := _options.models(args.core))):
        raise UsageError(f"the models of {args.core} are {', '.join(models) or 'none'}")
    if role is MASKED:
        if masked := list(_options.masked_options(args.core, args.set, args.model)):
            return masked
        raise UsageError(
            f"no masked decapsulation of {args.set.name} is recorded on {args.core}; "
            "it is for lightsaber, saber and firesaber on rv32, m4 and m0"
        )
    options = list(_options.options(args.core, args.set, role, args.model))
    if not options[0].cycles and (args.flash is not None or args.mhz):
        raise UsageError(f"only RAM is recorded for {args.set.name} on {args.core}")
    return options


def _totals(args: Namespace, option: Option, only: tuple[str, ...]) -> dict[str, int]:
    """The RAM of these calls in each role that they can play."""
    return {
        name: option.ram + sum(_options.buffer_sizes(args.set, role.buffers).values())
        for name, role in ROLES.items()
        if set(role.operations) <= set(only)
    }


def _shortfall(nearest: str, needs: dict[str, int], missing: dict[str, int]) -> str:
    names = {"ram": "RAM", "flash": "flash"}
    lacks = (f"{needs[kind]:,} bytes of {names[kind]}: {n:,} more" for kind, n in missing.items())
    return f"Nothing fits. The nearest is {nearest}, which needs {', and '.join(lacks)}."


class _Calls(NamedTuple):
    manner: str
    work_len: str
    header: str = "stream"


_CALLS = {
    "plain": _Calls("", "SABER_WORK_LEN({profile}, {set})", "saber"),
    "stream": _Calls(" (streamed)", "SABER_STREAM_WORK_LEN({profile}, {set})"),
    "faster": _Calls(" (streamed)", "SABER_STREAM_FASTER_WORK_LEN({profile}, {set})"),
    "seed": _Calls(" (streamed from the seed)", "SABER_SEED_WORK_LEN({profile}, {set})"),
    "masked": _Calls(" (masked)", "SABER_MASKED_WORK_LEN({set})", "masked"),
}


def _c_lines(option: Option, set_name: str) -> str:
    profile, name = option.profile.replace("-", "_"), set_name.replace("-", "_")
    calls = _CALLS[option.calls]
    header = calls.header if profile in ("fast", "small", "tiny") else "profiles"
    return (
        f"#include <saber/{header}.h>\n"
        f"static saber_work work[{calls.work_len.format(profile=profile, set=name)}];\n"
        f"static const saber_ctx ctx = {{&saber_set_{name}, &saber_profile_{profile}, "
        "work, sizeof work};"
    )
