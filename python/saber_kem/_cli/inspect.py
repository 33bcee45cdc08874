from argparse import ArgumentParser, Namespace

from saber_kem import _formats
from saber_kem._cli import common, files
from saber_kem._cli.common import Exit
from saber_kem._contents import Contents, Kind, SetNeededError
from saber_kem._keys import PrivateKey, fingerprint

SUMMARY = "tell a file's kind, set, fingerprint and validity"
EXAMPLES = """\
  saber-kem inspect key.pem
  saber-kem inspect --set firesaber --json sk.bin

Both keys of a pair have the same fingerprint. No secret is printed.
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=common.file_name, metavar="FILE", help="a key or ciphertext")
    common.add_set(parser)
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    with files.reading(args.file) as data:
        try:
            facts = _describe(_formats.decode(data, None, args.set))
        except SetNeededError as bare:
            if Kind.CIPHERTEXT not in bare.fits:
                raise
            facts = _facts(Kind.CIPHERTEXT, bare.fits[Kind.CIPHERTEXT], bare.format, bare.length)
    rows = [[name, _as_text(value)] for name, value in facts.items() if value is not None]
    common.show(args, facts, common.table(rows))
    if facts["problem"]:
        return common.complain(Exit.INVALID, f"{files.input_name(args.file)}: {facts['problem']}")
    return Exit.OK


def _facts(kind: Kind, sets: list[str], format: str, length: int) -> dict[str, object]:
    return {
        "kind": kind,
        "set": sets[0] if len(sets) == 1 else None,
        "possible_sets": sets if len(sets) > 1 else None,
        "format": format,
        "bytes": length,
        "secret_bytes": None,
        "fingerprint": None,
        "valid": True,
        "problem": None,
    }


def _describe(contents: Contents) -> dict[str, object]:
    kind, params, data = contents.kind, contents.algorithm.params, contents.data
    facts = _facts(kind, [params.name], contents.format, len(contents.seed or data))
    if kind is not Kind.CIPHERTEXT:
        pk = contents.public().data
        facts.update(secret_bytes=contents.algorithm.secret_length, fingerprint=fingerprint(pk))
    if contents.seed:
        facts.update(seed=True)
    if kind is Kind.PRIVATE:
        try:
            PrivateKey.from_bytes(params, data)
        except ValueError as error:
            facts.update(valid=False, problem=str(error))
    return facts


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value)
