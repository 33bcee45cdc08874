"""`make demo`, and the device's half of it against a host that errs."""

import re
from contextlib import contextmanager

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.firmware.harness import build, make
from tools.catalog import BOARDS
from tools.emulator import demo
from tools.emulator.emulator import BoardError, Emulator
from tools.emulator.seed import with_fresh_coins

SABER = SETS["saber"]
PK, _ = model.keygen(SABER, bytes(96))


@contextmanager
def given_the_key(board):
    with board as emulator:
        wire = demo.Wire(emulator)
        emulator.receive()
        wire.send("public-key saber", PK)
        yield wire


@pytest.mark.parametrize(
    "settings", [[], ["BOARD=stm32f4"], ["BOARD=microbit", "SET=lightsaber", "PROFILE=small"]]
)
def test_the_demo_runs(settings):
    text = make("demo", *settings).stdout.decode()
    assert "host <--  board  confirmed" in text
    assert re.search(r"\d{3},\d{3} cycles, under the \w+ model\n +\d,\d{3} bytes of RAM", text)


@pytest.mark.parametrize("board", BOARDS)
def test_coins_differ_from_run_to_run(board):
    image, ciphertexts = build("demo", board), set()
    for _ in range(2):
        with given_the_key(with_fresh_coins(board, image)) as wire:
            ciphertexts.add(wire.receive("ciphertext saber"))
    assert len(ciphertexts) == 2


@pytest.mark.parametrize("board", [name for name in BOARDS if not BOARDS[name].has_generator])
def test_a_board_without_a_seed_refuses(board):
    with given_the_key(Emulator(board, build("demo", board))) as wire:
        wire.receive("error no source of randomness")
        wire.receive("halted")


def test_the_board_refuses_its_own_proof_sent_back():
    with given_the_key(with_fresh_coins("fe310", build("demo", "fe310"))) as wire:
        wire.receive("ciphertext saber")
        wire.send("proof host", wire.receive("proof device"))
        wire.receive("error wrong proof")


def test_the_host_notices_an_altered_ciphertext():
    class Noisy(demo.Wire):
        def receive(self, heading):
            payload = super().receive(heading)
            return bytes([payload[0] ^ 1]) + payload[1:] if "ciphertext" in heading else payload

    board = with_fresh_coins("fe310", build("demo", "fe310"))
    with board as emulator, pytest.raises(BoardError, match="proof is wrong"):
        demo.exchange(Noisy(emulator), "fe310", SABER)
