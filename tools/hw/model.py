"""A Verilated design, through the functions of rtl/sim/model.h."""

import ctypes
import tempfile
from pathlib import Path
from typing import Self


class Model:
    def __init__(self, library: Path, seed: int) -> None:
        """The seed, from 1 up, decides the random initial state."""
        self.library = ctypes.CDLL(str(library))
        self.library.sim_open.restype = ctypes.c_void_p
        self.handle = ctypes.c_void_p(self.library.sim_open(seed))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.library.sim_close(self.handle)

    def state(self) -> bytes:
        """Every variable of the design, RAMs included."""
        with tempfile.NamedTemporaryFile() as file:
            self.library.sim_save(self.handle, file.name.encode())
            return Path(file.name).read_bytes()

    def restore(self, state: bytes) -> None:
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(state)
            self.library.sim_restore(self.handle, file.name.encode())
