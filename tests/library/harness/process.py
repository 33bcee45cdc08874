"""A hosted build behind agent.c, with the interface of tools.meter.machine.Machine."""

import contextlib
import hashlib
import subprocess
import tempfile

from elftools.elf.elffile import ELFFile

from tests.library.harness.memory import native, pointer_code
from tools.meter.machine import Fault, written_part

SLOTS, SLOT_BYTES, STACK_BYTES = 64, 1 << 18, 1 << 16
PAINT = hashlib.shake_128().digest(STACK_BYTES)
PLACE, WRITE, READ, CALL, TAINT, COMPLAINTS = range(6)
VALGRIND = "valgrind", "--quiet", "--error-limit=no"


class Process:
    def __init__(self, path, launcher=()):
        with path.open("rb") as file:
            elf = ELFFile(file)
            self.pointer_bytes = elf.elfclass // 8
            self.byte_order = "<" if elf.little_endian else ">"
            table = elf.get_section_by_name(".symtab").iter_symbols()
            self.symbols = {symbol.name: symbol["st_value"] for symbol in table}
        self._command = [*launcher, path]
        self._start()

    def _start(self):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log}
        self._child = subprocess.Popen(self._command, **pipes)
        self._slots, self._stack_top = self._receive_word(), self._receive_word()
        self._used = 0

    def log(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def _send(self, *words, data=b""):
        padded = [*words, *[0] * (12 - len(words))]
        self._child.stdin.write(native(self, pointer_code(self), padded) + data)

    def _receive(self, size):
        with contextlib.suppress(BrokenPipeError):
            self._child.stdin.flush()
        data = self._child.stdout.read(size)
        if len(data) != size:
            fault = Fault(f"the process ended with {self._child.wait()}\n{self.log()}")
            if hasattr(self, "_slots"):
                self._start()  # for the next test
            raise fault
        return data

    def _receive_word(self):
        order = "little" if self.byte_order == "<" else "big"
        return int.from_bytes(self._receive(self.pointer_bytes), order)

    def symbol(self, name):
        return self.symbols[name]

    def allocate(self, content, misalignment=0, *, read_only=False):
        """A buffer that ends, alignment allowing, at a page that cannot be touched."""
        assert self._used < SLOTS and len(content) < SLOT_BYTES - 512
        slot = self._slots + 2 * SLOT_BYTES * self._used
        address = (slot + SLOT_BYTES - len(content) - misalignment) // 8 * 8 + misalignment
        self._used += 1
        self._send(PLACE, slot, address, len(content), read_only, data=content)
        return address

    def free_all(self):
        self._used = 0

    def write(self, address, data):
        self._send(WRITE, address, len(data), data=data)

    def read(self, address, size):
        self._send(READ, address, size)
        return self._receive(size)

    def call(self, name, *arguments):
        self._send(CALL, self.symbols[name], *arguments)
        return self._receive_word()

    def paint_stack(self):
        self.write(self._stack_top - STACK_BYTES, PAINT)

    def dead_stack(self):
        return written_part(self.read(self._stack_top - STACK_BYTES, STACK_BYTES), PAINT)

    def taint(self, address, size):
        """Under Valgrind, a branch or an address that depends on these bytes is a complaint."""
        self._send(TAINT, address, size)

    def complaints(self):
        self._send(COMPLAINTS)
        return self._receive_word()
