from argparse import ArgumentParser, Namespace

from saber_kem import _formats
from saber_kem._cli import common
from saber_kem._cli.common import STREAM, Exit, UsageError
from saber_kem._keys import PrivateKey
from saber_kem._storage import Output

SUMMARY = "make a key pair"
EXAMPLES = """\
  saber-kem keygen --key key.pem --public public.pem
  saber-kem keygen --set firesaber --format raw --key sk.bin --public pk.bin
"""


def add_arguments(parser: ArgumentParser) -> None:
    common.add_set(parser, "one of `saber-kem sets` (default: saber)", default="saber")
    common.add_file(parser, "--key", "where to write the private key, with mode 600")
    common.add_file(parser, "--public", "where to write the public key")
    parser.add_argument("--format", choices=_formats.FORMATS, default="pem", help="default: pem")
    common.add_file(parser, "--seed", "96 bytes, raw or hex, in place of random ones", False)
    common.add_force(parser)
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    if not (args.key == args.public == STREAM and args.format == "pem"):
        seed = None if args.seed == STREAM else args.seed
        common.require_distinct(key=args.key, public=args.public, seed=seed)
    if args.json and STREAM in (args.key, args.public):
        raise UsageError("--json and a key cannot both go to standard output")

    if args.seed:
        with common.reading(args.seed) as data:
            key = PrivateKey.from_seed(args.set, _formats.decode_bare(data)[0])
    else:
        key = PrivateKey.generate(args.set)
    public = key.public_key()
    common.write(
        Output(args.key, key.encode(args.format), private=True, overwrite=args.force),
        Output(args.public, public.encode(args.format), overwrite=args.force),
    )
    common.show(args, {"set": key.set, "fingerprint": public.fingerprint()}, "")
    return Exit.OK
