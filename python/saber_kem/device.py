"""A client for the line protocol that firmware, the coprocessor and the SoC all speak.

The protocol is a test port: it carries secret keys in the clear.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self, TypeVar

from saber_kem._child import Child
from saber_kem._dialogue import OUTPUT, DeviceError, Dialogue, LinkError, first_word, quote
from saber_kem._link import Link
from saber_kem._text import printable
from saber_kem.sets import SETS

__all__ = ["TIMEOUT", "Device", "DeviceError", "Info", "LinkError", "RefusedError"]

TIMEOUT = 30.0
_ATTEMPTS = 4
_Result = TypeVar("_Result")


class RefusedError(DeviceError):
    """The device answered `error`."""


class _Doubtful(Exception):
    """What came may be due to the line. If asking again brings the same, `error` is the verdict."""

    def __init__(self, error: DeviceError) -> None:
        self.error = error


class Info(NamedTuple):
    name: str
    version: str
    sets: tuple[str, ...]


class Device:
    """One request at a time. Open one with `spawn` or `serial`, and use it in a `with` block.

    Lines that are no reply go to `on_noise`. A request whose reply is missing, malformed or an
    error is sent again, once the line is back in step. A well-formed reply is final.
    """

    def __init__(
        self,
        read: Callable[[], bytes],
        write: Callable[[bytes], object],
        close: Callable[[], None],
        timeout: float,
        start_timeout: float,
        on_noise: Callable[[str], object] | None = None,
    ) -> None:
        self.timeout = timeout
        self.cycles: int | None = None  # of the last operation, if the device counts them
        self.repeated = 0  # requests that were answered only when sent again
        self._link = Link(read, write, close)
        self._dialogue = Dialogue(self._link, on_noise)
        try:
            self._dialogue.attach(start_timeout)
        except BaseException:
            self.close()
            raise
        _, name, version, *sets = map(printable, self._dialogue.info.split())
        self.info = Info(name, version, tuple(sets))

    @classmethod
    def spawn(
        cls,
        command: str | Sequence[str | os.PathLike[str]],
        *,
        timeout: float = TIMEOUT,
        start_timeout: float | None = None,
        on_noise: Callable[[str], object] | None = None,
        **popen: Any,
    ) -> Self:
        """Runs a command (a string goes to the shell) that serves on its standard streams.

        `start_timeout` allows for a build before the first reply. `popen` takes `cwd`, `env`...
        Until that reply, the command may use the terminal, as to ask for a password.
        """
        try:
            child = Child(command, **popen)
        except OSError as error:
            raise LinkError(f"cannot run {error.filename}: {error.strerror}") from error
        device = cls(
            child.read, child.write, child.close, timeout, start_timeout or timeout, on_noise
        )
        child.take_terminal_back()
        return device

    @classmethod
    def serial(
        cls,
        port: str,
        baud: int = 115200,
        *,
        timeout: float = TIMEOUT,
        start_timeout: float | None = None,
        on_noise: Callable[[str], object] | None = None,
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

        return cls(read, line.write, close, timeout, start_timeout or timeout, on_noise)

    @property
    def passed_over(self) -> int:
        """The number of lines that were no reply."""
        return self._dialogue.passed_over

    def keygen(self, set: str, coins: bytes) -> tuple[bytes, bytes]:
        """(pk, sk)"""
        sizes = (SETS[set].pk_bytes, SETS[set].sk_bytes) if set in SETS else None
        pk, sk = self.request(f"keygen {set} {coins.hex()}\n", fields=2, sizes=sizes)
        return pk, sk

    def encaps(self, set: str, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
        """(shared secret, ciphertext)"""
        sizes = (32, SETS[set].ct_bytes) if set in SETS else None
        ss, ct = self.request(f"encaps {set} {pk.hex()} {coins.hex()}\n", fields=2, sizes=sizes)
        return ss, ct

    def decaps(self, set: str, sk: bytes, ct: bytes) -> bytes:
        sizes = (32,) if set in SETS else None
        return self.request(f"decaps {set} {sk.hex()} {ct.hex()}\n", fields=1, sizes=sizes)[0]

    def request(
        self, text: str, *, fields: int, sizes: tuple[int, ...] | None = None
    ) -> list[bytes]:
        """Sends `text` and decodes a reply of `ok` and so many fields of hex, of these sizes."""
        self.cycles = None
        shape = "ok" + " +((?:[0-9a-fA-F]{2})+)" * fields + "(?: +cycles=([0-9]{1,20}))?"

        def decode(reply: str) -> list[bytes]:
            if first_word(reply) == "error":
                raise _Doubtful(RefusedError(f"the device answered {quote(reply)}"))
            if not (match := re.fullmatch(shape, reply)):
                cause = f"the reply is not `ok{' HEX' * fields}`: {quote(reply)}"
                raise _Doubtful(DeviceError(cause))
            *digits, cycles = match.groups()
            if sizes and (found := tuple(len(field) // 2 for field in digits)) != sizes:
                cause = f"the reply's fields have {list(found)} bytes, not {list(sizes)}"
                raise _Doubtful(DeviceError(cause))
            self.cycles = int(cycles) if cycles else None
            return [bytes.fromhex(field) for field in digits]

        def attempt() -> list[bytes]:
            reply = self._ask(text)
            try:
                return decode(reply)
            except _Doubtful:
                later = [line for line in self._recover([reply]) if OUTPUT.match(line)]
                if not later or OUTPUT.match(reply):
                    raise
                self._dialogue.disown(reply)
                return decode(later[0])

        return self._persist(attempt)

    def expect_refusal(self, text: str) -> None:
        """Raises DeviceError unless `text` gets one `error`, and the next request its reply."""

        def attempt() -> None:
            replies = [self._ask(text), *self._dialogue.await_quiet()]
            refused = first_word(replies[0]) == "error"
            if refused and len(replies) == 1:
                replies.append(self._dialogue.ask_at_once("info\n", self.timeout) or "")
                if replies[1] == self._dialogue.info:
                    return
            accepted = any(map(OUTPUT.match, replies + self._recover(replies)))
            if refused and not accepted:
                raise _Doubtful(DeviceError("the next request was not served as usual"))
            unrefused = DeviceError("the reply is not `error REASON`")
            raise unrefused if accepted else _Doubtful(unrefused)

        self._persist(attempt)

    def exchange(self, text: str) -> str:
        """Sends `text` once, as it is, line end included, and returns the next reply."""
        with self._closing_if_lost():
            if (reply := self._dialogue.ask(text, self.timeout)) is None:
                raise self._dialogue.silence(text, self.timeout)
            return reply

    def close(self) -> None:
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _persist(self, attempt: Callable[[], _Result]) -> _Result:
        """Noise does not repeat itself, so the same failure twice running is the device's."""
        causes: list[str] = []
        with self._closing_if_lost():
            while True:
                try:
                    result = attempt()
                except _Doubtful as doubt:
                    causes.append("silence" if type(doubt.error) is LinkError else str(doubt.error))
                    if len(causes) == _ATTEMPTS or causes[-1] in causes[-2:-1]:
                        raise doubt.error from None
                else:
                    self.repeated += bool(causes)
                    return result

    def _ask(self, text: str) -> str:
        if (reply := self._dialogue.ask(text, self.timeout)) is not None:
            return reply
        silence = self._dialogue.silence(text, self.timeout)
        try:
            self._dialogue.get_in_step(self.timeout)
        except LinkError:
            raise silence from None
        raise _Doubtful(silence)

    def _recover(self, replies: list[str]) -> list[str]:
        """Gets back in step after these replies, and gives those that followed."""
        try:
            later = self._dialogue.get_in_step(self.timeout)
        except LinkError as error:
            raise LinkError(f"after {quote(replies[0])}, {error}") from None
        if f"ready {self.info.name}" in replies + later and not any(map(OUTPUT.match, later)):
            raise DeviceError("the device restarted")
        return later

    @contextmanager
    def _closing_if_lost(self) -> Iterator[None]:
        try:
            yield
        except LinkError:
            self.close()  # a late reply would be taken for that of the next request
            raise
