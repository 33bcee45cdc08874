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
        for name, own in (
            ("read_register", uclib.uc_reg_read),
            ("write_register", uclib.uc_reg_write),
        ):
            ctypes.c_void_p.in_dll(self._hooks, name).value = ctypes.cast(
                own, ctypes.c_void_p
            ).value
        thumb2 = self.core.thumb and not core.startswith("m0")
        on_access = self._hooks.on_thumb2_access if thumb2 else self._hooks.on_access
        hooks = self._hooks.on_block, on_access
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
