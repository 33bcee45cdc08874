"""Bounded reads, and writes that happen wholly or not at all."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from saber_kem._text import FormatError

PathLike = str | os.PathLike[str]


class Output(NamedTuple):
    path: PathLike
    data: bytes
    private: bool = False  # mode 600
    overwrite: bool = False


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    """Makes the errors within name this file."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    except ValueError as error:
        raise FormatError(f"{os.fspath(path)}: {error}") from error


def read(path: PathLike, limit: int) -> bytes:
    """Stops one byte past the limit, so that the caller can refuse an endless file."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


def write(*outputs: Output) -> None:
    """All are on the disk under other names before the first takes its own."""
    with ExitStack() as temporaries, ExitStack() as undo:
        staged = []
        for output in outputs:
            with naming(output.path):
                staged.append((output, _stage(output, temporaries)))
        for output, temporary in staged:
            with naming(output.path):
                _publish(output, temporary, undo)
        undo.pop_all()


def _stage(output: Output, temporaries: ExitStack) -> Path | None:
    """Gives None for a pipe or device, which must be written to and not replaced."""
    try:
        mode = Path(output.path).stat().st_mode
    except FileNotFoundError:
        pass
    else:
        if stat.S_ISDIR(mode):
            raise _error(errno.EISDIR)
        if not stat.S_ISREG(mode):
            return None
        if not output.overwrite:
            raise _error(errno.EEXIST)
    temporary = Path(output.path).resolve().with_name(f".saber-kem-{secrets.token_hex(8)}")
    permissions = 0o600 if output.private else 0o666
    with open(temporary, "xb", opener=partial(os.open, mode=permissions)) as file:
        temporaries.callback(temporary.unlink, missing_ok=True)
        file.write(output.data)
        file.flush()
        os.fsync(file.fileno())
    return temporary


def _publish(output: Output, temporary: Path | None, undo: ExitStack) -> None:
    if temporary is None:
        Path(output.path).write_bytes(output.data)
        return
    target = Path(output.path).resolve()  # a symbolic link stays one
    if output.overwrite:
        temporary.replace(target)
        return
    try:
        os.link(temporary, target)  # unlike a rename, fails if the file has appeared since
    except OSError:
        target.touch(0o600, exist_ok=False)  # for file systems without links, such as FAT
        temporary.replace(target)
    undo.callback(target.unlink)


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
