"""The example in examples/sensor, and attempts to break each thing that it promises."""

import os
import shutil
import subprocess
import sys
from hashlib import sha3_256

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from tests.firmware.harness import make
from tools import ROOT
from tools.catalog import BOARDS
from tools.emulator.seed import with_fresh_coins

pytestmark = pytest.mark.xdist_group("sensor")

FOLDER = ROOT / "build/sensor/saber"
READINGS = [f"attic, reading {n}: {21.25 + n / 4:.2f} C" for n in (1, 2, 3)]
FORGED = "the reading or its session is not genuine"


@pytest.mark.parametrize("board", BOARDS)
def test_the_server_gets_the_readings_of_every_board(board):
    assert make("sensor", f"BOARD={board}").stdout.decode().splitlines() == READINGS


@pytest.fixture(scope="module")
def example():
    make("sensor", "BOARD=fe310")
    from examples.sensor import server  # once the extension is built

    return server


class Wire:
    """A newly started server, and what it has sent."""

    def __init__(self, example, folder=FOLDER):
        self.sent = []
        self.server = example.Server(folder, self.sent.append)

    def outcomes(self, *lines):
        found = []
        for line in lines:
            try:
                found.append(self.server.handle(line))
            except ValueError as error:
                found.append(str(error))
        return [outcome for outcome in found if outcome]

    def greet_board(self, tamper=str):
        """What the emulated sensor says after the challenge: its session and three readings."""
        with with_fresh_coins("fe310", FOLDER / "fe310.elf") as board:
            assert not self.outcomes(board.receive().decode())
            board.send(tamper(self.sent[-1]).encode())
            return [line.decode() for line in iter(board.receive, b"halted")]


def altered(line, field=-1):
    fields = line.split()
    fields[field] = f"{int(fields[field][0], 16) ^ 1:x}{fields[field][1:]}"
    return " ".join(fields)


@pytest.mark.parametrize(
    ("tamper", "outcomes"),
    [
        (lambda session, a, b, c: [session, a, altered(b), c], [READINGS[0], FORGED, READINGS[2]]),
        (lambda session, a, b, c: [altered(session, 1), a], [FORGED]),
        (lambda session, a, b, c: [altered(session, 2), a], [FORGED]),
        (lambda session, a, b, c: [session, b, a], [READINGS[1], "the reading is a replay"]),
        (lambda session, a, b, c: [session, session, a], ["no challenge is open", READINGS[0]]),
        (lambda session, a, b, c: [a], ["no session is open"]),
    ],
)
def test_tampering_on_the_way_to_the_server(example, tamper, outcomes):
    wire = Wire(example)
    assert wire.outcomes(*tamper(*wire.greet_board())) == outcomes


def test_tampering_on_the_way_to_the_sensor(example):
    wire = Wire(example)
    assert wire.outcomes(*wire.greet_board(altered)) == 3 * [FORGED]
    assert wire.greet_board(lambda line: line[:-2]) == ["error no challenge"]


def test_the_transcript_binds_a_bit_that_x25519_ignores(example):
    wire = Wire(example)
    session, reading, *_ = wire.greet_board()
    _, reply, ciphertext = session.split()
    same_point = f"{reply[:-2]}{int(reply[-2:], 16) ^ 0x80:02x}"
    assert wire.outcomes(f"session {same_point} {ciphertext}", reading) == [FORGED]


def test_a_recording_is_of_no_use_after_a_restart(example):
    wire = Wire(example)
    recording = wire.greet_board()
    assert wire.outcomes(*recording) == READINGS
    for server in (wire, Wire(example)):
        assert server.outcomes("hello attic", *recording) == 3 * [FORGED]


def test_one_sensor_cannot_speak_for_another(example, tmp_path):
    for name in ("server.pem", "attic.sensor"):
        shutil.copy(FOLDER / name, tmp_path)
    example.provision(tmp_path, "saber", "cellar")
    (tmp_path / "cellar.sensor").replace(tmp_path / "attic.sensor")
    wire = Wire(example, tmp_path)
    assert wire.outcomes(*wire.greet_board()) == 3 * [FORGED]
    assert wire.outcomes("hello cellar") == ["no sensor is named 'cellar'"]


@pytest.mark.parametrize("missing", [None, "sensor", "saber", "x25519"])
def test_the_key_needs_all_three_secrets(example, missing):
    """The protocol as the README gives it, by someone who has broken all but one part."""
    wire, ours = Wire(example), X25519PrivateKey.generate()
    wire.outcomes("hello attic")
    x, y = bytes.fromhex(wire.sent[0].split()[2]), ours.public_key().public_bytes_raw()
    server_key = example.PrivateKey.load(FOLDER / "server.pem").public_key()
    secret, ct = server_key.encapsulate()
    secrets = {
        "sensor": (FOLDER / "attic.sensor").read_bytes(),
        "saber": secret,
        "x25519": ours.exchange(X25519PublicKey.from_public_bytes(x)),
    }
    known = b"".join(bytes(32) if name == missing else value for name, value in secrets.items())
    said = b"saber-kem sensor 1" + server_key.public_bytes_raw() + x + y + ct + b"attic"
    nonce = (1).to_bytes(12, "little")
    cipher = ChaCha20Poly1305(sha3_256(known + sha3_256(said).digest()).digest())
    sealed = cipher.encrypt(nonce, (2150).to_bytes(2, "little"), None)
    lines = f"session {y.hex()} {ct.hex()}", f"reading {nonce.hex()} {sealed.hex()}"
    assert wire.outcomes(*lines) == [FORGED if missing else READINGS[0]]


@pytest.mark.parametrize(
    ("said", "cause"), [("", "gave no reading"), ("\nreading 00 zz\né\x1b\n", "line 3 refused")]
)
def test_the_server_names_what_went_wrong(example, said, cause):
    done = subprocess.run(
        [sys.executable, example.__file__, FOLDER, "--", "printf", "%s", said],
        env=os.environ | {"PYTHONPATH": str(ROOT / "python")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and cause in done.stderr
    assert "Traceback" not in done.stderr and "\x1b" not in done.stderr
