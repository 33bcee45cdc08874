import json
from argparse import ArgumentParser, Namespace

from saber_kem import _formats, _storage
from saber_kem._cli import common, files
from saber_kem._cli.common import Exit, UsageError
from saber_kem._contents import Contents, Kind
from saber_kem._der import Algorithm
from saber_kem._keys import PublicKey
from saber_kem.sets import find

SUMMARY = "write a ciphertext for a public key, and print the shared secret"
EXAMPLES = """\
  saber-kem encaps --public public.pem --ciphertext message.ct
  saber-kem encaps --set firesaber --public pk.bin --ciphertext - --json

If the ciphertext goes to standard output without --json, the secret goes to standard error.
"""


def add_arguments(parser: ArgumentParser) -> None:
    common.add_file(parser, "--public", "the public key")
    common.add_file(parser, "--ciphertext", "where to write the ciphertext")
    common.add_set(parser, "the set of a key that does not name it")
    parser.add_argument(
        "--format",
        choices=_formats.BARE_FORMATS,
        default="raw",
        help="of the ciphertext (default: raw)",
    )
    common.add_force(parser)
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    files.require_kept("public", args.public, ciphertext=args.ciphertext)
    streamed = files.is_standard_output(args.ciphertext)
    stream = "error" if streamed else "output"
    if not (streamed and args.json) and files.would_mix(args.ciphertext, stream):
        raise UsageError(
            f"the secret would join the ciphertext, since standard {stream} goes there"
        )
    with files.reading(args.public) as data:
        public = PublicKey.decode(data, args.set)
    secret, ciphertext = public.encapsulate()

    result = {"set": public.set, "secret": secret.hex(), "ciphertext": ciphertext.hex()}
    line = json.dumps(result) if args.json else secret.hex()
    if streamed and args.json:
        _storage.write(common.line_to("output", line))
        return Exit.OK
    contents = Contents(Kind.CIPHERTEXT, Algorithm(find(public.set)), ciphertext)
    encoded = _formats.encode(contents, args.format)
    # As one write: a ciphertext whose secret cannot be told must not replace an earlier one.
    _storage.write(
        files.output(
            args.ciphertext, encoded, force=args.force, is_earlier_output=files.is_ciphertext
        ),
        common.line_to(stream, line),
    )
    return Exit.OK
