"""The device client and the conformance suite, against devices with planted faults."""

import json
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from saber_kem import conformance
from saber_kem.device import Device, LinkError, RefusedError
from tests.firmware.harness import build
from tools.catalog import BOARDS

CHECK = [sys.executable, "-m", "saber_kem", "check", "--records", "1", "--command"]


def fake(fault="none"):
    return shlex.join([sys.executable, str(Path(__file__).with_name("fake_device.py")), fault])


@pytest.fixture
def check(cli, monkeypatch):
    monkeypatch.setattr("saber_kem._dialogue._QUIET", 0.001)  # a pipe loses nothing
    return lambda command, flags="": cli(f"check --records 1 {flags} --command", command)


def test_a_right_device_passes(check):
    printed = check(fake()).ok()
    for row in (
        "sets +lightsaber saber-plus3",
        "not checked +a-future-set",
        "known answers +6 of 6 passed",
        "rejections +12 of 12 passed",
        "bad lines +14 of 14 passed",
        "cycles +2 of 2 passed",  # one count each of keygen and encaps can be compared with nothing
        "other lines +1 passed over",
        "saber-plus3 +keygen 1000, encaps 1000, decaps 2000",
    ):
        assert re.search(row, printed)
    assert re.search("cycles +not reported", check(fake("uncounted"), "--set saber+").ok())


@pytest.mark.parametrize("start", ["none", "deaf-at-first", "started-long-ago"])
def test_attaching_at_any_time(scratch, start):
    with Device.spawn(fake(start)) as device:
        assert device.info[:2] == ("fake", "1.0")
        assert len(device.keygen("lightsaber", bytes(96))[0]) == 672
        assert device.cycles == 1000
        with pytest.raises(RefusedError, match="bad request"):
            device.keygen("lightsaber", bytes(95))
    with pytest.raises(LinkError, match="closed"):
        device.keygen("lightsaber", bytes(96))


@pytest.mark.parametrize(
    ("fault", "count", "name", "cause"),
    [
        ("wrong-ct", 1, "lightsaber record 0 encaps", "ct differs first at byte 5"),
        ("wrong-rejection", 6, "lightsaber ciphertext, bit 5887 flipped", "the rejection key"),
        ("extra-field", 1, "an extra field", "not `error REASON`"),
        ("leak", 1, "lightsaber decaps", "varies, from 2000 to 2007"),
        ("uncounted-rejections", 1, "lightsaber decaps", "6 of 7 replies have no count"),
        ("uncounted-decaps", 1, "lightsaber decaps", "7 of 7 replies have no count"),
        ("restart", 10, "lightsaber record 0 keygen", "the device restarted"),
        ("garble", 10, "lightsaber record 0 keygen", "not `ok HEX HEX`: 'ok zz'"),
    ],
)
def test_a_planted_fault_is_found(check, fault, count, name, cause):
    outcome = check(fake(fault), "--set lightsaber --json")
    failures = json.loads(outcome.out)["failures"]
    assert (outcome.status, len(failures), failures[0]["name"]) == (1, count, name)
    assert cause in failures[0]["failure"]


def test_what_a_device_says_stays_text(check):
    outcome = check(fake("escape"), "--set lightsaber --rejections 0 --verbose")
    assert outcome.status == 0 and "\x1b" not in outcome.out.decode() + outcome.err
    assert rb"fake 1.0\x1b[2J" in outcome.out
    assert "device: boot loader 1.2\ndevice: \\x1b]0;a title\\x07\n" in outcome.err


def test_jitter_can_be_allowed(check):
    assert b"FAILED lightsaber decaps" in check(fake("leak"), "--set lightsaber --jitter 6").out
    assert "decaps 2000 to 2007" in check(fake("leak"), "--set lightsaber --jitter 7").ok()


@pytest.mark.parametrize(
    ("command", "flags", "cause"),
    [
        ("sleep 600", "--timeout 0.2", "timed out: no answer to 'info' in 0.2 s"),
        ("exec yes 2>/dev/null", "--timeout 0.2", "timed out"),
        ("exec cat /dev/zero 2>/dev/null", "", "has no end"),
        ("true", "", "went away before it answered 'info'"),
        (fake("die"), "", "lightsaber record 0 keygen: the device went away"),
        (fake(), "--set firesaber", "lacks firesaber; it has lightsaber"),
    ],
    ids=["silent", "babbling", "endless", "dead", "dying", "unsuitable"],
)
def test_a_useless_device_gives_one_line(check, command, flags, cause):
    check(command, flags).fails(5, cause)


def test_a_device_that_hangs_is_ended_with_its_children(scratch):
    alive, held = os.pipe()
    with Device.spawn(f"sleep 600 & {fake('hang')}", pass_fds=[held]) as device:
        os.close(held)
        device.timeout = 0.2
        with pytest.raises(LinkError, match="record 0 keygen: timed out"):
            conformance.run(device)
    assert select.select([alive], [], [], 60)[0], "a process still holds the pipe"
    os.close(alive)


def test_sigterm_ends_the_command_too(scratch):
    line = [*CHECK, "read line; echo started >&2; sleep 600"]
    with subprocess.Popen(line, stderr=subprocess.PIPE) as check:
        check.stderr.readline()
        check.terminate()
        assert check.communicate(timeout=60)[1] == b""  # so nothing holds the pipe any more
    assert check.returncode == 128 + signal.SIGTERM


def test_a_missing_or_silent_port(cli):
    cli("check --port missing").fails(5, "cannot open missing: No such file")
    far_end, port = pty.openpty()
    cli("check --timeout 0.2 --port", os.ttyname(port)).fails(5, "timed out")
    os.close(far_end)
    os.close(port)


def test_a_terminal_serves_for_a_password_and_gets_a_progress_bar(scratch):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    then_read = f"{shlex.join([*CHECK, fake('password')])} && read word && echo got $word"
    line, shown = ["setsid", "--ctty", "--wait", "sh", "-c", then_read], b""
    with subprocess.Popen(line, stdin=terminal, stdout=terminal, stderr=terminal):
        try:
            for awaited, typed in (
                (b"Password", b"sesame\n"),
                (b"all passed", b"it\n"),
                (b"got it", b""),
            ):
                while awaited not in shown:
                    assert select.select([screen], [], [], 60)[0], shown
                    shown += os.read(screen, 4096)
                os.write(screen, typed)
        finally:
            os.close(screen)
            os.close(terminal)
    assert re.search(rb"checking: +\d+%.*\d+/32", shown) and b"sesame" not in shown


def test_firmware_on_the_serial_port_of_qemu(cli):
    line = [*BOARDS["fe310"].qemu.split(), "-kernel", build("port", "fe310"), "-serial", "pty"]
    line += ["-nodefaults", "-display", "none"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as qemu:
        try:
            port = re.search(r"/dev/\S+", qemu.stdout.readline())[0]
            for name in ("saber", "lightsaber+"):  # the second attaches long after `ready`
                printed = cli(f"check --records 1 --rejections 2 --set {name} --port {port}").ok()
                assert printed.endswith("all passed\n")
        finally:
            qemu.kill()
