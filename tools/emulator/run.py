"""Runs a program on an emulated board with fresh coins, until it halts.

Its UART is standard input and output. The board must speak first.
"""

import io
import threading

from tools.emulator.seed import with_fresh_coins
from tools.emulator.serve import Uart, main, show


def forward_input(board: Uart) -> None:
    for line in io.FileIO(0, closefd=False):  # unbuffered, so that it holds no lock at exit
        board.send(line.rstrip())


def until_halted(board: Uart) -> None:
    threading.Thread(target=forward_input, args=[board], daemon=True).start()
    for line in iter(board.receive, b"halted"):
        show(line)


main(with_fresh_coins, until_halted, __doc__)
