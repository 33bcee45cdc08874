from argparse import ArgumentParser, Namespace

from saber_kem import _bare, _formats, _storage
from saber_kem._cli import common, files
from saber_kem._cli.common import Exit, UsageError
from saber_kem._keys import PrivateKey

SUMMARY = "make a key pair"
EXAMPLES = """\
  saber-kem keygen --key key.pem --public public.pem
  saber-kem keygen --set firesaber --format raw --key sk.bin --public pk.bin
  saber-kem keygen --as-seed --key seed.pem --public public.pem
"""


def add_arguments(parser: ArgumentParser) -> None:
    common.add_set(parser, "one of `saber-kem sets` (default: saber)", default="saber")
    common.add_file(parser, "--key", "where to write the private key, with mode 600")
    common.add_file(parser, "--public", "where to write the public key")
    parser.add_argument("--format", choices=_formats.FORMATS, default="pem", help="default: pem")
    common.add_file(parser, "--seed", "96 bytes to use in place of random ones", False)
    parser.add_argument(
        "--as-seed", action="store_true", help="store the private key as its seed of 96 bytes"
    )
    common.add_force(parser)
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    streamed = [files.is_standard_output(path) for path in (args.key, args.public)]
    if files.same_output(args.key, args.public) and not (all(streamed) and args.format == "pem"):
        raise UsageError(f"--key and --public cannot both be {args.public}")
    if args.json and any(streamed):
        raise UsageError("--json and a key cannot both go to standard output")
    files.require_kept("seed", args.seed, key=args.key, public=args.public)

    if args.seed:
        with files.reading(args.seed) as data:
            key = PrivateKey.from_seed(args.set, _bare.decode_seed(data))
    else:
        key = PrivateKey.generate(args.set)
    public = key.public_key()
    _storage.write(
        files.output(
            args.key, key.encode(args.format, as_seed=args.as_seed), force=args.force, private=True
        ),
        files.output(args.public, public.encode(args.format), force=args.force),
    )
    common.show(args, {"set": key.set, "fingerprint": public.fingerprint()}, "")
    return Exit.OK
