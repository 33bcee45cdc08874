"""A board under Unicorn, with mocks for its registers."""

from itertools import repeat

import unicorn
from elftools.elf.elffile import ELFFile

from tools import catalog
from tools.catalog import BOARDS
from tools.meter.machine import CORES

# Flash, RAM, the UART's registers to read and to write, and registers that always say "ready".
MAPS = {
    "fe310": (0x2001_0000, 0x8000_0000, 0x1001_3004, 0x1001_3000, [0x1000_8000, 0x1000_8004]),
    "stm32f4": (0x0800_0000, 0x2000_0000, 0x4000_4404, 0x4000_4404, [0x4000_4400]),
    "microbit": (0, 0x2000_0000, 0x4000_2518, 0x4000_251C, [0x4000_0100, 0x4000_2108, 0x4000_211C]),
    "an505": (0x1000_0000, 0x3800_0000, 0x5020_0000, 0x5020_0000, [0x5020_0004]),
}
PERIPHERALS = {
    "fe310": [0x0C00_0000, 0x1000_0000],
    "stm32f4": [0x4000_0000, 0x5000_0000, 0xE000_0000],
    "microbit": [0x4000_0000, 0x5000_0000],
    "an505": [0x5000_0000, 0xE000_0000],
}
RCC_CR, PLL_READY, RNG_SR, RNG_DR = 0x4002_3800, 1 << 25, 0x5006_0804, 0x5006_0808


def run(image, board, request, registers, written=None, watch=lambda chip: None):
    """From reset to the line after `ready`. Each register reads from an iterator, or as 0."""
    flash, ram, receive, transmit, ready = MAPS[board]
    name = BOARDS[board].core
    core, sent = CORES[catalog.CORES[name].machine or name], bytearray()
    registers = {receive: iter(f"\n{request}\n".encode()), **registers}  # the AN505 drops a byte
    # There, bit 0 says that the UART is full.
    registers |= dict.fromkeys(ready, repeat(0xFFFF_FFFE if board == "an505" else 0xFFFF_FFFF))

    def read(_, offset, __, base):
        return next(registers.get(base + offset, repeat(0)))

    def write(chip, offset, _, value, base):
        if written is not None:
            written.append((base + offset, value))
        if base + offset == transmit:
            sent.append(value)
            if sent.count(b"\n") == 2:
                chip.emu_stop()

    chip = unicorn.Uc(*core.emulator)
    chip.ctl_set_cpu_model(core.cpu)
    chip.mem_map(flash, 0x4_0000)
    chip.mem_map(ram, 0x2_0000)
    for base in PERIPHERALS[board]:
        chip.mmio_map(base, 0x40_0000, read, base, write, base)
    with image.open("rb") as file:
        elf = ELFFile(file)
        for segment in elf.iter_segments("PT_LOAD"):
            chip.mem_write(segment["p_paddr"], segment.data())
    if core.thumb:
        chip.reg_write(core.sp, int.from_bytes(chip.mem_read(flash, 4), "little"))
    watch(chip)
    chip.emu_start(elf["e_entry"], 0xFFFF_FFF0, count=50_000_000)
    return sent.decode().splitlines()[1]
