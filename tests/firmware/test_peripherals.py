"""What QEMU lacks (cycle counters, the STM32's generator), against mocks of their registers."""

import re
from itertools import count, repeat

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.firmware.harness import build
from tests.firmware.mock_chip import PLL_READY, RCC_CR, RNG_DR, RNG_SR, run

SABER = SETS["saber"]
PK, _ = model.keygen(SABER, bytes(96))
DBGMCU_CR = 0xE004_2004


def reply(program, board, request, registers, written=None):
    return run(build(program, board), board, request, registers, written)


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
    written = []
    reply("port", "stm32f4", "info", {DBGMCU_CR: repeat(0x20)}, written)
    assert dict(written)[DBGMCU_CR] == 0x21  # and what a probe has set stays set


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
