"""The client on a noisy line, to a UART that holds one byte. Time is simulated."""

from collections import deque
from functools import cache
from queue import Empty, Queue
from types import SimpleNamespace

import pytest

from saber_kem import conformance
from saber_kem.device import Device, LinkError
from tests.python import fake_device

BYTE = 10 / 115200  # seconds


@cache
def answer(fault, line):
    return fake_device.answer(fault, line.decode("latin-1").split()).encode() + b"\n"


class Board:
    """As the STM32F4's USART: while the program works or sends, the first byte that arrives is
    kept, and the others are lost. `inward` and `outward` may alter the n-th line each way."""

    def __init__(self, fault="none", inward=None, outward=None, waiting=b"", delay=0.001, boot=0):
        self.fault, self.delay = fault, delay
        self.inward, self.outward = (
            inward or (lambda n, line: line),
            outward or (lambda n, line: line),
        )
        self.now = self.wire_free = 0
        self.deaf_until = self.busy_until = boot
        self.line, self.holding = waiting, False
        self.heard = self.said = 0
        self.sent = deque([(boot, b"ready fake\n")] if boot else [])

    def put(self, data):
        if not data:
            return
        self.wire_free = max(self.wire_free, self.now)
        self.heard += 1
        for byte in self.inward(self.heard - 1, data):
            self.wire_free += BYTE
            busy = self.wire_free < self.busy_until
            if self.wire_free >= self.deaf_until and not (busy and self.holding):
                self.holding = busy
                self.take(byte)

    def take(self, byte):
        self.line += bytes([byte])
        if byte == ord("\n"):
            line, self.line = self.line, b""
            if line.strip():
                reply = self.outward(self.said, answer(self.fault, line))
                self.said += 1
                self.busy_until = max(self.busy_until, self.wire_free) + self.delay
                for part in reply.splitlines(keepends=True):
                    self.busy_until += BYTE * len(part)
                    self.sent.append((self.busy_until, part))

    def get(self, timeout):
        if not self.sent or self.sent[0][0] > self.now + timeout:
            self.now += timeout + 1e-9
            raise Empty
        when, data = self.sent.popleft()
        self.now = max(self.now, when)
        return data

    get_nowait = Queue().get_nowait


@pytest.fixture
def attach(monkeypatch):
    def to(board, on_noise=None):
        clock = SimpleNamespace(monotonic=lambda: board.now)
        monkeypatch.setattr("saber_kem._dialogue.time", clock)
        monkeypatch.setattr("saber_kem._link.time", clock)
        monkeypatch.setattr("saber_kem._link.Queue", lambda maxsize=0: board)
        monkeypatch.setattr("saber_kem._link.Thread", lambda **_: SimpleNamespace(start=int))
        return Device(None, None, int, 30, 30, on_noise)

    return to


def failures(device, **options):
    assert device.info == ("fake", "1.0", (*fake_device.OFFERED, "a-future-set"))
    report = conformance.run(device, ["lightsaber"], records=1, rejections=2, **options)
    return [failure.name for failure in report.failures]


def once(number, change):
    return lambda n, line: change(line) if n == number else line


@pytest.mark.parametrize(
    "state",
    [
        {},
        {"waiting": b"\xff"},
        {"waiting": b"keygen lightsaber 00"},
        {"boot": 0.0002},
        {"boot": 5},
        {"delay": 0.245},
        {"delay": 1.5, "waiting": b"x"},
    ],
    ids=str,
)
def test_attaching(attach, state):
    assert not failures(attach(Board(**state)))


SLIPS = {
    "first byte lost": lambda line: line[1:],
    "a byte lost": lambda line: line[: len(line) // 2] + line[len(line) // 2 + 1 :],
    "line end lost": lambda line: line[:-1],
    "line lost": lambda line: b"",
    "stray byte before": lambda line: b"\0" + line,
    "stray letter before": lambda line: b"x" + line,
    "stray byte within": lambda line: line[:3] + b"\xfe" + line[3:],
    "stray byte after": lambda line: line + b"x",
    "stray line end": lambda line: line[: len(line) // 2] + b"\n" + line[len(line) // 2 :],
}


@pytest.mark.parametrize("way", ["inward", "outward"])
@pytest.mark.parametrize("slip", SLIPS)
def test_one_slip_in_any_line_changes_no_verdict(attach, way, slip, long_run):
    """The lines are those of attaching, of each operation, and of the first bad lines."""
    for number in range(10):
        device = attach(Board(**{way: once(number, SLIPS[slip])}))
        assert not failures(device, bad_lines=long_run or number > 6), number
    for number in range(7):
        device = attach(Board("wrong-ct", **{way: once(number, SLIPS[slip])}))
        assert failures(device, bad_lines=False) == ["lightsaber record 0 encaps"], number


@pytest.mark.parametrize(
    "log",
    [
        b"[%d.000] tick\r\n",
        b"\x1b[0;32mI (%d) wifi: up\x1b[0m\r\n\x1b[0m",
        b"\xff\0\x80 %d\n",
        b"%d%% done\r",
        b"error: sensor %d\n",
        b"error reading sensor %d\n",
        b"ok wifi is up %d\n",
        b"ready for job %d\n",
    ],
)
@pytest.mark.parametrize("before", [True, False])
def test_a_log_line_beside_every_reply_is_passed_over(attach, log, before):
    def logging(n, reply):
        return log % n + reply if before else reply + log % n

    shown = []
    assert not failures(attach(Board(outward=logging), shown.append))
    assert len(shown) > 20 and all(map(str.isprintable, shown))
    lenient = attach(Board("extra-field", outward=logging))
    assert failures(lenient) == ["an extra field"]


def test_repeats_are_counted(attach):
    device = attach(Board(inward=once(2, SLIPS["a byte lost"])))
    assert not failures(device) and device.repeated == 1


def test_a_wrong_answer_gets_no_second_chance(attach):
    device = attach(Board(outward=once(2, lambda line: b"ok 00" + line[5:])))
    assert failures(device) == ["lightsaber record 0 keygen"]


def test_a_check_that_the_line_never_lets_through_is_no_success(attach):
    def lossy(n, line):
        return line[:-9] + line[-8:] if line.startswith(b"encaps") else line

    assert failures(attach(Board(inward=lossy))) == ["lightsaber record 0 encaps"]
    with pytest.raises(LinkError, match="encaps: timed out"):
        failures(attach(Board(inward=lambda n, line: b"" if b"encaps" in line else line)))


def test_a_bad_line_that_is_refused_only_for_a_lost_byte_is_no_success(attach):
    slips = iter([SLIPS["a byte lost"]])

    def lossy(n, line):
        return next(slips, bytes)(line) if line.endswith(b" 00\n") else line

    assert failures(attach(Board("extra-field", inward=lossy))) == ["an extra field"]


def test_a_device_that_refuses_one_line_twice_fails(attach):
    device = attach(Board(outward=lambda n, line: line * 2 if b"error" in line else line))
    assert len(failures(device)) == 13


def test_the_wrong_baud_rate_shows_in_the_error(attach):
    with pytest.raises(LinkError, match=r"no answer to 'info'.*no reply: '\\xf8\\x80'"):
        attach(Board(outward=lambda n, line: b"\xf8\x80\n"))
