"""RV32 with Zbb: under the meter, whose hook supplies those instructions, and under QEMU."""

import re
import subprocess

import pytest

from tests.library.harness.exchanges import exchange
from tests.library.harness.programs import lines_of_disassembly
from tests.library.harness.residue import Watched, assert_no_residue
from tests.library.harness.targets import machine, probe
from tests.promises.released import FOLDER
from tools import ROOT
from tools.meter.images import make, measure
from tools.meter.machine import Fault, Machine

CORE = "rv32zbb"
BINARY = ["andn", "orn", "xnor", "min", "minu", "max", "maxu", "rol", "ror"]
UNARY = ["clz", "ctz", "cpop", "sext.b", "sext.h", "zext.h", "orc.b", "rev8"]
OPERANDS = [0, 1, 32, 0x80, 0x0100_8000, 0x7FFF_FFFF, 0x8000_0000, 0x9E37_79B9, 0xFFFF_FFFF]


def build(folder, body):
    """`body` fills `words` and returns their number. The program prints them."""
    make(f"library-{CORE}")
    source, program = folder / "measure.c", folder / "program"
    source.write_text(f"#include <saber/saber.h>\nsize_t measure(uint32_t *words) {{ {body} }}")
    command = [ROOT / "build" / CORE / "cc", "-Wl,-e,start,-u,measure,--no-relax", source]
    subprocess.run([*command, FOLDER / "report.c", "-o", program], check=True)
    return program


def under_qemu(program):
    return subprocess.check_output(["qemu-riscv32", program])


def test_the_target_chooses_the_permutation():
    def rotations(core):
        return len(lines_of_disassembly(re.compile(r"\trori?\s"), "rv32", probe(core)))

    assert rotations(CORE) >= 2 * 52 and rotations("rv32") == 0  # in two rounds


def test_the_hook_agrees_with_qemu(tmp_path):
    texts = [f"{name} %0, %1, %2" for name in BINARY] + [f"{name} %0, %1" for name in UNARY]
    texts += [f"rori %0, %1, {bits}" for bits in (0, 1, 17, 31)]
    steps = "".join(
        f'__asm__("{text}" : "=r"(words[n++]) : "r"(x[i]), "r"(x[j]));' for text in texts
    )
    count = len(OPERANDS)
    program = build(
        tmp_path,
        f"static const uint32_t x[] = {{{', '.join(map(hex, OPERANDS))}}}; size_t n = 0;"
        f"for (int i = 0; i < {count}; i++) for (int j = 0; j < {count}; j++) {{ {steps} }}"
        "return n;",
    )
    emulated = Machine(program, CORE)
    words = emulated.allocate(bytes(4 * len(texts) * count**2))
    assert emulated.read(words, 4 * emulated.call("measure", words)) == under_qemu(program)


def test_the_hook_stops_at_any_other_trap(tmp_path):
    program = build(tmp_path, '__asm__(".word 0x20b52533"); return !words;')  # sh1add, of Zba
    with pytest.raises(Fault):
        Machine(program, CORE).call("measure", 0)


def test_an_exchange_under_qemu(tmp_path):
    honest = exchange("saber")
    coins = ", ".join(map(str, honest.keygen_coins + honest.encaps_coins))
    program = build(
        tmp_path,
        f"""static const uint8_t coins[] = {{{coins}}};
        static uint64_t work[SABER_WORK_BYTES(fast, saber) / 8];
        static const saber_ctx ctx = {{&saber_set_saber, &saber_profile_fast,
            (void *)work, sizeof work}};
        uint8_t *pk = (uint8_t *)words, *sk = pk + 992, *ct = sk + 2304, *ss = ct + 1088;
        return saber_keygen(&ctx, pk, 992, sk, 2304, coins) ||
            saber_encaps(&ctx, ct, 1088, ss, pk, 992, coins + 96) ||
            saber_decaps(&ctx, ss + 32, ct, 1088, sk, 2304) ? 0 : (992 + 2304 + 1088 + 64) / 4;""",
    )
    assert under_qemu(program) == honest.pk + honest.sk + honest.ct + 2 * honest.ss


def test_no_residue():
    assert_no_residue(Watched(machine(CORE), "small", "lightsaber"))


def test_it_saves_an_eighth():
    with_it, without = (measure(core, "fast", "lightsaber") for core in (CORE, "rv32"))
    assert with_it.cycles[1] < 0.875 * without.cycles[1] and with_it.ram <= without.ram
