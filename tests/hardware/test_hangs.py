"""The assembler refuses the programs that hang on the RTL, and no others."""

import hashlib
import re
from itertools import groupby
from random import Random

import pytest

from saber_kem.sets import ROUND_3
from tests.hardware.cases import LIGHT
from tests.sampling import sampled
from tools.catalog import COPROCESSORS, INSTRUCTIONS
from tools.hw import RTL, asm, hangs
from tools.hw.core import Core
from tools.hw.generate import ROUTINES
from tools.hw.record import recorded

SEED, OPEN = "shake128 0, 4, 1, 1", "sha3_256 0, 4, 1, 0"
PRODUCT, TERM = "multiply 0, 0, 0, 1, 1", "multiply 0, 0, 1, 1, 0"

# A program, and the line and the cause that the assembler must name.
HANGS = [
    (["digest 0, 4"], "1: digest would hang: no hash has come before it"),
    (["sample 0"], "1: sample would hang: no hash has come before it"),
    ([SEED, OPEN, "digest 0, 4"], "3: digest would hang: the sha3_256 before it has not had its"),
    ([OPEN, "multiply_xof 0, 0, 1, 0", "sha3_256 0, 4, 0, 1"], "2: multiply_xof would hang"),
    (["decrypt 0, 0"], "2: end would hang: the decrypt at .*:1 waits for a result"),
    ([TERM, "encrypt 0, 0"], "3: end would hang: the encrypt at .*:2 waits for a result"),
    (["verify_round 0, 2", PRODUCT], "3: end would hang: .* has had 1 of 2"),
    (["round 0, 1", "clear 0, 1", PRODUCT], "2: clear would hang: the round at .*:1 waits"),
    (["round 0, 1", "wait PACK", PRODUCT], "2: wait would hang: the round at .*:1 waits"),
    ([PRODUCT], "2: end would hang: no pack instruction has taken the result of .*:1"),
    ([PRODUCT, "wait FEED", "round 0, 1"], "2: wait would hang: no pack instruction has taken"),
    ([*[PRODUCT] * 11, "round 0, 11"], r"\d+: multiply would hang: no pack instruction has taken"),
    ([SEED, "store_secret 0, 1", "sample 0"], "4: end would hang: .*:2 waits for a secret"),
    ([SEED, "sample_keep 0"], "3: end would hang: .*:2 waits for a store_secret"),
    (
        [SEED, *(f"sample_keep {index}" for index in range(3)), "store_secret 0, 3"],
        r"\d: sample_keep would hang: .*:2 waits for a store_secret",
    ),
    (
        ["round 8, 1", "sha3_256 0, 9, 1, 1", "digest 0, 4", PRODUCT],
        "3: digest would hang: the sha3_256 at .*:2 reads a word that is still to be written",
    ),
    (
        ["round 1, 1", "shake128 1022, 4, 1, 1", "multiply_xof 0, 0, 1, 1"],
        "4: end would hang: the shake128 at .*:2 reads a word",
    ),
]


@pytest.fixture
def assemble(tmp_path):
    def from_lines(lines, config=None):
        source = tmp_path / "program.s"
        source.write_text("\n".join([*lines, "end"]))
        return asm.assemble(source, LIGHT, config=config)

    return from_lines


def instructions(lines):
    """Past the assembler's checks."""
    for line in [*lines, "end"]:
        mnemonic, *operands = re.split(",? ", line)
        values = [asm.evaluate(text, asm.symbols(LIGHT)) for text in operands]
        names = INSTRUCTIONS[mnemonic].operands
        yield hangs.Instruction(line, mnemonic, dict(zip(names, values, strict=True)))


