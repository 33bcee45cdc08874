"""A level-3 exchange on an RV32EC chip with 2 KB of RAM and 16 KB of flash."""

import re
import subprocess

import pytest
from elftools.elf.elffile import ELFFile

from tests.firmware.harness import make
from tools import ROOT
from tools.emulator.emulator import BoardError
from tools.emulator.small_chip import FLASH_BYTES, RAM, RAM_BYTES, SmallChip
from tools.emulator.streamed_demo import provision
from tools.meter.images import flash_content

pytestmark = pytest.mark.xdist_group("small chip")


@pytest.fixture(scope="module")
def image():
    make("extension")
    return ROOT / make("firmware-2k").stdout.decode().strip()


def test_the_demo():
    assert re.search(rb"agree on [0-9a-f]{64}\n", make("demo-2k").stdout)


def test_the_chip_agrees_a_key_and_keeps_none(image):
    chip, server = provision(image)
    chip.run(server.answer)
    assert len(server.key) == 32
    assert not any(server.key[at : at + 8] in chip.ram() for at in range(0, 32, 8))


def test_an_altered_ciphertext_gives_another_key(image):
    chip, server = provision(image)
    with pytest.raises(BoardError, match="another key"):
        chip.run(lambda line: server.answer(line)[::-1])


def test_without_a_seed_nothing_is_sent(image):
    lines = []
    SmallChip(flash_content(image)).run(lambda line: lines.append(line) or b"")
    assert lines == [b"error no source of randomness"]


def test_the_code_is_rv32ec(image):
    """The emulator would run more than that."""
    with image.open("rb") as file:
        symbols = ELFFile(file).get_section_by_name(".symtab").iter_symbols()
        end = max(s["st_value"] + s["st_size"] for s in symbols if s["st_info"].type == "STT_FUNC")
    options = ["-d", "-M", "numeric,no-aliases", f"--stop-address={end}", image]
    listing = subprocess.check_output(["riscv64-unknown-elf-objdump", *options], text=True)
    assert re.search(r"\tc\.addi\tx15", listing)
    assert not re.search(r"\t(mul|div|rem|amo|lr\.|sc\.)|\bx(1[6-9]|[23]\d)\b", listing)
    attributes = subprocess.check_output(["riscv64-unknown-elf-readelf", "-A", image], text=True)
    assert re.search(r'Tag_RISCV_arch: "rv32e\w{3}_c\w{3}"', attributes)


LOAD_BYTE, LOAD_WORD, STORE_BYTE = 0x00050583, 0x00052583, 0x00050023  # at a0


@pytest.mark.parametrize(
    ("access", "address", "allowed"),
    [
        (STORE_BYTE, RAM, True),
        (STORE_BYTE, RAM - 1, False),
        (STORE_BYTE, RAM + RAM_BYTES - 1, True),
        (STORE_BYTE, RAM + RAM_BYTES, False),
        (LOAD_BYTE, RAM + RAM_BYTES, False),
        (LOAD_WORD, RAM + RAM_BYTES - 3, False),
        (LOAD_BYTE, FLASH_BYTES - 1, True),
        (LOAD_BYTE, FLASH_BYTES, False),
        (STORE_BYTE, FLASH_BYTES - 1, False),
    ],
)
def test_one_byte_more_is_a_fault(access, address, allowed):
    lui, addi = (address + 0x800) & ~0xFFF | 0x537, address % 0x1000 << 20 | 0x50513
    program = b"".join(word.to_bytes(4, "little") for word in (lui, addi, access, 0))  # 0 traps
    with pytest.raises(BoardError, match="faulted" if allowed else f"memory at {address:#x}"):
        SmallChip(program).run(bytes)
