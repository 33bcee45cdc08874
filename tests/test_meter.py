"""The cycle models, on sequences whose timing can be worked out from the manuals."""

import signal
import subprocess
import sys

import pytest

from tools import ROOT
from tools.meter.images import make
from tools.meter.meter import Meter

# The core, the model, instructions before the return, and their cycles.
CASES = [
    ("rv32", "e31", "add a0, a0, a1; add a0, a0, a1", 2),
    ("rv32", "e31", "lw a0, 0(sp); add a0, a0, a1", 3),
    ("rv32", "e31", "lw a0, 0(sp); add a2, a2, a1; add a0, a0, a1", 3),
    ("rv32", "e31", "lbu a0, 0(sp); add a0, a0, a1", 4),
    ("rv32", "e31", "mul a0, a0, a1", 5),
    ("rv32", "e31", "li a0, 3; 1: addi a0, a0, -1; bnez a0, 1b", 1 + 3 * 2 + 3),
    ("rv32", "vexriscv", "mul a0, a0, a1; lw a0, 0(sp)", 8),
    ("m4", "m4", "ldr r0, [sp]; ldr r1, [sp]; ldr r2, [sp]", 4),
    ("m4", "m4", "smlad r0, r1, r2, r0; umlal r0, r1, r2, r3", 2),
    ("m4", "m4", "push {r4-r7}; pop {r4-r7}", 10),
    ("m4", "m4", "ldr r0, [sp]; str r1, [sp]", 2),
    ("m4", "m4-strict", "ldr r0, [sp]; str r1, [sp]", 3),
    ("m4", "m4-strict", "ldr r0, [sp]; ldr r1, [sp]; ldr r2, [sp]", 4),
    ("m4", "m4-strict", "mov r0, sp; ldr r1, [r0]", 4),
    ("m4", "m4-strict", "mov r0, sp; nop; cmp r0, r1; ldr r1, [r0]", 5),
    ("m4", "m4-strict", "str r0, [sp]; ldr r1, [sp]", 4),
    ("m4", "m4-strict", "str r0, [sp]; ldr r1, [sp, #4]", 3),
    ("m4", "m4", "ldr r0, [sp, #1]", 2),
    ("m4", "m4-strict", "ldr r0, [sp, #1]; nop; ldr r0, [sp, #2]; nop; strh r0, [sp, #1]", 11),
    ("m0", "m0", "ldr r0, [sp]; ldr r1, [sp]; muls r0, r1", 5),
    ("m0", "m0", "movs r0, #3; 1: subs r0, #1; bne 1b", 1 + 3 + 2 * 3 + 1),
    ("m0", "m0-slowmul", "muls r0, r1", 32),
]


@pytest.mark.parametrize(("core", "model", "code", "cycles"), CASES)
def test_timing(core, model, code, cycles, tmp_path):
    def function(name, body):
        start, end = ("", "ret") if core == "rv32" else (".syntax unified; .thumb_func", "bx lr")
        head = f'.section .text.{name}, "ax"; .balign 4; {start}; .type {name}, %function'
        return f"{head}\n{name}: {body}; {end}\n"

    source, image = tmp_path / "code.S", tmp_path / "code.elf"
    source.write_text(function("bench_code", code) + function("bench_nothing", ""))
    make(f"library-{core}")
    subprocess.run(
        [ROOT / f"build/{core}/cc", source, "-T", ROOT / "tools/meter/image.ld", "-o", image],
        check=True,
    )
    meter = Meter(image, core, model)
    meter.call("bench_nothing")
    returning = meter.cost().cycles
    meter.call("bench_code")
    assert meter.cost().cycles - returning == cycles


def test_bench_ends_quietly_when_its_reader_has_left():
    command = [sys.executable, "-u", "-m", "tools.meter"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as bench:
        bench.stdout.close()
        assert (bench.stderr.read(), bench.wait()) == (b"", -signal.SIGPIPE)
