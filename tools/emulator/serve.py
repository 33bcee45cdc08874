"""`make serve` for a board: relays one request at a time, and ends the emulator after the last."""

import argparse
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO, Protocol

from tools.catalog import BOARDS
from tools.emulator.emulator import BoardError, Emulator

LINE_LIMIT = 10_000  # as in line.h
SPACES = b" \t\r"


class Uart(Protocol):
    def send(self, line: bytes) -> None: ...
    def receive(self) -> bytes: ...


def requests(script: BinaryIO) -> Iterator[bytes]:
    """The lines that get a reply. Of one that is too long, enough is kept to show it."""
    while line := script.readline(LINE_LIMIT + 1):
        request = line.removesuffix(b"\n")
        while not line.endswith(b"\n") and len(line) > LINE_LIMIT:
            line = script.readline(LINE_LIMIT + 1)
            request += line.strip(SPACES + b"\n")[: 2 * LINE_LIMIT - len(request)]
        if request.strip(SPACES) == b"quit" and len(request) <= LINE_LIMIT:
            return
        if request.strip(SPACES):
            yield request


def show(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def relay(board: Uart) -> None:
    for ending in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    show(board.receive())
    for request in requests(sys.stdin.buffer):
        board.send(request)
        show(board.receive())


def main(
    start: Callable[[str, Path], AbstractContextManager[Uart]] = Emulator,
    talk: Callable[[Uart], None] = relay,
    description: str | None = __doc__,
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("image", type=Path)
    options = parser.parse_args()
    try:
        with start(options.board, options.image) as board:
            talk(board)
    except BoardError as error:
        sys.exit(f"{options.board}: {error}")


if __name__ == "__main__":
    main()
