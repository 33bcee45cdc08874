"""Starts a board with the one-time seed that coins.c expects."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from elftools.elf.elffile import ELFFile

from tools.catalog import BOARDS
from tools.emulator.emulator import Emulator

TAG = b"one-time seed".ljust(16, b"\0")
SEED_BYTES = 32


def fresh_seed() -> bytes:
    return TAG + os.urandom(SEED_BYTES)


def seed_address(image: Path) -> int:
    with image.open("rb") as file:
        symbols: Any = ELFFile(file).get_section_by_name(".symtab")
        return int(symbols.get_symbol_by_name("coins_seed")[0]["st_value"])


@contextmanager
def with_fresh_coins(board: str, image: Path) -> Iterator[Emulator]:
    """The seed goes straight into RAM from a private file: the UART never carries it."""
    with NamedTemporaryFile(buffering=0) as seed:
        options = []
        if not BOARDS[board].has_generator:
            seed.write(fresh_seed())
            address = seed_address(image)
            options = ["-device", f"loader,file={seed.name},addr={address:#x},force-raw=on"]
        with Emulator(board, image, options) as emulator:
            yield emulator
