"""The command `saber-kem`."""

import argparse
from collections.abc import Sequence
from typing import NoReturn, Protocol

import saber_kem
from saber_kem._cli import check, convert, decaps, encaps, fit, inspect, kat, keygen, prepare, sets
from saber_kem._cli.common import Exit, UsageError, complain
from saber_kem._text import FormatError
from saber_kem.device import DeviceError


class Command(Protocol):
    """A module of this package, named as its command is."""

    __name__: str
    SUMMARY: str
    EXAMPLES: str

    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...
    def run(self, args: argparse.Namespace) -> Exit: ...


COMMANDS: list[Command] = [keygen, encaps, decaps, inspect, convert, prepare, sets, kat, check, fit]

EPILOGUE = """\
examples:
  saber-kem keygen --key key.pem --public public.pem
  saber-kem encaps --public public.pem --ciphertext message.ct
  saber-kem decaps --key key.pem --ciphertext message.ct

`saber-kem COMMAND --help` has more. A FILE of - is standard input or output.

exit codes:
  0  success                       3  a file's contents are invalid
  1  a check gave the answer no    4  a file cannot be read or written
  2  the command line is wrong     5  the device is silent, dead or unsuitable
"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(Exit.USAGE, f"{self.prog}: {message} (see --help)\n")


def build_parser() -> Parser:
    # No abbreviated flags: a later flag could make one ambiguous, and break a script.
    parser = Parser(
        prog="saber-kem",
        description="The Saber key encapsulation mechanism.",
        epilog=EPILOGUE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"saber-kem {saber_kem.__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        subparser = subparsers.add_parser(
            command.__name__.rpartition(".")[2],
            help=command.SUMMARY,
            description=f"{command.SUMMARY[0].upper()}{command.SUMMARY[1:]}.",
            epilog=f"examples:\n{command.EXAMPLES}",
            formatter_class=parser.formatter_class,
            allow_abbrev=False,
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(arguments)
    try:
        return Exit(args.run(args))
    except UsageError as error:
        return complain(Exit.USAGE, f"{error} (see --help)")
    except FormatError as error:
        return complain(Exit.INVALID, error)
    except DeviceError as error:
        return complain(Exit.DEVICE, error)
    except BrokenPipeError:
        return Exit.BROKEN_PIPE
    except FileExistsError as error:
        return complain(Exit.FILE, f"{error.filename}: exists already; --force overwrites it")
    except OSError as error:
        return complain(Exit.FILE, f"{error.filename}: {error.strerror}")
    except MemoryError:
        return complain(Exit.FILE, "out of memory")
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
