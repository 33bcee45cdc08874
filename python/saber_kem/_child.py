"""A command that serves on its standard streams, and ends together with all that it started."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock, Thread
from typing import Any


class Child:
    """It has a process group of its own, so the system stops it when it turns to the terminal, as
    for a password. It is then lent the terminal, as by a shell's `fg`."""

    def __init__(self, command: str | Sequence[str | os.PathLike[str]], **popen: Any) -> None:
        self._process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            process_group=0 if sys.platform != "win32" else None,
            **popen,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._loan: tuple[int, list[Any]] | None = None  # the terminal, and its settings before
        self._lending = Lock()
        if hasattr(os, "waitid"):
            Thread(target=self._lend_terminal_on_demand, daemon=True).start()

    def read(self) -> bytes:
        if not (data := self._output.read(4096)):
            self._output.close()
        return bytes(data)

    def write(self, data: bytes) -> None:
        self._input.write(data)

    def close(self) -> None:
        self._input.close()
        self._wait()
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGTERM)  # lets a wrapper end its emulator
                self._wait()
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self.take_terminal_back()

    def take_terminal_back(self) -> None:
        with self._lending:
            if self._loan:
                import termios

                (terminal, settings), self._loan = self._loan, None
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTTOU})
                with suppress(OSError, termios.error):  # it may have hung up
                    os.tcsetpgrp(terminal, os.getpgrp())
                    termios.tcsetattr(terminal, termios.TCSANOW, settings)  # echo, above all
                signal.pthread_sigmask(signal.SIG_SETMASK, before)
                os.close(terminal)

    def _wait(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)

    def _lend_terminal_on_demand(self) -> None:
        import termios

        pid = self._process.pid
        with suppress(OSError, termios.error):  # it has ended, or there is no terminal
            while stop := os.waitid(os.P_PID, pid, os.WSTOPPED):
                if stop.si_status not in (signal.SIGTTIN, signal.SIGTTOU):
                    continue
                with self._lending, open(os.ctermid(), "rb", buffering=0) as terminal:  # noqa: PTH123
                    if os.tcgetpgrp(terminal.fileno()) != os.getpgrp():
                        return  # not ours to lend
                    self._loan = os.dup(terminal.fileno()), termios.tcgetattr(terminal)
                    os.tcsetpgrp(terminal.fileno(), pid)
                    os.killpg(pid, signal.SIGCONT)
