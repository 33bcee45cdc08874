from argparse import ArgumentParser, Namespace

from saber_kem import _formats, _storage, raw
from saber_kem._cli import common, files
from saber_kem._cli.common import Exit
from saber_kem._contents import Kind

SUMMARY = "turn a public key into bytes for a device's flash, which spare most of the hashing"
EXAMPLES = """\
  saber-kem prepare --public server.pem --prepared server_key.c --format c
  saber-kem prepare --set firesaber --public pk.bin --prepared prepared.bin

The device gives the bytes to saber_encaps_prepared, of saber/prepared.h.
"""


def add_arguments(parser: ArgumentParser) -> None:
    common.add_file(parser, "--public", "the public key")
    common.add_file(parser, "--prepared", "where to write the prepared key")
    common.add_set(parser, "the set of a key that does not name it")
    parser.add_argument(
        "--format", choices=_formats.BARE_FORMATS, default="raw", help="default: raw"
    )
    common.add_force(parser)


def run(args: Namespace) -> Exit:
    files.require_kept("public", args.public, prepared=args.prepared)
    with files.reading(args.public) as data:
        key = _formats.decode(data, Kind.PUBLIC, args.set)
    if not args.force:
        common.require_whole_secrets(key.algorithm, "a prepared key")
    params = key.algorithm.params
    prepared = raw.prepare_pk(params, key.data)
    encoded = _formats.encode_bare(prepared, args.format, params, "prepared key")
    _storage.write(files.output(args.prepared, encoded, force=args.force))
    return Exit.OK
