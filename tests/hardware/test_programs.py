"""Programs that the host loads, with instructions in ways that the KEM does not use."""

import hashlib
import re
from random import Random

import pytest

from saber_kem import model
from saber_kem.sets import ROUND_3
from tests.hardware.cases import LIGHT, case
from tools import ROOT
from tools.catalog import INSTRUCTIONS
from tools.hw import RTL, asm, regmap
from tools.hw.core import key_windows

MANUAL = ROOT / "docs/programs.md"
DATA = Random(0).randbytes(1312)


@pytest.fixture
def run(core, tmp_path):
    def assemble_and_run(*lines):
        source = tmp_path / "program.s"
        source.write_text("\n".join([*lines, "end"]))
        core.load(asm.assemble(source, LIGHT))
        cycles = core.run("run", LIGHT)
        assert core.error() == "NONE"
        return cycles

    core.send(PEER_KEY=DATA)
    return assemble_and_run


@pytest.mark.parametrize(("name", "rate", "size"), [("sha3_256", 17, 4), ("sha3_512", 9, 8)])
def test_sha3_around_the_ends_of_blocks(core, run, name, rate, size):
    for words in (1, rate - 1, rate, rate + 1, 2 * rate - 1, 2 * rate, 164):
        run(f"{name} PEER_KEY, {words}, 1, 1", f"digest CIPHERTEXT, {size}")
        assert core.fetch("CIPHERTEXT", 8 * size) == hashlib.new(name, DATA[: 8 * words]).digest()


def test_shake_in_pieces(core, run):
    run(
        "shake128 PEER_KEY, 7, 1, 0",
        "shake128 PEER_KEY + 7, 9, 0, 1",
        "digest CIPHERTEXT, 21",
        "digest CIPHERTEXT + 21, 163",
    )
    assert core.fetch("CIPHERTEXT") == hashlib.shake_128(DATA[:128]).digest(1472)


@pytest.mark.parametrize("words", [1, 20, 21, 22])
def test_a_new_message_cuts_the_squeezing_short(core, run, words):
    """After 21 words, the next permutation is under way."""
    run(
        "shake128 PEER_KEY, 4, 1, 1",
        f"digest CIPHERTEXT, {words}",
        "sha3_256 PEER_KEY, 5, 1, 1",
        "digest SHARED_SECRET, 4",
    )
    assert core.fetch("SHARED_SECRET") == model.hash_h(DATA[:40])


def test_copy_clear_and_wait(core, run):
    run(
        "copy CIPHERTEXT, PEER_KEY, 63",
        "clear CIPHERTEXT + 60, 2",
        "wait PACK",
        "sha3_256 CIPHERTEXT + 58, 5, 1, 1",
        "digest SCRATCH, 4",
        "wait HASH",
        "copy SHARED_SECRET, SCRATCH, 4",
    )
    copied = DATA[:480] + bytes(16) + DATA[496:504]
    assert core.fetch("CIPHERTEXT", 512) == copied + bytes(8)
    assert core.fetch("SHARED_SECRET") == model.hash_h(copied[464:])


def test_verify_sees_every_bit_of_a_word_and_cmov_takes_no_other_time(core, config, run):
    [a], [s] = model.unpack(10, DATA[:320]), model.expand_secret(LIGHT, DATA[:32], gapped=False)[:1]
    right = model.pack(10, model.rounded_product([[a]], [s], transposed=False))
    program = [
        "clear SHARED_SECRET, 4",
        "shake128 PEER_KEY, 4, 1, 1",
        "sample 3",
        "multiply PEER_KEY, 3, 2, 1, 1",
        "verify_round CIPHERTEXT, 1",
        "cmov SHARED_SECRET, PEER_KEY, 4",
    ]
    core.send(CIPHERTEXT=right)
    cycles = run(*program)
    assert core.fetch("SHARED_SECRET") == bytes(32)
    for bit in range(0, 64, 1 if config == "smop8" else 21):
        wrong = int.from_bytes(right, "little") ^ 1 << 64 * (bit % 40) + bit
        core.send(CIPHERTEXT=wrong.to_bytes(320, "little"))
        assert core.run("run", LIGHT) == cycles
        assert core.fetch("SHARED_SECRET") == DATA[:32]


def test_the_manuals_example(core, run):
    [example] = re.findall(r"```asm\n(.*?)end\n```", MANUAL.read_text(), re.S)
    run(example)
    assert core.fetch("SHARED_SECRET") == model.hash_h(DATA[: LIGHT.pk_bytes])


def test_the_manual_quotes_the_worked_example():
    assert (ROOT / "examples/check_key.s").read_text() in MANUAL.read_text()


def test_the_example_tells_whether_s_belongs_to_its_public_key(core, config, long_run):
    for params in ROUND_3 if long_run or config == "smop8" else [LIGHT]:
        key = case(params)
        core.load(asm.assemble(ROOT / "examples/check_key.s", params, config=config))
        other = key.key_with(-1, int(key.key_with(-1, 0) == key.sk))
        for sk, answer in (other, bytes(32)), (key.sk, model.hash_h(key.pk)):
            core.send(**key_windows(params, sk))
            core.run("run", params)
            assert (core.error(), core.fetch("SHARED_SECRET")) == ("NONE", answer)


def test_a_built_in_program_works_when_loaded(core):
    core.load(asm.assemble(RTL / "programs/keygen.s", LIGHT))
    core.send(**case().inputs["keygen"])
    core.start("run", LIGHT)
    case().check(core, "keygen")


def test_an_unknown_instruction_wipes_the_core(core, config):
    unknown = sorted(set(range(64)) - {each.opcode for each in INSTRUCTIONS.values()})
    for opcode in unknown if config == "smop8" else unknown[:1]:
        core.send(PEER_KEY=DATA[:8])
        core.load([opcode << 26, 0])
        core.run("run", LIGHT)
        assert (core.error(), core.read("PEER_KEY")) == ("PROGRAM", 0)
    case().run(core, "keygen")


def test_a_program_ends_at_the_end_of_its_window(core):
    core.load([asm.encode("wait", [0])] * (len(regmap.addresses()["PROGRAM"]) // 4))
    assert 256 < core.run("run", LIGHT) < 270
    assert core.error() == "NONE"


def test_a_program_outlasts_a_wipe_but_not_a_reset(core, run):
    cycles = run("clear SCRATCH, 32")
    core.run("wipe")
    assert core.run("run", LIGHT) == cycles
    core.reset()
    core.wait()
    assert core.run("run", LIGHT) < 10 < cycles
