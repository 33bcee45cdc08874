"""The library on the emulated boards."""

from functools import cache

import pytest
from elftools.elf.elffile import ELFFile

from saber_kem import conformance, kat, model
from saber_kem.sets import SETS
from tests.firmware.harness import build, make, serve
from tests.library.harness.targets import MAIN_PROFILES, distinct_profiles, profiles
from tests.sampling import sampled, sets_to_try
from tools import ROOT
from tools.catalog import BOARDS
from tools.emulator.emulator import BoardError, Emulator

EIGHT_KB = ["-global", "nrf51-soc.sram-size=8192"]


@cache
def known_answer(name, index):
    for_keygen, for_encaps = kat.coins(kat.seeds(index + 1)[index])
    pk, sk = model.keygen(SETS[name], for_keygen)
    ss, ct = model.encaps(SETS[name], pk, for_encaps)
    return f"record {name} {for_keygen.hex()} {for_encaps.hex()}", [pk, sk, ct, ss, ss]


def fields(reply):
    ok, *values = reply.decode().split()
    assert ok == "ok", reply
    return [bytes.fromhex(value) for value in values]


@pytest.mark.parametrize("board", BOARDS)
def test_the_port_conforms_on_every_set(board):
    with serve(f"TARGET={board}") as device:
        assert (device.info.name, device.info.sets) == (board, tuple(SETS))
        answers = conformance.run(device, records=1, rejections=0, bad_lines=False)
        refusals = conformance.run(device, ["lightsaber"], records=0, rejections=2)
    assert not answers.failures and not refusals.failures
    assert not answers.cycles, "an emulator has no true count"


@pytest.mark.parametrize("profile", ["small", "tiny"])
@pytest.mark.parametrize("board", BOARDS)
def test_the_port_fits_the_sets_that_need_most_ram(board, profile):
    with serve(f"TARGET={board}", f"PROFILE={profile}") as device:
        sets = ["firesaber", "saber-r1"]
        assert not conformance.run(device, sets, records=1, rejections=0, bad_lines=False).failures


@pytest.mark.parametrize(
    ("board", "profile"),
    sampled(
        [("fe310", profile) for profile in profiles("rv32")],
        *(("fe310", profile) for profile in distinct_profiles("rv32")),
    )
    + [(board, profile) for board in BOARDS if board != "fe310" for profile in MAIN_PROFILES],
)
def test_known_answers_of_every_set(board, profile, long_run):
    with Emulator(board, build("records", board, f"PROFILE={profile}")) as emulator:
        emulator.receive()
        for name in sets_to_try(long_run or profile == "fast"):
            for index in range(10 if long_run else 1):
                request, expected = known_answer(name, index)
                emulator.send(request.encode())
                assert fields(emulator.receive()) == expected, f"{name}, record {index}"


@pytest.mark.parametrize("profile", ["small", "tiny"])
def test_a_level_3_exchange_runs_in_8_kb(profile):
    image = build("exchange", "microbit", "MEMORY=memory-8k", "SET=saber", f"PROFILE={profile}")
    pk, _ = model.keygen(SETS["saber"], bytes(range(96)))
    ss, ct = model.encaps(SETS["saber"], pk, bytes(range(96, 128)))
    with Emulator("microbit", image, EIGHT_KB) as emulator:
        assert fields(emulator.receive()) == [pk, ct, ss, ss]


def test_the_8_kb_machine_has_no_more():
    image = build("exchange", "microbit", "PROFILE=tiny")
    with pytest.raises(BoardError), Emulator("microbit", image, EIGHT_KB) as emulator:
        emulator.receive()


def test_a_program_too_large_for_its_board_is_refused():
    settings = ["BOARD=microbit", "MEMORY=memory-8k", "PROGRAM=exchange", "SET=firesaber"]
    done = make("firmware", *settings, check=False)
    assert done.returncode and b"does not fit in the board's RAM" in done.stderr


@pytest.mark.parametrize("board", BOARDS)
def test_the_files_to_flash_are_whole(board):
    elf, hex_file, binary = make("firmware", f"BOARD={board}").stdout.decode().split()
    with Emulator(board, None, ["-device", f"loader,file={ROOT / hex_file}"]) as emulator:
        emulator.receive()
        request = f"keygen saber {'00' * 96}"
        emulator.send(request.encode())
        assert fields(emulator.receive()) == [*model.keygen(SETS["saber"], bytes(96))]
    with (ROOT / elf).open("rb") as file:
        flash = b"".join(segment.data() for segment in ELFFile(file).iter_segments("PT_LOAD"))
    assert (ROOT / binary).read_bytes() == flash
