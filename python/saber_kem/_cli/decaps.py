from argparse import ArgumentParser, Namespace

from saber_kem import _formats
from saber_kem._cli import common, files
from saber_kem._cli.common import Exit, UsageError
from saber_kem._contents import Kind
from saber_kem._keys import PrivateKey
from saber_kem.sets import find

SUMMARY = "print the shared secret that a ciphertext carries"
EXAMPLES = """\
  saber-kem decaps --key key.pem --ciphertext message.ct
  saber-kem decaps --set firesaber --key sk.bin --ciphertext - < message.ct

An altered ciphertext, or one for another key, is no error: it gives an unrelated secret.
"""


def add_arguments(parser: ArgumentParser) -> None:
    common.add_file(parser, "--key", "the private key")
    common.add_file(parser, "--ciphertext", "the ciphertext")
    common.add_set(parser, "the set of a key that does not name it")
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    if args.key == args.ciphertext == files.STREAM:
        raise UsageError("--key and --ciphertext cannot both be -")
    with files.reading(args.key) as data:
        key = PrivateKey.decode(data, args.set)
    with files.reading(args.ciphertext) as data:
        secret = key.decapsulate(_formats.decode(data, Kind.CIPHERTEXT, find(key.set)).data)
    common.show(args, {"set": key.set, "secret": secret.hex()}, secret.hex())
    return Exit.OK
