from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from saber_kem import _formats, _storage
from saber_kem._cli import common, files
from saber_kem._cli.common import Exit, UsageError
from saber_kem._contents import Contents, Kind
from saber_kem._keys import PrivateKey

SUMMARY = "rewrite a key or ciphertext in another format"
EXAMPLES = """\
  saber-kem convert key.pem key.der --format der
  saber-kem convert --set firesaber pk.bin pk.pem
  saber-kem convert key.pem - --public --format hex
  saber-kem convert public.pem public_key.c --format c
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=common.file_name, metavar="INPUT", help="in any format")
    parser.add_argument("output", type=common.file_name, metavar="OUTPUT", help="the file to write")
    parser.add_argument("--format", choices=_formats.FORMATS, default="pem", help="default: pem")
    parser.add_argument("--public", action="store_true", help="write the public key only")
    parser.add_argument("--full", action="store_true", help="write a seed's whole private key")
    common.add_set(parser)
    common.add_force(parser)


def run(args: Namespace) -> Exit:
    with files.reading(args.input) as data:
        found = _formats.decode(data, None, args.set)
        if found.kind is Kind.PRIVATE:
            PrivateKey.from_bytes(found.algorithm.params, found.data)  # refuses a damaged key
        contents = found.public() if args.public else found
        contents = replace(contents, seed=None) if args.full else contents
        encoded = _formats.encode(contents, args.format)
    if _is_input(args, data) and (loss := _loss(data, found, contents, args.format)):
        raise UsageError(f"{args.output} is the input, and would lose {loss}: name another file")
    if args.format in _formats.BARE_FORMATS and not args.force:
        common.require_whole_secrets(contents.algorithm, f"a {args.format} file")
    output = files.output(
        args.output,
        encoded,
        force=args.force,
        private=contents.kind is Kind.PRIVATE,
        is_earlier_output=lambda old: contents.kind is Kind.CIPHERTEXT and files.is_ciphertext(old),
    )
    _storage.write(output)
    return Exit.OK


def _is_input(args: Namespace, data: bytes) -> bool:
    """Whether the output is the input's file. Behind a pipe, only the contents can tell."""
    if files.is_regular_input(args.input):
        return files.overwrites(args.input, args.output)
    if not files.is_replaced(args.output) or Path(args.output).stat().st_size != len(data):
        return False
    return Path(args.output).read_bytes() == data


def _loss(data: bytes, found: Contents, kept: Contents, format: str) -> str | None:
    """What the input holds that an output of these contents and this format does not."""
    if kept.kind is not found.kind:
        return "the private key"
    if kept.seed != found.seed:
        return "the seed"
    if not (old_format := _formats.sole_format(data, found)):
        return "its other text"
    if old_format in ("pem", "der", "c") and format in ("raw", "hex"):
        return "the name of its set"
    if found.algorithm.cuts_secrets and format == "c":
        return "the length of its secrets"
    return None
