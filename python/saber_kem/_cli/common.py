"""What the commands share: exit codes, flags, and the printing of results."""

import argparse
import errno
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum

from saber_kem import _storage
from saber_kem._der import Algorithm
from saber_kem._storage import Output
from saber_kem._text import printable
from saber_kem.sets import ParameterSet, find


class Exit(IntEnum):
    OK = 0
    NO = 1  # the command worked, and its answer is no
    USAGE = 2
    INVALID = 3
    FILE = 4
    DEVICE = 5
    INTERRUPTED = 130  # these two as a shell reports the signals
    BROKEN_PIPE = 141


class UsageError(Exception):
    """Flags that cannot go together."""


def complain(status: Exit, message: object) -> Exit:
    if sys.stderr:  # or print would take standard output
        with suppress(OSError):
            print(f"saber-kem: {printable(str(message))}", file=sys.stderr)
    return status


def require_whole_secrets(algorithm: Algorithm, output: str) -> None:
    """For an output that has no object identifier."""
    if algorithm.cuts_secrets:
        raise UsageError(
            f"this key cuts its secrets to {algorithm.secret_length} bytes, which {output} "
            "cannot record; --force writes it all the same"
        )


def set_name(name: str) -> ParameterSet:
    try:
        return find(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def integer(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is no whole number from {least} to {most}")
        return int(text)

    return parse


def file_name(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("the file name is empty")
    return text


def add_file(parser: argparse.ArgumentParser, flag: str, help: str, required: bool = True) -> None:
    parser.add_argument(flag, type=file_name, metavar="FILE", required=required, help=help)


def add_set(
    parser: argparse.ArgumentParser,
    help: str = "the set of a file that does not name it",
    default: str | None = None,
) -> None:
    parser.add_argument("--set", type=set_name, default=default, help=help)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace any file, even a key")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def show(args: argparse.Namespace, result: object, text: str) -> None:
    """Prints the result if --json was given, and otherwise the text."""
    if line := json.dumps(result) if args.json else text:
        _storage.write(line_to("output", line))


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def line_to(stream: str, line: str) -> Output:
    """Unbuffered, so that a full disk is an error here and not a traceback at exit."""
    return Output(
        f"standard {stream}", [os.fsencode(line + "\n")], descriptor=descriptor_of(stream)
    )


def descriptor_of(stream: str) -> int:
    """Of standard input, output or error. The number of a closed one may be another file's now."""
    file = {"input": sys.stdin, "output": sys.stdout, "error": sys.stderr}[stream]
    if not file:
        raise OSError(errno.EBADF, "it is closed", f"standard {stream}")
    return file.fileno()
