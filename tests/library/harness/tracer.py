"""Emulated cores that digest the branches and the memory addresses of each call."""

import ctypes
import re
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.process import Process
from tools import ROOT
from tools.meter.images import make
from tools.meter.machine import Machine


class Trace(NamedTuple):
    branches: int
    addresses: int


@cache
def _restorers():
    """The entries for cpu_restore_state in the offset table of Unicorn's library."""
    table = subprocess.check_output(["readelf", "-rW", uclib._name], text=True)
    entries = re.findall(r"^(\w+) .*JUMP_SLOT +(\w+) (cpu_restore_state_\w+) ", table, re.MULTILINE)
    _, offset, name = entries[0]
    base = ctypes.cast(uclib[name], ctypes.c_void_p).value - int(offset, 16)
    return [ctypes.c_void_p.from_address(base + int(entry, 16)) for entry, _, _ in entries]


@contextmanager
def _without_restoring(stub):
    """Before each memory hook Unicorn works out the exact pc, by decoding the block up to it. Our
    hooks need none. In unrolled code that takes most of the time, and it leaves the state of an IT
    block behind, so that the next branch's target would run as if still within."""
    originals = [entry.value for entry in _restorers()]
    for entry in _restorers():
        entry.value = ctypes.cast(stub, ctypes.c_void_p).value
    try:
        yield
    finally:
        for entry, original in zip(_restorers(), originals, strict=True):
            entry.value = original


class Tracer(Machine):
    def __init__(self, path, core):
        super().__init__(path, core)
        make("build/tracer.so")
        self._hooks = ctypes.CDLL(ROOT / "build/tracer.so")
        self._digests = ctypes.c_uint64(), ctypes.c_uint64()
        kinds = unicorn.UC_HOOK_BLOCK, unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        hooks = self._hooks.on_block, self._hooks.on_access
        for kind, hook, digest in zip(kinds, hooks, self._digests, strict=True):
            handle, everywhere = ctypes.c_size_t(), (ctypes.c_uint64(1), ctypes.c_uint64(0))
            arguments = ctypes.byref(handle), kind, hook, ctypes.byref(digest), *everywhere
            assert uclib.uc_hook_add(self.emulator._uch, *arguments) == 0

    def call(self, name, *arguments):
        for digest in self._digests:
            digest.value = 0
        with _without_restoring(self._hooks.leave_state_as_it_is):
            return super().call(name, *arguments)

    @property
    def trace(self):
        return Trace(*(digest.value for digest in self._digests))


class QemuTracer(Process):
    """For the programs that Unicorn cannot run."""

    def __init__(self, path, qemu):
        make("build/qemu_tracer.so")
        self._digests = tempfile.NamedTemporaryFile()  # noqa: SIM115
        name, *options = qemu.split()
        plugin = ["-plugin", ROOT / "build/qemu_tracer.so", "-d", "plugin"]
        super().__init__(path, [name, *plugin, "-D", self._digests.name, *options])

    def call(self, name, *arguments):
        result = super().call(name, *arguments)
        self.trace = Trace(*map(int, self._digests.readlines()[-1].split()))
        return result


def traces(saber, seed):
    """With one seed the ciphertext is valid, and with the other it is altered."""
    honest = exchange(saber.params.name, seed)
    for call in (
        lambda: saber.keygen(honest.keygen_coins),
        lambda: saber.encaps(honest.pk, honest.encaps_coins),
        lambda: saber.decaps(honest.sk, flip(honest.ct, 0) if seed else honest.ct),
        lambda: saber.check_secret_key(b"\x77" * len(honest.sk) if seed else honest.sk),
    ):
        call()
        yield saber.machine.trace
