"""Bounded reads, and writes that happen wholly or not at all."""

import errno
import os
import re
import secrets
import select
import signal
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from saber_kem._text import FormatError

PathLike = str | os.PathLike[str]

_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d+)")
_LOCK_SECONDS = 10


class Output(NamedTuple):
    path: PathLike
    pieces: Iterable[bytes]
    private: bool = False  # mode 600
    may_replace: Callable[[Path], bool] = lambda existing: False
    descriptor: int | None = None  # to write to, in which case `path` is only a name for errors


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


def own_descriptor(path: PathLike) -> int | None:
    """The number of this process's descriptor that a path such as /dev/stdout stands for."""
    match = _as_descriptor(path)
    return int(match["number"]) if match and match["process"] in (None, str(os.getpid())) else None


def write(*outputs: Output) -> None:
    """After an error or a signal, all of the files are as they were, or all are new.

    Streams come last, since they cannot be taken back; if one fails, the files are.
    """
    with ExitStack() as cleanup:
        streams, files = _sort(outputs, cleanup)
        if files:
            cleanup.enter_context(_signals_deferred())
        for file in files:
            with naming(file.output.path):
                file.stage(cleanup)
        _lock({file.target.parent for file in files}, cleanup)
        for file in files:
            with naming(file.output.path):
                file.check()
        with ExitStack() as undo:
            for file in files:
                with naming(file.output.path):
                    file.publish(undo)
            for output, descriptor in streams:
                with naming(output.path):
                    _send(output, descriptor)
            undo.pop_all()
        for file in files:
            cleanup.callback(_remove, file.old)