def ends(core, config, lines, params=LIGHT):
    """On a wiped core. A key generation at the lowest level outlasts any one polynomial."""
    program = list(instructions(lines))
    core.run("wipe")
    core.load([asm.encode(each.mnemonic, list(each.operands.values())) for each in program])
    core.start("run", params)
    for _ in program:
        core.tick(recorded()[config]["cycles"]["lightsaber"][0] // 2)
        if not core.status()["busy"]:
            return True
    return False


@pytest.mark.xdist_group("tmvp")
@pytest.mark.parametrize(("lines", "message"), HANGS)
def test_what_is_refused_does_hang(assemble, lines, message, long_run):
    with pytest.raises(asm.AssemblyError, match=f"program.s:{message}"):
        assemble(lines)
    for config in COPROCESSORS if long_run else ["tmvp"]:
        with Core(config) as core:
            assert not ends(core, config, lines), config


@pytest.mark.parametrize("config", sampled(COPROCESSORS, "smop8", "schoolbook", "tmvp", "ntt"))
def test_the_most_products_that_may_precede_their_pack_instruction(assemble, core, config):
    def program(count):
        return [*[PRODUCT] * count, f"round 0, {count}"]

    most = {"smop": 3, "schoolbook": 2, "tmvp": 4, "ntt": 10}[COPROCESSORS[config].multiplier]
    assemble(program(most), config)
    with pytest.raises(asm.AssemblyError, match=f"program.s:{most + 1}: multiply would hang"):
        assemble(program(most + 1), config)
    assert ends(core, config, program(most))
    assert not ends(core, config, program(most + 1))


def test_a_program_that_some_cores_run_gets_a_warning(assemble, capsys):
    assert assemble([*[PRODUCT] * 3, "round 0, 3"])
    assert "program.s:3: warning: multiply may hang on schoolbook: no pa" in capsys.readouterr().err


@pytest.mark.xdist_group("tmvp")
def test_a_race_gets_a_warning_or_with_a_configuration_an_error(assemble, capsys):
    def program(word):
        return ["sha3_256 0, 100, 1, 1", "wait 0", "wait 0", f"round {word}, 1", "wait 1", PRODUCT]

    assert assemble(program(0))
    assert "program.s:5: warning: wait may hang" in capsys.readouterr().err
    with pytest.raises(asm.AssemblyError, match=r"program\.s:5: wait may hang on tmvp"):
        assemble(program(99), "tmvp")
    with Core("tmvp") as core:
        assert ends(core, "tmvp", program(0))
        assert not ends(core, "tmvp", program(99))


@pytest.mark.xdist_group("tmvp")
def test_a_program_may_resume_the_sponge_of_the_last(assemble):
    with Core("tmvp") as core:
        for lines in [SEED, "digest PEER_KEY + 8, 8"], [".resume", "digest CIPHERTEXT, 4"]:
            core.load(assemble(lines))
            core.run("run", LIGHT)
        assert core.fetch("CIPHERTEXT", 32) == hashlib.shake_128(bytes(32)).digest(96)[64:]


def test_what_follows_the_end_never_runs(assemble):
    assert assemble(["end", "digest 0, 4", PRODUCT])


@pytest.mark.parametrize("params", ROUND_3, ids=lambda params: params.name)
def test_the_built_in_programs_pass_without_a_warning(params, capsys):
    for routine in ROUTINES:
        asm.assemble(RTL / f"programs/{routine}.s", params)
    assert capsys.readouterr().err == ""


def random_program(random):
    """Each result and kept secret has a pack instruction, somewhere, so that many programs end.
    No secret is replaced while a product uses it."""
    lines, takers = [], []
    for _ in range(random.randint(2, 7)):
        kind = random.choice(["sample_keep", "sample", "load_secret", *hangs.PRODUCTS * 2])
        last = int(random.random() < 0.7)
        operands = {"address": 600, "secret": random.randrange(3), "accumulator": 0, "first": 1}
        if kind in hangs.PRODUCTS:
            operands |= {"secret": 3, "last": last}
        lines.append(f"{kind} " + ", ".join(str(operands[o]) for o in INSTRUCTIONS[kind].operands))
        if kind == "sample_keep" or (kind in hangs.PRODUCTS and last):
            results = ["round 100, {}", "verify_round 100, {}"]
            takers.append(
                "store_secret 100, {}" if kind == "sample_keep" else random.choice(results)
            )
    at = 0
    for taker, same in groupby(takers):
        at = random.randint(at, len(lines)) + 1
        lines.insert(at - 1, taker.format(len(list(same))))
    others = [SEED, "shake128 99, 4, 1, 1", "digest 500, 4", "wait 1", "wait 2", "clear 500, 1"]
    for other in random.choices(others, k=random.randrange(3)):
        lines.insert(random.randint(0, len(lines)), other)
    return [SEED, *lines]


@pytest.mark.parametrize("config", sampled(COPROCESSORS, "tmvp"))
def test_the_model_agrees_with_the_rtl_on_random_programs(core, config, long_run):
    random, seen = Random(1), set()
    for _ in range(100 if long_run else 25):
        lines, params = random_program(random), random.choice(ROUND_3)
        program = list(instructions(lines))
        outcomes = {
            hangs.find(program, COPROCESSORS[config], params, eager=eager) is None
            for eager in (True, False)
        }
        seen.add(ended := ends(core, config, lines, params))
        assert ended in outcomes, (params.name, lines)
    assert seen == {True, False}
