"""The example in examples/sensor."""

import os
import subprocess
import sys

import pytest

from tests.firmware.harness import make
from tools.emulator.emulator import BOARDS
from tools.meter.images import ROOT

pytestmark = pytest.mark.xdist_group("sensor")

FOLDER = ROOT / "build/sensor/saber"
READINGS = ["reading 1: 21.50 C", "reading 2: 21.75 C", "reading 3: 22.00 C"]


@pytest.fixture(scope="module")
def runs():
    """By board: what the server printed, and the lines on the wire."""
    return {
        board: (
            make("sensor", f"BOARD={board}").stdout,
            (FOLDER / "uart.txt").read_text().splitlines(),
        )
        for board in BOARDS
    }


def altered(line):
    return line[:-1] + ("1" if line.endswith("0") else "0")


def test_the_server_gets_the_readings_of_every_board(runs):
    for printed, _ in runs.values():
        assert printed.decode().splitlines()[1:] == READINGS
    assert len({line for _, wire in runs.values() for line in wire}) == 4 * len(BOARDS)


@pytest.mark.parametrize(
    ("tamper", "accepted", "cause"),
    [
        (lambda session, a, b, c: [session, a, altered(b), c], [0, 2], "altered"),
        (lambda session, a, b, c: [altered(session), a], [], "altered"),
        (lambda session, a, b, c: [session, a, b, a, c], [0, 1, 2], "reading is a replay"),
        (lambda session, a, b, c: [session, a, session, a], [0], "session is a replay"),
        (lambda session, a, b, c: [session[:-2], a], [], "no session"),
        (lambda session, a, b, c: [session, "reading 00 zz", "é", a], [0], "line 3 refused"),
        (lambda session, a, b, c: [], [], "said nothing"),
    ],
)
def test_the_server_refuses_what_is_not_genuine(runs, tamper, accepted, cause):
    done = subprocess.run(
        [sys.executable, ROOT / "examples/sensor/server.py", FOLDER / "server.pem"],
        input="\n".join(tamper(*runs["fe310"][1])),
        env=os.environ | {"PYTHONPATH": str(ROOT / "python")},
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines()[1:] == [READINGS[index] for index in accepted]
    assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