class _File:
    """A regular file on its way. The old one keeps a hidden name until all is done."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.target = Path(output.path).resolve()  # a symbolic link stays one
        self.new, self.old = (
            self.target.with_name(f".saber-kem-{age}-{secrets.token_hex(8)}")
            for age in ("new", "old")
        )
        self._mode = 0o600 if output.private else 0o666
        self._nameless: int | None = None
        self._replaces = False

    def stage(self, cleanup: ExitStack) -> None:
        """Where the system allows, the file has no name yet, so not even SIGKILL leaves it."""
        cleanup.callback(_remove, self.new)
        if hasattr(os, "O_TMPFILE"):
            with suppress(OSError):
                self._nameless = os.open(self.target.parent, os.O_TMPFILE | os.O_RDWR, self._mode)
        if self._nameless is None:
            self._write_new(self.output.pieces)
        else:
            cleanup.callback(os.close, self._nameless)
            _write_all(self._nameless, self.output.pieces)
            os.fsync(self._nameless)

    def check(self) -> None:
        self._replaces = self.target.exists()
        if self._replaces and not self.output.may_replace(self.target):
            raise _error(errno.EEXIST)

    def publish(self, undo: ExitStack) -> None:
        if self._nameless is not None:
            self._name(self._nameless)
        if self._replaces:
            try:
                os.link(self.target, self.old)
            except OSError:  # a file system without links, such as FAT
                self.target.replace(self.old)
            undo.callback(self._restore)
            self.new.replace(self.target)
            return
        try:
            os.link(self.new, self.target)  # unlike a rename, fails if the file has appeared since
            undo.callback(_remove, self.target)
        except OSError:
            self.target.touch(0o600, exist_ok=False)
            undo.callback(_remove, self.target)
            self.new.replace(self.target)

    def _name(self, nameless: int) -> None:
        try:  # given a descriptor, this is linkat, which follows the link in /proc
            os.link(f"/proc/self/fd/{nameless}", self.new, src_dir_fd=nameless)
        except OSError:
            os.lseek(nameless, 0, os.SEEK_SET)
            self._write_new(iter(partial(os.read, nameless, 1 << 16), b""))

    def _write_new(self, pieces: Iterable[bytes]) -> None:
        with open(self.new, "xb", buffering=0, opener=partial(os.open, mode=self._mode)) as file:
            _write_all(file.fileno(), pieces)
            os.fsync(file.fileno())

    def _restore(self) -> None:
        self.old.replace(self.target)
        _remove(self.old)  # a rename between two links to one file does nothing


def _remove(path: Path) -> None:
    """A copy of a key is worth a second try. If that fails too, the error tells where it lies."""
    with suppress(OSError):
        path.unlink()
    if os.path.lexists(path):
        path.unlink()


def _sort(
    outputs: Iterable[Output], cleanup: ExitStack
) -> tuple[list[tuple[Output, int]], list[_File]]:
    """Opens the streams, and waits until they have room, while a signal can still end the wait."""
    streams, files = [], []
    for output in outputs:  # first, lest a closed descriptor's number go to a file opened below
        with naming(output.path):
            if (number := own_descriptor(output.path)) is not None:
                os.fstat(number)
    for output in outputs:
        with naming(output.path):
            if (descriptor := _open_stream(output, cleanup)) is None:
                files.append(_File(output))
                continue
            _await_room(descriptor)
            streams.append((output, descriptor))
    return streams, files


def _open_stream(output: Output, cleanup: ExitStack) -> int | None:
    """A descriptor, pipe or device is written to, and never replaced. None for the rest."""
    if output.descriptor is not None:
        return output.descriptor
    if (number := own_descriptor(output.path)) is not None:
        return number
    if os.fspath(output.path).endswith("/"):
        raise _error(errno.EISDIR)
    try:
        mode = Path(output.path).stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISREG(mode) and not _as_descriptor(output.path):
        return None
    if stat.S_ISBLK(mode) and not output.may_replace(Path(output.path)):
        raise _error(errno.EEXIST)
    return cleanup.enter_context(Path(output.path).open("ab", buffering=0)).fileno()


def _as_descriptor(path: PathLike) -> re.Match[str] | None:
    link = Path(path)
    for _ in range(40):  # the kernel's own limit on links
        link = Path(os.path.realpath(link.parent), link.name)
        if (match := _DESCRIPTOR.fullmatch(str(link))) or not link.is_symlink():
            return match
        link = link.parent / link.readlink()
    return None


def _send(output: Output, descriptor: int) -> None:
    status = os.fstat(descriptor)
    if output.private and stat.S_ISREG(status.st_mode) and not status.st_size:
        with suppress(OSError, AttributeError):  # the shell has just made it, with its own mode
            os.fchmod(descriptor, 0o600)
    _write_all(descriptor, output.pieces)


def _write_all(descriptor: int, pieces: Iterable[bytes]) -> None:
    for piece in pieces:
        while piece:
            try:
                piece = piece[os.write(descriptor, piece) :]
            except BlockingIOError:
                _await_room(descriptor)


def _await_room(descriptor: int) -> None:
    if sys.platform != "win32":
        import fcntl

        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise _error(errno.EBADF)
        poll = select.poll()
        poll.register(descriptor, select.POLLOUT)
        poll.poll()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _lock(folders: set[Path], cleanup: ExitStack) -> None:
    """Makes writers to a folder take turns, and puts its new names on the disk at the end."""
    if sys.platform == "win32":
        return
    import fcntl

    deadline = time.monotonic() + _LOCK_SECONDS
    for folder in sorted(folders):
        with suppress(PermissionError):  # a folder may be written without being read
            descriptor = os.open(folder, os.O_RDONLY)
            cleanup.callback(_sync_and_close, descriptor)
            while True:
                try:
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    if time.monotonic() > deadline:
                        raise OSError(
                            errno.EBUSY, "another program has locked it", str(folder)
                        ) from None
                    time.sleep(0.002)
                except OSError:  # a file system without locks
                    break


def _sync_and_close(folder: int) -> None:
    with suppress(OSError):  # not every file system can
        os.fsync(folder)
    os.close(folder)


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
