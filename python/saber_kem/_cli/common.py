"""What the commands share: exit codes, flags, and files that may be standard streams."""

import argparse
import errno
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from saber_kem import _formats, _storage
from saber_kem._formats import SetNeededError
from saber_kem._storage import Output
from saber_kem._text import FormatError
from saber_kem.sets import ParameterSet, find

STREAM = "-"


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
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(message))
    print(f"saber-kem: {line}", file=sys.stderr)
    return status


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
    help: str = "the set of a raw or hex file",
    default: str | None = None,
) -> None:
    parser.add_argument("--set", type=set_name, default=default, help=help)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="overwrite even a key")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def require_distinct(**paths: str | None) -> None:
    seen: dict[str, str] = {}
    for flag, path in paths.items():
        if path is not None:
            other = seen.setdefault(path if path == STREAM else os.path.realpath(path), flag)
            if other != flag:
                raise UsageError(f"--{other} and --{flag} cannot both be {path}")


def input_name(path: str) -> str:
    return "standard input" if path == STREAM else path


@contextmanager
def reading(path: str, limit: int = _formats.LIMIT) -> Iterator[bytes]:
    """Gives the file's bytes, and puts its name on any error about them."""
    with _storage.naming(input_name(path)):
        if path != STREAM:
            data = _storage.read(path, limit)
        elif sys.stdin:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            raise OSError(errno.EBADF, "it is closed")
        if len(data) > limit:
            raise FormatError(f"too large: over {limit >> 20} MiB")
        try:
            yield data
        except SetNeededError as error:
            raise FormatError(f"{error} (use --set)") from None


def replaceable(path: str) -> bool:
    """Whether a ciphertext or the like may take this file's place without --force."""
    if path == STREAM or not Path(path).is_file():
        return True
    return not _formats.may_be_key(_storage.read(path, _formats.LIMIT))


def write(*outputs: Output) -> None:
    streamed = b"".join(output.data for output in outputs if output.path == STREAM)
    if not streamed.isascii() and sys.stdout and sys.stdout.isatty():
        raise UsageError("binary output would garble the terminal: redirect it, or use hex")
    _storage.write(*(output for output in outputs if output.path != STREAM))
    if streamed:
        _print_bytes(streamed)


def show(args: argparse.Namespace, result: object, text: str) -> None:
    """Prints the result if --json was given, and otherwise the text."""
    if line := json.dumps(result) if args.json else text:
        _print_bytes(os.fsencode(line + "\n"))


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _print_bytes(data: bytes) -> None:
    """Unbuffered, so that a full disk is an error here and not a traceback at exit."""
    with _storage.naming("standard output"):
        if not sys.stdout:
            raise OSError(errno.EBADF, "it is closed")
        unwritten = memoryview(data)
        while unwritten:
            unwritten = unwritten[os.write(sys.stdout.fileno(), unwritten) :]
