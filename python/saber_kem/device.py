"""A client for the line protocol that firmware, the coprocessor and the SoC all speak.

The protocol is a test port: it carries secret keys in the clear.
"""

import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import Any, NamedTuple, Self

TIMEOUT = 30.0
_LONGEST_REPLY = 1 << 16


class DeviceError(Exception):
    """The device did not do as it was asked."""


class LinkError(DeviceError):
    """The device is silent, dead or out of reach, so further requests are useless."""


class RefusedError(DeviceError):
    """The device answered `error`."""


class Info(NamedTuple):
    name: str
    version: str
    sets: tuple[str, ...]


class Device:
    """One request at a time. Open one with `spawn` or `serial`, and use it in a `with` block."""

    def __init__(
        self,
        read: Callable[[], bytes],
        write: Callable[[bytes], object],
        close: Callable[[], None],
        timeout: float,
        start_timeout: float,
    ) -> None:
        self.timeout = timeout
        self.cycles: int | None = None  # of the last operation, if the device counts them
        self._close = close
        self._closed = False
        self._unread = b""
        self._incoming: Queue[bytes] = Queue(maxsize=64)
        self._outgoing: Queue[bytes] = Queue()
        # Threads do all that can block, so that every wait has a time-out, on any system.
        Thread(target=self._listen, args=(read,), daemon=True).start()
        Thread(target=self._speak, args=(write,), daemon=True).start()
        try:
            self.info = self._attach(start_timeout)
        except BaseException:
            self.close()
            raise

    @classmethod
    def spawn(
        cls,
        command: str | Sequence[str | os.PathLike[str]],
        *,
        timeout: float = TIMEOUT,
        start_timeout: float | None = None,
        **popen: Any,
    ) -> Self:
        """Runs a command (a string goes to the shell) that serves on its standard streams.

        `start_timeout` allows for a build before the first reply. `popen` takes `cwd`, `env`...
        """
        try:
            process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
                **popen,
            )
        except OSError as error:
            raise LinkError(f"cannot run {error.filename}: {error.strerror}") from error
        stdin, stdout = process.stdin, process.stdout
        assert stdin and stdout

        def read() -> bytes:
            if not (data := stdout.read(4096)):
                stdout.close()
            return bytes(data)

        def close() -> None:
            stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            _kill_with_children(process)

        return cls(read, stdin.write, close, timeout, start_timeout or timeout)

    @classmethod
    def serial(
        cls,
        port: str,
        baud: int = 115200,
        *,
        timeout: float = TIMEOUT,
        start_timeout: float | None = None,
    ) -> Self:
        """Opens a serial port, such as /dev/ttyACM0 or COM3. Needs pyserial."""
        from serial import Serial

        try:
            line = Serial(port, baud)
        except (OSError, ValueError, OverflowError) as error:
            number = getattr(error, "errno", None)
            cause = os.strerror(number) if number else error
            raise LinkError(f"cannot open {port}: {cause}") from error

        def read() -> bytes:
            return line.read(line.in_waiting or 1)

        def close() -> None:
            line.cancel_read()
            line.cancel_write()
            line.close()

        return cls(read, line.write, close, timeout, start_timeout or timeout)

    def keygen(self, set: str, coins: bytes) -> tuple[bytes, bytes]:
        """(pk, sk)"""
        pk, sk = self.request(f"keygen {set} {coins.hex()}\n", fields=2)
        return pk, sk

    def encaps(self, set: str, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
        """(shared secret, ciphertext)"""
        ss, ct = self.request(f"encaps {set} {pk.hex()} {coins.hex()}\n", fields=2)
        return ss, ct

    def decaps(self, set: str, sk: bytes, ct: bytes) -> bytes:
        return self.request(f"decaps {set} {sk.hex()} {ct.hex()}\n", fields=1)[0]

    def request(self, text: str, *, fields: int) -> list[bytes]:
        """Sends `text` and decodes a reply of `ok` and so many fields of hex."""
        self.cycles = None
        reply = self.exchange(text)
        if reply.partition(" ")[0] == "error":
            raise RefusedError(f"the device answered {_quote(reply)}")
        shape = "ok" + " +((?:[0-9a-fA-F]{2})+)" * fields + "(?: +cycles=([0-9]{1,20}))?"
        if not (match := re.fullmatch(shape, reply)):
            raise DeviceError(f"the reply is not `ok{' HEX' * fields}`: {_quote(reply)}")
        *values, cycles = match.groups()
        self.cycles = int(cycles) if cycles else None
        return [bytes.fromhex(value) for value in values]

    def exchange(self, text: str) -> str:
        """Sends `text` as it is, line end included, and returns the next line that is not empty."""
        self._outgoing.put(text.encode("latin-1"))
        return self._next_line(text, time.monotonic(), self.timeout)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._outgoing.put(b"")
            with suppress(Empty):  # frees the listener, should it be waiting for room
                while True:
                    self._incoming.get_nowait()
            self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _attach(self, timeout: float) -> Info:
        """Works whether the device is long since running, or still starting and deaf."""
        start, asked_again = time.monotonic(), False
        self._outgoing.put(b"\ninfo\n")  # the first line end finishes any half-sent request
        while True:
            match self._next_line("info", start, timeout).split():
                case ["ok", name, version, *sets] if sets and not sets[-1].startswith("cycles="):
                    break
                case ["ready", *_]:
                    self._outgoing.put(b"\ninfo\n")
                    asked_again = True
        if asked_again:  # it may have heard both: skip to the answer to a line that is no request
            self._outgoing.put(b"sync\n")
            while not self._next_line("sync", start, timeout).startswith("error"):
                pass
        return Info(name, version, tuple(sets))

    def _next_line(self, request: str, start: float, timeout: float) -> str:
        what = _quote(request.strip().partition(" ")[0])
        while not self._closed:
            try:
                if (left := start + timeout - time.monotonic()) < 0:
                    raise Empty
                line, found, rest = self._unread.partition(b"\n")
                if found:
                    self._unread = rest
                    if line.strip():
                        return line.strip().decode("latin-1")
                elif len(line) > _LONGEST_REPLY:
                    raise self._give_up(f"the answer to {what} has no end")
                elif data := self._incoming.get(timeout=left):
                    self._unread += data
                else:
                    raise self._give_up(f"the device went away before it answered {what}")
            except Empty:
                raise self._give_up(f"timed out: no answer to {what} in {timeout:g} s") from None
        raise LinkError("the device is closed")

    def _give_up(self, cause: str) -> LinkError:
        self.close()  # a late reply would be taken for that of the next request
        return LinkError(cause)

    def _listen(self, read: Callable[[], bytes]) -> None:
        with suppress(OSError, TypeError):  # pyserial raises the latter once its port is closed
            while data := read():
                if not self._closed:
                    self._incoming.put(data)
        self._incoming.put(b"")

    def _speak(self, write: Callable[[bytes], object]) -> None:
        with suppress(OSError, TypeError, ValueError):  # the listener reports a broken link
            while data := self._outgoing.get():
                write(data)


def _kill_with_children(process: subprocess.Popen[Any]) -> None:
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGTERM)  # lets a wrapper end an emulator of its own
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _quote(text: str) -> str:
    return ascii(text if len(text) <= 60 else text[:57] + "...")
