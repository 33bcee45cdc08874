"""The simulated coprocessor, through the functions of rtl/sim/coprocessor.cpp."""

import ctypes
from pathlib import Path

from saber_kem.sets import ParameterSet
from tools.hw import TOP, ToolError, regmap, verilate
from tools.hw.model import Model

OKAY, SLVERR, DECERR = 0, 2, 3
OPERATIONS = ("keygen", "encaps", "decaps")


def command_word(operation: str, params: ParameterSet | None = None) -> int:
    level = regmap.codes("level")[params.name.upper()] if params else 0
    return regmap.encode(
        "COMMAND", operation=regmap.codes("operation")[operation.upper()], level=level
    )


def key_windows(params: ParameterSet, sk: bytes) -> dict[str, bytes]:
    s, pk = sk[: params.secret_bytes], sk[params.secret_bytes : -64]
    return {"KEY_S": s, "KEY_PUBLIC": pk, "KEY_HASH": sk[-64:-32], "KEY_Z": sk[-32:]}


class Core(Model):
    """A core that has finished the wipe after its reset. A place is a name or an address."""

    def __init__(self, config: str, seed: int = 1, simulator: Path | None = None) -> None:
        super().__init__(simulator or verilate.coprocessor(config), seed)
        self.library.sim_read.restype = ctypes.c_uint32
        self.library.sim_probe.restype = ctypes.c_void_p
        self.wait()

    @staticmethod
    def address(place: str | int) -> int:
        return regmap.addresses()[place].start if isinstance(place, str) else place

    def read(self, place: str | int) -> int:
        return int(self.library.sim_read(self.handle, self.address(place)))

    def write(self, place: str | int, value: int) -> None:
        self.library.sim_write(self.handle, self.address(place), ctypes.c_uint32(value))

    @property
    def response(self) -> int:
        """To the latest transfer."""
        return int(self.library.sim_response(self.handle))

    @property
    def irq(self) -> bool:
        return bool(self.library.sim_irq(self.handle))

    def tick(self, cycles: int = 1) -> None:
        self.library.sim_tick(self.handle, cycles)

    def reset(self) -> None:
        self.library.sim_reset(self.handle)

    def probe(self, path: str) -> ctypes.c_uint8:
        """A live view of a signal of rtl/sim/probes.vlt."""
        scope, _, name = f"TOP.{TOP}.u_core.{path}".rpartition(".")
        if not (found := self.library.sim_probe(self.handle, scope.encode(), name.encode())):
            raise ToolError(f"{path} is no probe")
        return ctypes.c_uint8.from_address(found)

    def send(self, **windows: bytes) -> None:
        for window, data in windows.items():
            for at in range(0, len(data), 4):
                self.write(self.address(window) + at, int.from_bytes(data[at : at + 4], "little"))

    def load(self, program: list[int]) -> None:
        self.send(PROGRAM=b"".join(word.to_bytes(4, "little") for word in program))

    def fetch(self, window: str, size: int | None = None) -> bytes:
        addresses = regmap.addresses()[window][:size:4]
        return b"".join(self.read(address).to_bytes(4, "little") for address in addresses)

    def status(self) -> dict[str, int]:
        return regmap.decode("STATUS", self.read("STATUS"))

    def error(self) -> str:
        return {code: name for name, code in regmap.codes("error").items()}[self.status()["error"]]

    def start(self, operation: str, params: ParameterSet | None = None) -> None:
        self.write("COMMAND", command_word(operation, params))

    def wait(self) -> None:
        for _ in range(4000):
            if not self.status()["busy"]:
                return
            self.tick(250)
        raise ToolError("the core stays busy")

    def run(self, operation: str, params: ParameterSet | None = None) -> int:
        """Gives the cycles."""
        self.start(operation, params)
        self.wait()
        return self.read("CYCLES")
