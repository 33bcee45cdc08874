from argparse import ArgumentParser, Namespace
from dataclasses import replace

from saber_kem import _formats
from saber_kem._cli import common
from saber_kem._cli.common import Exit, UsageError
from saber_kem._formats import Kind
from saber_kem._keys import PrivateKey
from saber_kem._storage import Output
from saber_kem._text import FormatError

SUMMARY = "rewrite a key or ciphertext in another format"
EXAMPLES = """\
  saber-kem convert key.pem key.der --format der
  saber-kem convert --set firesaber pk.bin pk.pem
  saber-kem convert key.pem - --public --format hex
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=common.file_name, metavar="INPUT", help="in any format")
    parser.add_argument("output", type=common.file_name, metavar="OUTPUT", help="the file to write")
    parser.add_argument("--format", choices=_formats.FORMATS, default="pem", help="default: pem")
    parser.add_argument("--public", action="store_true", help="write the public key only")
    common.add_set(parser)
    common.add_force(parser)


def run(args: Namespace) -> Exit:
    with common.reading(args.input) as data:
        contents = _formats.decode(data, None, args.set)
        params, secret_length = contents.algorithm
        if contents.kind is Kind.PRIVATE:
            PrivateKey.from_bytes(params, contents.data)  # refuses a damaged key
            if args.public:
                pk = params.public_part(contents.data)
                contents = replace(contents, kind=Kind.PUBLIC, data=pk)
        elif contents.kind is Kind.CIPHERTEXT and args.public:
            raise FormatError("a ciphertext holds no public key")
        encoded = _formats.encode(contents, args.format)
    if secret_length != 32 and args.format in ("raw", "hex") and not args.force:
        raise UsageError(
            f"this key cuts its secrets to {secret_length} bytes, which a {args.format} file "
            "cannot record; --force writes it all the same"
        )
    overwrite = args.force or (contents.kind is Kind.CIPHERTEXT and common.replaceable(args.output))
    common.write(Output(args.output, encoded, contents.kind is Kind.PRIVATE, overwrite))
    return Exit.OK
