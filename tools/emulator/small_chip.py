"""A CH32V003 under Unicorn, as far as our firmware uses it, with not a byte of memory to spare."""

from collections import deque
from collections.abc import Callable
from typing import Any

import unicorn
from unicorn import riscv_const

from tools.emulator.emulator import SILENCE_SECONDS, BoardError
from tools.meter.machine import DATA_ONLY, PAGE, PAINT

FLASH_BYTES, RAM, RAM_BYTES = 16384, 0x2000_0000, 2048
PERIPHERALS, PERIPHERAL_BYTES = 0x4001_0000, 0x1_2000
STATUS, DATA, CONTROL = 0x3800, 0x3804, 0x380C  # of USART1, among the peripherals
RECEIVED, CAN_SEND, ENABLED = 1 << 5, 1 << 7, 0x200C


class SmallChip:
    def __init__(self, flash: bytes) -> None:
        self._core = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
        self._core.ctl_set_cpu_model(riscv_const.UC_CPU_RISCV32_SIFIVE_E31)
        self._core.mem_map(0, FLASH_BYTES, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self._core.mem_write(0, flash)
        self._core.mem_map(RAM, PAGE, DATA_ONLY)
        self._core.mem_write(RAM, PAINT[:RAM_BYTES])
        self._core.mmio_map(PERIPHERALS, PERIPHERAL_BYTES, self._load, None, self._store, None)
        # RAM is half a page, so its end needs a watch of its own.
        accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        self._core.hook_add(accesses, self._watch_end, None, RAM + RAM_BYTES - 3, RAM + PAGE)
        self._core.hook_add(unicorn.UC_HOOK_MEM_INVALID, self._refuse)
        self._fault = ""
        self._registers: dict[int, int] = {}
        self._incoming, self._line = deque[int](), bytearray()

    def write_ram(self, address: int, data: bytes) -> None:
        self._core.mem_write(address, data)

    def ram(self) -> bytes:
        return bytes(self._core.mem_read(RAM, RAM_BYTES))

    def ram_used(self) -> int:
        """The stack lies lowest, so this is all from its deepest word up."""
        return (
            RAM_BYTES - next(at for at, byte in enumerate(self.ram()) if byte != PAINT[at]) // 4 * 4
        )

    def run(self, answer: Callable[[bytes], bytes]) -> None:
        """From reset until it halts. `answer` takes each line from the UART, and gives a reply."""
        self._answer = answer
        try:
            self._core.emu_start(0, -1, timeout=SILENCE_SECONDS * unicorn.UC_SECOND_SCALE)
        except unicorn.UcError as error:
            self._fault = self._fault or f"the processor faulted: {error}"
        if self._fault:
            raise BoardError(self._fault)
        if self._line != b"halted":
            raise BoardError(f"the board did not halt in {SILENCE_SECONDS} seconds")

    def _watch_end(self, core: Any, access: int, address: int, size: int, *_: Any) -> None:
        if address + size > RAM + RAM_BYTES:
            self._refuse(core, access, address)

    def _refuse(self, core: Any, _: int, address: int, *__: Any) -> bool:
        self._fault = self._fault or f"the chip has no such memory at {address:#x}"
        core.emu_stop()
        return False

    def _load(self, _: Any, offset: int, *__: Any) -> int:
        if offset == STATUS and self._registers.get(CONTROL) == ENABLED:
            return CAN_SEND | RECEIVED * bool(self._incoming)
        return self._incoming.popleft() if offset == DATA else self._registers.get(offset, 0)

    def _store(self, _: Any, offset: int, __: int, value: int, ___: Any) -> None:
        if offset != DATA:
            self._registers[offset] = value
        elif self._incoming:
            raise BoardError("the board went on with bytes unread, which its UART would lose")
        elif value != ord("\n"):
            self._line.append(value)
        elif self._line == b"halted":
            self._core.emu_stop()
        else:
            self._incoming += self._answer(bytes(self._line))
            self._line.clear()
