"""The test port with the masked call: its answers, its masks and its trigger."""

from itertools import count, repeat

import pytest
import unicorn

from saber_kem import conformance
from tests.firmware.harness import build, make, serve
from tests.firmware.mock_chip import PLL_READY, RCC_CR, RNG_DR, RNG_SR, run
from tests.library.harness.exchanges import exchange
from tests.sampling import sampled
from tools.catalog import BOARDS
from tools.emulator.emulator import Emulator
from tools.emulator.seed import TAG, seed_address
from tools.meter.machine import Machine

LEVELS = ("lightsaber", "saber", "firesaber")
HONEST = exchange("lightsaber")
REQUEST = f"decaps lightsaber {HONEST.sk.hex()} {HONEST.ct.hex()}"
# The writes that raise the pin, lower it, and make it an output.
TRIGGERS = {
    "stm32f4": [(0x4002_0018, 1 << 1), (0x4002_0018, 1 << 17), (0x4002_0000, 1 << 2)],
    "microbit": [(0x5000_0508, 1 << 3), (0x5000_050C, 1 << 3), (0x5000_070C, 3)],
    "fe310": [(0x1001_200C, 1 << 18), (0x1001_200C, 0), (0x1001_2008, 1 << 18)],
    "an505": [(0x5010_0004, 1), (0x5010_0004, 0), (0x5010_0010, 1)],
}
WATCHED = ("saber_mask_key", "saber_masked_decaps", "saber_join_shares")


@pytest.mark.parametrize("board", sampled(BOARDS, "stm32f4", "fe310", "microbit"))
def test_it_conforms_on_every_set_that_it_serves(board):
    with serve(f"TARGET={board}", "KIND=masked") as device:
        assert device.info.sets == (LEVELS[:2] if board in ("fe310", "microbit") else LEVELS)
        assert not conformance.run(device, records=1, rejections=2, bad_lines=False).failures


def test_other_sets_and_bad_keys_are_refused():
    bad_key = REQUEST.replace(HONEST.sk.hex(), "77" * len(HONEST.sk))
    lines = [f"keygen {name} {'00' * 96}" for name in ("usaber", "firesaber")] + [bad_key, REQUEST]
    done = make("serve", "TARGET=fe310", "KIND=masked", script="\n".join(lines).encode())
    _, *sets, key, good = done.stdout.decode().splitlines()
    assert sets == ["error not a masked set of this board"] * 2
    assert key.startswith("error") and "range" in key
    assert good == f"ok {HONEST.ss.hex()}"


@pytest.mark.parametrize(
    "settings",
    [
        ["serve", "TARGET=fe310", "KIND=stream"],
        ["serve", "TARGET=soc", "KIND=masked"],
        ["firmware", "PROGRAM=demo", "KIND=masked"],
    ],
)
def test_only_the_port_of_a_board_is_masked(settings):
    done = make(*settings, check=False)
    assert done.returncode and b"is not one of: " in done.stderr


def test_without_a_seed_nothing_is_decapsulated():
    with Emulator("stm32f4", build("port", "stm32f4", "KIND=masked")) as emulator:
        emulator.receive()
        emulator.send(REQUEST.encode())
        assert emulator.receive() == b"error no source of randomness"


def observe(board, registers, seed=None):
    """The writes to devices among the calls, and the masked key that is decapsulated with."""
    image, events, keys = build("port", board, "KIND=masked"), [], []
    machine = Machine(image, "rv32" if board == "fe310" else "m4")

    def enter(chip, _address, _size, name):
        events.append(name)
        if name == "saber_masked_decaps":  # the key lies before the ciphertext
            ct = chip.reg_read(machine.core.arguments[3])
            keys.append(bytes(chip.mem_read(ct - len(HONEST.sk), len(HONEST.sk))))

    def watch(chip):
        if seed:
            chip.mem_write(seed_address(image), TAG + seed)
        for name in WATCHED:
            at = machine.symbol(name) & ~1
            chip.hook_add(unicorn.UC_HOOK_BLOCK, enter, name, at, at)

    assert run(image, board, REQUEST, registers, events, watch) == f"ok {HONEST.ss.hex()}"
    return events, keys[0]


@pytest.mark.parametrize("board", BOARDS)
def test_the_trigger_spans_the_masked_call_alone(board):
    high, low, output = TRIGGERS[board]
    events, key = observe(board, {0x4000_D100: repeat(1)}, seed=bytes(32))
    mask, decaps, join = WATCHED
    seen = [event for event in events if event in (high, low, *WATCHED)]
    assert seen == [low, mask, high, decaps, low, join]
    assert output in events[: events.index(high)]
    assert HONEST.sk[:16] not in key and HONEST.sk[-32:] not in key


def test_the_masks_come_from_the_generator_or_the_seed():
    def generator(first):
        return {RCC_CR: repeat(PLL_READY), RNG_SR: repeat(1), RNG_DR: count(first)}

    sources = [(generator(0), None), (generator(1), None), ({}, bytes(32)), ({}, b"1" * 32)]
    assert len({observe("stm32f4", *source)[1] for source in sources}) == len(sources)
