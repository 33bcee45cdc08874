"""A program on a board under QEMU, with its UART as lines. Needs the standard library alone."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from tools.catalog import BOARDS

SILENCE_SECONDS = 60


class BoardError(Exception):
    """The board died, fell silent or reported a failure."""


class Emulator:
    def __init__(self, board: str, image: Path | None, options: Sequence[str] = ()) -> None:
        command = [
            *BOARDS[board].qemu.split(),
            *(["-kernel", str(image)] if image else []),
            *options,
        ]
        command += ["-nodefaults", "-display", "none", "-serial", "stdio"]
        if sys.platform == "linux":  # so that QEMU cannot outlive a parent that is killed
            command = ["setpriv", "--pdeathsig", "KILL", *command]
        self._messages = TemporaryFile()  # noqa: SIM115 (closed on exit)
        self._qemu = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._messages, bufsize=0
        )
        assert self._qemu.stdin and self._qemu.stdout
        self._input, self._output = self._qemu.stdin.fileno(), self._qemu.stdout.fileno()
        self._received = b""

    def __enter__(self) -> "Emulator":
        return self

    def __exit__(self, *_: object) -> None:
        with self._qemu, self._messages:
            self._qemu.kill()

    def send(self, line: bytes) -> None:
        """The board must have spoken first: until then its UART may drop bytes."""
        unsent = line + b"\n"
        try:
            while unsent:
                unsent = unsent[os.write(self._input, unsent) :]
        except BrokenPipeError:
            raise self._died() from None

    def receive(self) -> bytes:
        while b"\n" not in self._received:
            if not select.select([self._output], [], [], SILENCE_SECONDS)[0]:
                raise BoardError(f"the board said nothing for {SILENCE_SECONDS} seconds")
            if not (more := os.read(self._output, 1 << 16)):
                raise self._died()
            self._received += more
            if b"\n" not in more:
                time.sleep(0.002)  # QEMU writes byte by byte, and waking for each is costly
        line, _, self._received = self._received.partition(b"\n")
        if line == b"error processor fault":
            raise BoardError("the processor faulted")
        return line

    def _died(self) -> BoardError:
        self._qemu.wait()
        self._messages.seek(0)
        reason = self._messages.readline().decode(errors="replace").strip()
        return BoardError(f"the emulator stopped: {reason or 'it gave no reason'}")
