"""`make demo`: a key exchange between this host and an emulated board. See programs/demo.c."""

import argparse
import hashlib
import hmac
import os
import sys
from pathlib import Path

from saber_kem import model
from saber_kem.sets import SETS, ParameterSet
from tools.catalog import BOARDS, Board
from tools.emulator.emulator import BoardError, Emulator
from tools.emulator.seed import with_fresh_coins
from tools.meter.images import OPERATIONS, measure
from tools.meter.models import MODELS

SHOWN_BYTES = 12
GENERATED = "The board drew its coins from its own random number generator."
SEEDED = """\
The emulated board has no random number generator, so a fresh seed was loaded into its RAM
for this run alone. Whoever can guess the coins learns the secret, and coins that repeat give
the same secret again. A real device needs a hardware generator, or its own secret seed that it
replaces in flash before each use: see "Randomness" in docs/boards.md."""


def proof(label: str, secret: bytes) -> bytes:
    return hashlib.sha3_256(label.encode().ljust(8, b"\0") + secret).digest()


class Wire:
    """The UART, with all that crosses it shown."""

    def __init__(self, board: Emulator) -> None:
        self._board = board

    def send(self, heading: str, payload: bytes) -> None:
        self._show("host  --> board", heading, payload)
        self._board.send(f"{heading} {payload.hex()}".encode())

    def receive(self, heading: str) -> bytes:
        line = self._board.receive().decode(errors="replace")
        if not line.startswith(heading):
            raise BoardError(f"expected '{heading}', but the board said '{line[:60]}'")
        payload = bytes.fromhex(line.removeprefix(heading))
        self._show("host <--  board", heading, payload)
        return payload

    @staticmethod
    def _show(direction: str, heading: str, payload: bytes) -> None:
        detail = f"{payload[:SHOWN_BYTES].hex()}... {len(payload):>5,} bytes" if payload else ""
        print(f"  {direction}  {heading:<27} {detail}".rstrip(), flush=True)


def exchange(wire: Wire, board: str, params: ParameterSet) -> None:
    pk, sk = model.keygen(params, os.urandom(96))
    wire.receive(f"ready {board}")
    wire.send(f"public-key {params.name}", pk)
    secret = model.decaps(params, sk, wire.receive(f"ciphertext {params.name}"))
    if not hmac.compare_digest(wire.receive("proof device"), proof("device", secret)):
        raise BoardError("the board's proof is wrong: the secrets differ")
    wire.send("proof host", proof("host", secret))
    wire.receive("confirmed")


def print_cost(board: Board, profile: str, set_name: str) -> None:
    figures = measure(board.core, profile, set_name)
    cost = figures.costs[OPERATIONS.index("encaps")]
    print("\nThe board's encapsulation:")
    print(f"  {cost.cycles:>10,} cycles, under the {next(iter(MODELS[board.core]))} model")
    ram = figures.static_ram + cost.stack
    print(f"  {ram:>10,} bytes of RAM (stack + data + bss), beside the key and the ciphertext")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("image", type=Path)
    parser.add_argument("profile")
    parser.add_argument("set", choices=SETS)
    options = parser.parse_args()
    board = BOARDS[options.board]

    print(f"A key exchange with an emulated {board.title}", end=" ")
    print(f"(set {options.set}, profile {options.profile}).")
    print("The host makes a key pair, and the board encapsulates to it. On the UART:\n")
    try:
        with with_fresh_coins(options.board, options.image) as emulator:
            exchange(Wire(emulator), options.board, SETS[options.set])
    except BoardError as error:
        sys.exit(f"The exchange failed: {error}")
    print("\nBoth sides hold the same 32-byte secret. Each proved it by a hash; neither sent it.")
    if board.core in MODELS:
        print_cost(board, options.profile, options.set)
    print(f"\n{GENERATED if board.has_generator else SEEDED}")


if __name__ == "__main__":
    main()
