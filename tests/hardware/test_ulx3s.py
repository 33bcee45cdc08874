"""The top level of the bitstream, from its pins, with the firmware that its RAM starts with."""

import os
import pty
import select
import tty
from concurrent.futures import ThreadPoolExecutor

import pytest

from saber_kem import conformance
from saber_kem.device import Device
from tests.firmware.harness import make
from tools import ROOT
from tools.hw import ToolError, ulx3s
from tools.hw.model import Model

pytestmark = pytest.mark.xdist_group("ulx3s")

BAUD = 115_200
NOTHING = -1


class Board(Model):
    def exchange(self, byte=NOTHING, baud=BAUD):
        heard = self.library.sim_exchange(self.handle, byte, baud)
        return b"" if heard == NOTHING else bytes([heard])  # raises on a framing error

    def ask(self, request, baud=BAUD):
        """Sends without a pause, and listens until a line ends or 20 frames pass in silence."""
        reply, silence = b"".join(self.exchange(byte, baud) for byte in request), 0
        while silence < 20 and not reply.endswith(b"\n"):
            heard = self.exchange(baud=baud)
            reply, silence = reply + heard, 0 if heard else silence + 1
        return reply

    @property
    def lit(self):
        return bool(self.library.sim_led(self.handle) & 1)


@pytest.fixture(scope="module")
def simulator():
    make("fpga-firmware")
    return ulx3s.simulator("smop8", ROOT / "build/firmware/fpga-driver.bin")


@pytest.fixture
def board(simulator):
    with Board(simulator, seed=1) as opened:
        assert opened.ask(b"") == b"ready soc\n"
        yield opened


@pytest.mark.parametrize("error", [-0.03, 0.03])
def test_no_byte_of_a_request_is_lost_though_the_adapter_is_off(board, error):
    request = b"\n\r\nkeygen saber " + b"0123456789abcdef" * 2 + b"\r\n"
    assert board.ask(request, round(BAUD * (1 + error))) == b"error wrong length of coins\n"


def test_the_button_starts_the_firmware_again(board):
    assert board.lit and not board.ask(b"inf")
    board.library.sim_button(board.handle, True)
    assert not board.exchange() and not board.lit
    board.library.sim_button(board.handle, False)
    assert board.ask(b"") == b"ready soc\n"
    assert board.ask(b"info\n").startswith(b"ok soc ")


@pytest.mark.long
def test_an_exchange_conforms_on_its_serial_port(board):
    """As `saber-kem check --port` does it, but without the bad lines, which are 55,000 bytes."""
    adapter, port = pty.openpty()

    def check():
        with Device.serial(os.ttyname(port), timeout=3600) as device:
            report = conformance.run(
                device, ["lightsaber"], records=1, rejections=1, bad_lines=False
            )
            return list(report.cycles), report.failures, device.repeated

    tty.setraw(port)
    with ThreadPoolExecutor() as host:
        outcome = host.submit(check)
        while not outcome.done():
            waiting = select.select([adapter], [], [], 0)[0]
            os.write(adapter, board.exchange(os.read(adapter, 1)[0] if waiting else NOTHING))
    assert outcome.result() == (["lightsaber"], [], 0)
    os.close(adapter)
    os.close(port)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("FPGA=arty", b"FPGA=arty is not one of: ulx3s"),
        ("CONFIG=smop3", b"CONFIG=smop3 is not one of: smop2"),
        ("CONFIG=tmvp", b"tmvp does not fit the ULX3S"),
    ],
)
def test_what_cannot_be_built_is_refused_at_once(setting, message):
    done = make("bitstream", setting, check=False)
    assert done.returncode and message in done.stderr and not done.stdout


def clock_line(mhz, word):
    return f"Info: Max frequency for clock '$glbnet$clk': {mhz} MHz ({word} at 50.00 MHz)\n"


def test_the_clock_after_routing_decides():
    placed, routed = clock_line(48.10, "FAIL"), clock_line(51.20, "PASS")
    assert "meets its clock of 50 MHz: it reaches 51.2" in ulx3s.verdict("smop8", placed + routed)
    with pytest.raises(ToolError, match=r"misses its clock of 50 MHz: it reaches 48\.1"):
        ulx3s.verdict("smop8", routed + placed)


def test_a_design_too_large_names_what_it_lacks():
    log = "Info: \t TRELLIS_FF: 9/ 83640 0%\nInfo: \t TRELLIS_COMB:   88658/  83640   106%\n"
    with pytest.raises(ToolError, match=r"it needs 88658 TRELLIS_COMB of 83640$"):
        ulx3s.verdict("mine", log)
