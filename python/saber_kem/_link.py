"""Lines to and from a device, with a time-out on every wait."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

_LONGEST_LINE = 1 << 16


class Link:
    def __init__(
        self, read: Callable[[], bytes], write: Callable[[bytes], object], close: Callable[[], None]
    ) -> None:
        self.closed = False
        self._close = close
        self._unread = b""
        self._incoming: Queue[bytes] = Queue(maxsize=64)
        self._outgoing: Queue[bytes] = Queue()
        # Threads do all that can block, so that a time-out works on any system.
        Thread(target=self._listen, args=(read,), daemon=True).start()
        Thread(target=self._speak, args=(write,), daemon=True).start()

    def send(self, text: str) -> None:
        self._outgoing.put(text.encode("latin-1"))

    def receive(self, deadline: float) -> str | None:
        """The next line that is not blank, or None once `time.monotonic` passes the deadline.

        Raises EOFError if the device has gone, and OverflowError if the line has no end.
        """
        with suppress(Empty):
            while (left := deadline - time.monotonic()) > 0:
                line, found, rest = self._unread.partition(b"\n")
                if found:
                    self._unread = rest
                    if line.strip():
                        return line.strip().decode("latin-1")
                elif len(line) > _LONGEST_LINE:
                    raise OverflowError
                elif data := self._incoming.get(timeout=left):
                    self._unread += data
                else:
                    raise EOFError
        return None

    def end_line(self) -> None:
        """Makes a line of what has come so far, whose own line end may have been lost."""
        self._unread += b"\n"

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._outgoing.put(b"")
            with suppress(Empty):  # frees the listener, should it be waiting for room
                while True:
                    self._incoming.get_nowait()
            self._close()

    def _listen(self, read: Callable[[], bytes]) -> None:
        with suppress(OSError, TypeError):  # pyserial raises the latter once its port is closed
            while data := read():
                if not self.closed:
                    self._incoming.put(data)
        self._incoming.put(b"")

    def _speak(self, write: Callable[[bytes], object]) -> None:
        with suppress(OSError, TypeError, ValueError):  # the listener reports a broken link
            while data := self._outgoing.get():
                write(data)
