"""An emulated core that digests the branches and the memory addresses of each call."""

import ctypes
from typing import NamedTuple

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from tools.meter.images import ROOT, make
from tools.meter.machine import Machine


class Trace(NamedTuple):
    branches: int
    addresses: int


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
        return super().call(name, *arguments)

    @property
    def trace(self):
        return Trace(*(digest.value for digest in self._digests))
