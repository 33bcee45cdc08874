from argparse import ArgumentParser, Namespace
from functools import partial
from typing import NamedTuple

from saber_kem import kat, raw
from saber_kem._cli import common
from saber_kem._cli.common import STREAM, Exit, UsageError
from saber_kem._storage import Output
from saber_kem._text import FormatError
from saber_kem.kat import Record
from saber_kem.sets import SETS, ParameterSet

SUMMARY = "write a NIST known-answer (.rsp) file, or check one"
EXAMPLES = """\
  saber-kem kat --set saber+ --output saber-plus.rsp
  saber-kem kat --check saber-plus.rsp
"""

MOST_RECORDS = 2000
LIMIT = 64 << 20  # holds that many of the largest, in UTF-16


class Difference(NamedTuple):
    record: int
    field: str
    detail: str


def add_arguments(parser: ArgumentParser) -> None:
    common.add_set(parser, "default: saber to write, and the one that fits best to check")
    common.add_file(parser, "--output", "where to write (default: standard output)", False)
    common.add_file(parser, "--check", "name the first record and field that differ", False)
    parser.add_argument(
        "--count",
        type=common.integer(1, MOST_RECORDS),
        metavar="N",
        help="the records to write (default: 100), or that a checked file must have",
    )
    common.add_force(parser)
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    if args.check and args.output:
        raise UsageError("give --output or --check, not both")
    return _check(args) if args.check else _write(args)


def _write(args: Namespace) -> Exit:
    params, count, path = args.set or SETS["saber"], args.count or 100, args.output or STREAM
    if args.json and path == STREAM:
        raise UsageError("--json needs --output or --check")
    text = kat.render(params, (_derive(params, seed) for seed in kat.seeds(count)))
    common.write(Output(path, text.encode(), overwrite=args.force or common.replaceable(path)))
    common.show(args, {"set": params.name, "records": count}, "")
    return Exit.OK


def _check(args: Namespace) -> Exit:
    with common.reading(args.check, LIMIT) as data:
        records = kat.parse(data)
        if args.count not in (None, len(records)):
            raise FormatError(f"{len(records)} records, not {args.count}")
    params = args.set or max(SETS.values(), key=partial(_likeness, records[:2]))
    wrong = _first_difference(params, records)
    result = {
        "set": params.name,
        "records": len(records),
        "ok": not wrong,
        "difference": wrong and wrong._asdict(),
    }
    if not wrong:
        common.show(args, result, f"all {len(records)} records are right for {params.name}")
        return Exit.OK
    common.show(args, result, "")
    where = f"{common.input_name(args.check)}: record {wrong.record}"
    return common.complain(Exit.NO, f"{where}: {wrong.field} {wrong.detail} (set {params.name})")


def _derive(params: ParameterSet, seed: bytes) -> Record:
    return kat.derive(partial(raw.keygen, params), partial(raw.encaps, params), seed)


def _likeness(records: list[Record], params: ParameterSet) -> tuple[int, int]:
    """A file's heading names only its level, so the set must be told from its records."""
    pairs = [
        pair
        for record in records
        for pair in zip(record, _derive(params, record.seed), strict=True)
    ]
    return sum(a == b for a, b in pairs), sum(len(a) == len(b) for a, b in pairs)


def _first_difference(params: ParameterSet, records: list[Record]) -> Difference | None:
    for count, record in enumerate(records):
        expected = _derive(params, record.seed)
        if record == expected:
            continue
        # Any seed is allowed. But if NIST's own explains the key, the seed is what is damaged.
        usual = _derive(params, kat.seeds(count + 1)[-1])
        if usual.pk == record.pk:
            expected = usual
        for field, got, right in zip(Record._fields, record, expected, strict=True):
            if detail := kat.difference(got, right):
                return Difference(count, field, detail)
    return None
