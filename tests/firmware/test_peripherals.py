"""What QEMU lacks (cycle counters, the STM32's generator), against mocks of their registers."""

import re
from itertools import count, repeat

import pytest
import unicorn
from elftools.elf.elffile import ELFFile

from saber_kem import model
from saber_kem.sets import SETS
from tests.firmware.harness import build
from tools.emulator.emulator import BOARDS
from tools.meter.machine import CORES

SABER = SETS["saber"]
PK, _ = model.keygen(SABER, bytes(96))

# Flash, RAM, the UART's registers to read and to write, and registers that always say "ready".
MAPS = {
    "fe310": (0x2001_0000, 0x8000_0000, 0x1001_3004, 0x1001_3000, [0x1000_8000, 0x1000_8004]),
    "stm32f4": (0x0800_0000, 0x2000_0000, 0x4000_4404, 0x4000_4404, [0x4000_4400]),
    "microbit": (0, 0x2000_0000, 0x4000_2518, 0x4000_251C, [0x4000_0100, 0x4000_2108, 0x4000_211C]),
}
PERIPHERALS = {
    "fe310": [0x0C00_0000, 0x1000_0000],
    "stm32f4": [0x4000_0000, 0x5000_0000, 0xE000_0000],
    "microbit": [0x4000_0000, 0x5000_0000],
}
RCC_CR, PLL_READY, RNG_SR, RNG_DR = 0x4002_3800, 1 << 25, 0x5006_0804, 0x5006_0808
DBGMCU_CR = 0xE004_2004


def reply(program, board, request, registers, written=None):
    """Runs from reset to the line after `ready`. Each register reads from an iterator, or as 0."""
    flash, ram, receive, transmit, ready = MAPS[board]
    core, sent = CORES[BOARDS[board].core], bytearray()
    registers = {receive: iter(request.encode() + b"\n"), **registers}
    registers |= dict.fromkeys(ready, repeat(0xFFFF_FFFF))

    def read(_, offset, __, base):
        return next(registers.get(base + offset, repeat(0)))

    def write(chip, offset, _, value, base):
        if written is not None:
            written[base + offset] = value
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
    with build(program, board).open("rb") as file:
        elf = ELFFile(file)
        for segment in elf.iter_segments("PT_LOAD"):
            chip.mem_write(segment["p_paddr"], segment.data())
    if core.thumb:
        chip.reg_write(core.sp, int.from_bytes(chip.mem_read(flash, 4), "little"))
    chip.emu_start(elf["e_entry"], 0xFFFF_FFF0, count=50_000_000)
    return sent.decode().splitlines()[1]


@pytest.mark.parametrize(
    ("board", "registers", "cycles"),
    [
        ("fe310", {0x1001_4060: repeat(1)}, r"\d+"),
        ("stm32f4", {0xE000_1004: iter([0xFFFF_FFF0, 1_000_000])}, "1000016"),
        ("microbit", {0x4000_040C: repeat(0x1_0001), 0x4000_8540: iter([5, 4205])}, "4200"),
    ],
)
def test_silicon_reports_cycles(board, registers, cycles):
    answer = reply("port", board, f"keygen saber {'00' * 96}", registers)
    assert re.fullmatch(f"ok {PK.hex()} [0-9a-f]+ cycles={cycles}", answer)


def test_the_stm32_keeps_its_debug_clock_on_in_sleep():
    written = {}
    reply("port", "stm32f4", "info", {DBGMCU_CR: repeat(0x20)}, written)
    assert written[DBGMCU_CR] == 0x21  # and what a probe has set stays set


def encapsulate_on_stm32(status, words):
    registers = {RCC_CR: repeat(PLL_READY), RNG_SR: status, RNG_DR: words}
    return reply("demo", "stm32f4", f"public-key saber {PK.hex()}", registers)


def test_the_stm32_draws_coins_from_its_generator():
    coins = b"".join((0x0102_0304 * n).to_bytes(4, "little") for n in range(1, 9))
    _, ct = model.encaps(SABER, PK, coins)
    assert encapsulate_on_stm32(repeat(1), count(0, 0x0102_0304)) == f"ciphertext saber {ct.hex()}"


@pytest.mark.parametrize(
    ("status", "words"),
    [(repeat(0), count()), (repeat(1), repeat(7)), (iter([1] * 10 + [0x45] * 2), count())],
    ids=["never ready", "stuck", "seed error"],
)
def test_a_failing_generator_stops_the_exchange(status, words):
    assert encapsulate_on_stm32(status, words) == "error no source of randomness"
