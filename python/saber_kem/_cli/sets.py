from argparse import ArgumentParser, Namespace

from saber_kem._cli import common
from saber_kem._cli.common import Exit
from saber_kem._der import OIDS, Algorithm
from saber_kem.sets import ALIASES, SETS, ParameterSet

SUMMARY = "list the parameter sets, with their sizes in bytes"
EXAMPLES = """\
  saber-kem sets
  saber-kem sets --json
"""


def add_arguments(parser: ArgumentParser) -> None:
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    entries = [_describe(params) for params in SETS.values()]
    rows = [["set", "level", "public key", "private key", "ciphertext", "alias"]]
    for entry in entries:
        rows.append([str(value or "") for name, value in entry.items() if name != "oid"])
    common.show(args, entries, common.table(rows))
    return Exit.OK


def _describe(params: ParameterSet) -> dict[str, object]:
    return {
        "name": params.name,
        "level": 2 * params.rank - 3,  # NIST's security categories 1, 3 and 5
        "public_key_bytes": params.pk_bytes,
        "private_key_bytes": params.sk_bytes,
        "ciphertext_bytes": params.ct_bytes,
        "alias": next((alias for alias, name in ALIASES.items() if name == params.name), None),
        "oid": OIDS[Algorithm(params)],
    }
