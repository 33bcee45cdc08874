"""`make serve` with a piped script, and the parser behind it."""

import pytest

from tests.firmware.harness import build, make
from tools.catalog import BOARDS
from tools.emulator import emulator
from tools.emulator.emulator import BoardError, Emulator

COINS = "00" * 96


def replies(script, board="microbit"):
    ready, *lines = make("serve", f"TARGET={board}", script=script.encode()).stdout.splitlines()
    assert ready == f"ready {board}".encode()
    return [line.decode() for line in lines]


@pytest.mark.parametrize("board", BOARDS)
def test_a_script_is_served_to_its_last_line(board):
    first, second = replies(f"keygen saber {COINS}\r\n\n \t\r\ninfo", board)
    assert [len(field) for field in first.split()] == [2, 2 * 992, 2 * 2304]
    assert second.startswith(f"ok {board} ")


def test_quit_ends_a_script():
    assert replies("quit now\n quit\r\ninfo\n") == ["error too many fields"]
    assert replies("") == []


def test_each_error_names_its_cause():
    errors = {
        "hello": "unknown command",
        f"keygen sabre {COINS}": "unknown set",
        f"keygen saber{'r' * 30} {COINS}": "unknown set",
        "keygen saber": "too few fields",
        "info please": "too many fields",
        f"keygen saber 0x{COINS[2:]}": "bad hex",
        f"keygen saber {COINS}0": "wrong length of coins",
        "encaps saber 00 00": "wrong length of public key",
        f"encaps saber {'00' * 992} 00": "wrong length of coins",
        "decaps saber 00 00": "wrong length of secret key",
        f"decaps saber {'00' * 2304} 00": "wrong length of ciphertext",
        "keygen saber ".ljust(10_000, "0"): "wrong length of coins",
        "keygen saber ".ljust(10_001, "0"): "line too long",
        "quit".rjust(30_000): "line too long",
        "a" * 1_000_000: "line too long",
    }
    assert replies("\n".join(errors)) == [f"error {reason}" for reason in errors.values()]


@pytest.mark.parametrize(
    "settings",
    [["serve"], ["serve", "TARGET=z80"], ["serve", "TARGET=fe310", "PROFILE=quick"]]
    + [["demo", wrong] for wrong in ("BOARD=z80", "SET=kyber")],
)
def test_a_wrong_setting_gets_the_choices(settings):
    done = make(*settings, check=False)
    assert done.returncode and not done.stdout and b"is not one of: " in done.stderr


def test_an_emulator_that_dies_is_reported(tmp_path):
    with pytest.raises(BoardError, match="stopped"), Emulator("fe310", tmp_path / "no") as board:
        board.receive()


def test_a_silent_board_is_reported(monkeypatch):
    with Emulator("fe310", build("port", "fe310")) as board:
        board.receive()
        monkeypatch.setattr(emulator, "SILENCE_SECONDS", 0)
        with pytest.raises(BoardError, match="said nothing"):
            board.receive()


def test_the_parser_survives_fuzzing():
    assert b"Done 20000 runs" in make("fuzz-port", "FUZZ_PORT=-seed=1 -runs=20000").stderr
