"""Runs a program on an emulated board with fresh coins, until it halts.

Its UART is standard input and output. The board must speak first.
"""

import argparse
import io
import sys
import threading
from pathlib import Path

from tools.emulator.emulator import BOARDS, BoardError, Emulator
from tools.emulator.seed import with_fresh_coins
from tools.emulator.serve import show


def forward_input(board: Emulator) -> None:
    for line in io.FileIO(0, closefd=False):  # unbuffered, so that it holds no lock at exit
        board.send(line.rstrip())


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("board", choices=BOARDS)
parser.add_argument("image", type=Path)
options = parser.parse_args()
try:
    with with_fresh_coins(options.board, options.image) as board:
        threading.Thread(target=forward_input, args=[board], daemon=True).start()
        for line in iter(board.receive, b"halted"):
            show(line)
except BoardError as error:
    sys.exit(f"{options.board}: {error}")
