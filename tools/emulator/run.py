"""Runs a program on an emulated board with fresh coins, and prints what it says until it halts."""

import argparse
import sys
from pathlib import Path

from tools.emulator.emulator import BOARDS, BoardError
from tools.emulator.seed import with_fresh_coins
from tools.emulator.serve import show

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("board", choices=BOARDS)
parser.add_argument("image", type=Path)
options = parser.parse_args()
try:
    with with_fresh_coins(options.board, options.image) as board:
        for line in iter(board.receive, b"halted"):
            show(line)
except BoardError as error:
    sys.exit(f"{options.board}: {error}")
