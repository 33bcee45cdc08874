"""The files that a command names, which may be standard streams, and what may be done to them."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from saber_kem import _formats, _storage
from saber_kem._cli.common import UsageError, descriptor_of
from saber_kem._contents import Kind, SetNeededError
from saber_kem._storage import Output
from saber_kem._text import FormatError, Readable
from saber_kem.sets import SETS

STREAM = "-"


class _Limited:
    def __init__(self, file: Readable, limit: int) -> None:
        self._file, self._limit, self._taken = file, limit, 0

    def read(self, size: int, /) -> bytes:
        data = self._file.read(size)
        self._taken += len(data)
        if self._taken > self._limit:
            raise FormatError(f"too large: over {self._limit >> 20} MiB")
        return data


def input_name(path: str) -> str:
    return "standard input" if path == STREAM else path


@contextmanager
def opened(path: str, limit: int) -> Iterator[Readable]:
    """Puts the file's name on any error within."""
    with _storage.naming(input_name(path)), ExitStack() as stack:
        if path == STREAM and not sys.stdin:
            raise OSError(errno.EBADF, "it is closed")
        file = sys.stdin.buffer if path == STREAM else stack.enter_context(Path(path).open("rb"))
        try:
            yield _Limited(file, limit)
        except SetNeededError as error:
            raise FormatError(f"{error} (use --set)") from None


@contextmanager
def reading(path: str) -> Iterator[bytes]:
    with opened(path, _formats.LIMIT) as file:
        yield file.read(_formats.LIMIT + 1)


def output(
    path: str,
    data: bytes | Iterable[bytes],
    *,
    force: bool,
    private: bool = False,
    is_earlier_output: Callable[[Path], bool] = lambda existing: False,
) -> Output:
    """Without `force`, only an empty file or an earlier output is replaced."""

    def may_replace(existing: Path) -> bool:
        if force or not existing.is_file():
            return force
        with suppress(OSError, FormatError):
            return not existing.stat().st_size or is_earlier_output(existing)
        return False

    descriptor = descriptor_of("output") if path == STREAM else _storage.own_descriptor(path)
    if isinstance(data, bytes):
        if not data.isascii() and descriptor is not None and os.isatty(descriptor):
            raise UsageError("binary output would garble the terminal: redirect it, or use hex")
        data = [data]
    name = "standard output" if path == STREAM else path
    return Output(name, data, private, may_replace, descriptor if path == STREAM else None)


def is_ciphertext(path: Path) -> bool:
    """Whether the file is one that a command could have written, with nothing added."""
    data = _storage.read(path, _formats.LIMIT)
    if data[:2] == b"\x30\x82" and int.from_bytes(data[2:4], "big") == len(data) - 4:
        return False  # DER, perhaps of another scheme's key
    try:
        params = _formats.decode(data, Kind.CIPHERTEXT).algorithm.params
    except SetNeededError as bare:
        params = SETS[bare.fits[Kind.CIPHERTEXT][0]]
    return bool(_formats.sole_format(data, _formats.decode(data, Kind.CIPHERTEXT, params)))


def is_standard_output(path: str) -> bool:
    """True also of /dev/stdout, and of another descriptor for the same stream."""
    if path == STREAM or (number := _storage.own_descriptor(path)) == 1:
        return True
    return number is not None and would_mix(path, "output")


def would_mix(path: str, stream: str) -> bool:
    """Whether an output is the file or pipe of a standard stream. A terminal keeps nothing."""
    status = _status(path, "output")
    return _same(status, _status(STREAM, stream)) and not _is(stat.S_ISCHR, status)


def is_replaced(path: str) -> bool:
    """Whether an output would take a file's place. A descriptor is only written to."""
    return path != STREAM and _storage.own_descriptor(path) is None and Path(path).is_file()


def overwrites(input: str, output: str) -> bool:
    return is_replaced(output) and _same(_status(input, "input"), _status(output, "output"))


def is_regular_input(path: str) -> bool:
    return _is(stat.S_ISREG, _status(path, "input"))


def require_kept(flag: str, input: str | None, **outputs: str) -> None:
    """No output may take the place of this input, by whatever name or link."""
    for other, path in outputs.items():
        if input and overwrites(input, path):
            raise UsageError(f"--{flag} and --{other} cannot both be {input_name(input)}")


def same_output(one: str, other: str) -> bool:
    if STREAM not in (one, other) and os.path.realpath(one) == os.path.realpath(other):
        return True
    return _same(_status(one, "output"), _status(other, "output"))


def _status(path: str, stream: str) -> os.stat_result | None:
    with suppress(OSError):
        return os.fstat(descriptor_of(stream)) if path == STREAM else Path(path).stat()
    return None


def _same(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    return one is not None and other is not None and os.path.samestat(one, other)


def _is(test: Callable[[int], bool], status: os.stat_result | None) -> bool:
    return status is not None and test(status.st_mode)
