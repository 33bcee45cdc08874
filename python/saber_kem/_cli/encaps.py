import sys
from argparse import ArgumentParser, Namespace

from saber_kem._cli import common
from saber_kem._cli.common import STREAM, Exit
from saber_kem._keys import PublicKey
from saber_kem._storage import Output

SUMMARY = "write a ciphertext for a public key, and print the shared secret"
EXAMPLES = """\
  saber-kem encaps --public public.pem --ciphertext message.ct
  saber-kem encaps --set firesaber --public pk.bin --ciphertext - --json

With `--ciphertext -` and no --json, the secret goes to standard error.
"""


def add_arguments(parser: ArgumentParser) -> None:
    common.add_file(parser, "--public", "the public key")
    common.add_file(parser, "--ciphertext", "where to write the ciphertext")
    common.add_set(parser, "the set of a raw or hex key")
    parser.add_argument(
        "--format", choices=("raw", "hex"), default="raw", help="of the ciphertext (default: raw)"
    )
    common.add_force(parser)
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    if args.public != STREAM:
        common.require_distinct(public=args.public, ciphertext=args.ciphertext)
    with common.reading(args.public) as data:
        public = PublicKey.decode(data, args.set)
    secret, ciphertext = public.encapsulate()

    streamed = args.ciphertext == STREAM
    if not (streamed and args.json):
        encoded = ciphertext if args.format == "raw" else f"{ciphertext.hex()}\n".encode()
        overwrite = args.force or common.replaceable(args.ciphertext)
        common.write(Output(args.ciphertext, encoded, overwrite=overwrite))
    if streamed and not args.json:
        print(secret.hex(), file=sys.stderr)
    else:
        result = {"set": public.set, "secret": secret.hex(), "ciphertext": ciphertext.hex()}
        common.show(args, result, secret.hex())
    return Exit.OK
