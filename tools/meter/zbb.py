"""Gives Unicorn's RV32 the Zbb extension, through the hook in zbb.c."""

import ctypes
import subprocess
from functools import cache
from typing import Any

import unicorn
from unicorn import riscv_const as riscv
from unicorn.unicorn_py3.unicorn import uclib

from tools import ROOT

HOOK = "build/zbb.so"


class _Calls(ctypes.Structure):
    _fields_ = (("functions", ctypes.c_void_p * 3), ("x0", ctypes.c_int), ("pc", ctypes.c_int))


@cache
def _hook() -> tuple[Any, _Calls]:
    subprocess.run(["make", "-s", HOOK], cwd=ROOT, check=True, stdin=subprocess.DEVNULL)
    functions = (uclib.uc_reg_read, uclib.uc_reg_write, uclib.uc_mem_read)
    addresses = tuple(ctypes.cast(function, ctypes.c_void_p) for function in functions)
    calls = _Calls(addresses, riscv.UC_RISCV_REG_X0, riscv.UC_RISCV_REG_PC)
    return ctypes.CDLL(str(ROOT / HOOK)).on_trap, calls


def add_zbb(emulator: Any) -> None:
    on_trap, calls = _hook()
    handle, everywhere = ctypes.c_size_t(), (ctypes.c_uint64(1), ctypes.c_uint64(0))
    hook = unicorn.UC_HOOK_INTR, on_trap, ctypes.byref(calls)
    if uclib.uc_hook_add(emulator._uch, ctypes.byref(handle), *hook, *everywhere):
        raise RuntimeError("Unicorn refused the hook for Zbb")
