from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from saber_kem import _storage, kat, raw
from saber_kem._cli import common, files
from saber_kem._cli.common import Exit, UsageError
from saber_kem._text import FormatError
from saber_kem.kat import Record
from saber_kem.sets import SETS, ParameterSet

SUMMARY = "write a NIST known-answer (.rsp) file, or check one"
EXAMPLES = """\
  saber-kem kat --set saber+ --output saber-plus.rsp
  saber-kem kat --set firesaber --request PQCkemKAT_3040.req --output PQCkemKAT_3040.rsp
  saber-kem kat --check saber-plus.rsp

Round 2 of Saber equals round 3, so its files need no set of their own.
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
    common.add_file(parser, "--request", "a .req file, whose seeds to answer", False)
    common.add_file(parser, "--check", "name the first record and field that differ", False)
    parser.add_argument(
        "--count",
        type=common.integer(1, MOST_RECORDS),
        metavar="N",
        help="the records to write (default: 100), or that a file must have",
    )
    common.add_force(parser)
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    if args.check and (args.output or args.request):
        raise UsageError(f"give {'--output' if args.output else '--request'} or --check, not both")
    return _check(args) if args.check else _write(args)


def _write(args: Namespace) -> Exit:
    params, path = args.set or SETS["saber"], args.output or files.STREAM
    if args.json and files.is_standard_output(path):
        raise UsageError("--json needs --output or --check")
    files.require_kept("request", args.request, output=path)
    seeds = _requested(args) if args.request else kat.seeds(args.count or 100)
    text = _answers(params, seeds)
    _storage.write(files.output(path, text, force=args.force, is_earlier_output=_is_answers))
    common.show(args, {"set": params.name, "records": len(seeds)}, "")
    return Exit.OK


def _requested(args: Namespace) -> list[bytes]:
    with files.opened(args.request, LIMIT) as file:
        seeds = [record.seed for record in islice(kat.read(file, request=True), MOST_RECORDS + 1)]
        if len(seeds) > MOST_RECORDS:
            raise FormatError(f"over {MOST_RECORDS} records")
        _require_count(args, len(seeds))
    return seeds


def _check(args: Namespace) -> Exit:
    with files.opened(args.check, LIMIT) as file:
        records = kat.read(file)
        first = list(islice(records, 2))
        params = args.set or _nearest(first)
        count, wrong = 0, None
        for count, record in enumerate(chain(first, records), 1):  # to the end, which may be cut
            wrong = wrong or _difference(params, count - 1, record)
        _require_count(args, count)
    fits = args.set or _likeness(first, params)[0]
    result = {
        "set": params.name if fits else None,
        "records": count,
        "ok": not wrong,
        "difference": wrong and wrong._asdict(),
    }
    if not wrong:
        common.show(args, result, f"all {count} records are right for {params.name}")
        return Exit.OK
    common.show(args, result, "")
    cause = f"record {wrong.record}: {wrong.field} {wrong.detail}"
    if fits:
        cause = f"{cause} (set {params.name})"
    else:
        cause = f"no supported set fits it; for the nearest, {params.name}, {cause}"
    return common.complain(Exit.NO, f"{files.input_name(args.check)}: {cause}")


def _require_count(args: Namespace, count: int) -> None:
    if args.count not in (None, count):
        raise FormatError(f"{count} records, not {args.count}")


def _answers(params: ParameterSet, seeds: Iterable[bytes]) -> Iterator[bytes]:
    return map(str.encode, kat.paragraphs(params, map(partial(_derive, params), seeds)))


def _is_answers(path: Path) -> bool:
    """Whether this command could have written the file, byte for byte."""
    with files.opened(str(path), LIMIT) as file:
        records = kat.read(file)
        first = list(islice(records, 2))
        seeds = [record.seed for record in chain(first, records)]
    with path.open("rb") as file:
        same = all(file.read(len(text)) == text for text in _answers(_nearest(first), seeds))
        return same and not file.read(1)


def _derive(params: ParameterSet, seed: bytes) -> Record:
    return kat.derive(partial(raw.keygen, params), partial(raw.encaps, params), seed)


def _expected(params: ParameterSet, count: int, record: Record) -> Record:
    """Any seed is allowed. But if NIST's own explains the key, the seed is what is damaged."""
    expected = _derive(params, record.seed)
    if expected.pk == record.pk:
        return expected
    usual = _derive(params, kat.seeds(count + 1)[-1])
    return usual if usual.pk == record.pk else expected


def _nearest(first: list[Record]) -> ParameterSet:
    """Neither the heading nor the sizes tell all sets apart, so the records must."""
    return max(SETS.values(), key=partial(_likeness, first))


def _likeness(first: list[Record], params: ParameterSet) -> tuple[int, int]:
    """How many answers are right, and how many have the right length."""
    pairs = [
        pair
        for count, record in enumerate(first)
        for pair in zip(record[1:], _expected(params, count, record)[1:], strict=True)
    ]
    return sum(a == b for a, b in pairs), sum(len(a) == len(b) for a, b in pairs)


def _difference(params: ParameterSet, count: int, record: Record) -> Difference | None:
    expected = _expected(params, count, record)
    for field, got, right in zip(Record._fields, record, expected, strict=True):
        if got != right and (detail := kat.difference(got, right)):
            return Difference(count, field, detail)
    return None
