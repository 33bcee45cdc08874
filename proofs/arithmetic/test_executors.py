"""The executors agree with Unicorn, and reach all of the assembly that they claim to prove."""

import random
import re

import pytest
from unicorn import arm64_const, arm_const, riscv_const

from proofs.arithmetic import gadgets, keccak, multiplier, shares
from proofs.arithmetic.arm import Arm
from proofs.arithmetic.bits import Terms
from proofs.arithmetic.circuits import Circuit
from proofs.arithmetic.faults import plant
from proofs.arithmetic.kernels import KECCAKS, NTTS, SHARE_NTTS, STRICT, executor, image
from proofs.arithmetic.thumb import MNEMONIC, Thumb
from proofs.arithmetic.words import UNKNOWN, Unproved
from tests.sampling import sampled
from tools import ROOT
from tools.meter.machine import STACK_TOP, Machine

FOLDERS = {
    "m4": "armv7em",
    STRICT: "armv7em",
    "m0": "armv6m",
    "rv32": "rv32",
    "rv32zbb": "rv32",
    "rv32i": "rv32i",
    "aarch64": "aarch64",
}
# docs/proofs.md names these.
ONLY_TESTED = {"codec", "convolve", "filter", "nussbaumer", "tiny_sweep", "toom_base"}
ONLY_TESTED_GADGETS = {"saber_gadget_widen_nibbles", "saber_scrub"}
NOT_ON_REGISTERS = re.compile(r"ld|st|push|pop|(c\.)?[ls][bhw]|bl?x|(c\.)?j|ret|it|paci|auti")
PADDING = re.compile(r"\.|nop|c\.unimp|(c\.)?addi x0")
EDGES = [0, 1, -1, 31, 32, 0x7FFF, 0x8000, 0xFFFF, 0x80008000, 2**31 - 1, 2**31, 2**63]


def in_step_with_unicorn(kernel):
    """An executor that repeats each call under Unicorn, and compares the buffers."""
    cpu = executor(kernel)
    machine = Machine(image(kernel.core, kernel.profile), kernel.core.split("+")[0])
    own_call = cpu.call

    def known_bytes():
        places = (at for at in range(STACK_TOP, cpu.unused) if at in cpu.memory)
        return {at: word % 256 for at in places if (word := cpu.load(at, 1)) is not UNKNOWN}

    def call(function, *arguments):
        before = known_bytes()
        machine.write(STACK_TOP, bytes(before.get(at, 0xA5) for at in range(STACK_TOP, cpu.unused)))
        machine.symbols["function"] = function
        machine.call("function", *arguments)
        own_call(function, *arguments)
        after, theirs = known_bytes(), machine.read(STACK_TOP, cpu.unused - STACK_TOP)
        assert after == {at: theirs[at - STACK_TOP] for at in after}
        assert after != before

    cpu.call = call
    return cpu, machine


def run_keccak(cpu, which, draw):
    kernel = keccak.Kernel(cpu, which, Terms())
    bits = draw.choices((0, 1), k=1600)
    state = kernel.state_of(bits)
    cpu.call(kernel.permute, state, kernel.mark)
    for offset, count in () if which.plain else ((0, 2), (1, 3)):
        cpu.call(kernel.absorb, state, kernel.place(bits, offset), count, kernel.mark)
        cpu.call(kernel.extract, cpu.allocate(25) + offset, state, count, kernel.mark)


def run_ntt(cpu, which, draw):
    kernel = multiplier.Kernel(cpu, which)
    kernel.lay_out([[*draw.randbytes(128)] for _ in range(2)])
    for width, paired in ((13, False), (10, bool(kernel.multiply_two))):
        kernel.row([[*draw.randbytes(32 * width)] for _ in range(2)], None, paired=paired)


def run_masked(cpu, which, draw):
    terms = Circuit()
    terms.inputs = lambda count: draw.choices((0, 1), k=count)
    for prove in gadgets.GADGETS.values():
        prove(gadgets.Proof(cpu, terms))
    kernel = shares.Kernel(cpu, which, [draw.choices(range(-(2**28), 2**28), k=256)] * 2)
    assert [*kernel.rows([[*draw.randbytes(416)] for _ in range(2)])]


def register_numbers(cpu):
    if isinstance(cpu, Thumb):
        return {i: getattr(arm_const, f"UC_ARM_REG_R{i}") for i in range(15)}
    if isinstance(cpu, Arm):
        numbers = {i: getattr(arm64_const, f"UC_ARM64_REG_X{i}") for i in range(31)}
        return numbers | {31: arm64_const.UC_ARM64_REG_SP}
    return {i: getattr(riscv_const, f"UC_RISCV_REG_X{i}") for i in range(1, 32)}


def compare_one_step(cpu, machine, address, draw):
    """From random registers and flags."""
    emulator, numbers = machine.emulator, register_numbers(cpu)
    for index, number in numbers.items():
        word = draw.choice([draw.getrandbits(64), draw.choice(EDGES)]) % 2**cpu.BITS
        cpu.registers[index] = word & ~15 if index == cpu.SP else word
        emulator.reg_write(number, cpu.registers[index])
    if isinstance(cpu, Arm):
        thumb = isinstance(cpu, Thumb)
        flags = arm_const.UC_ARM_REG_CPSR if thumb else arm64_const.UC_ARM64_REG_NZCV
        result, carry, overflow = draw.choice((-1, 0, 1)), draw.getrandbits(1), draw.getrandbits(1)
        cpu.result, cpu.carry, cpu.overflow = result, lambda: carry, lambda: overflow
        cpu.selected = 0x00FF00FF
        nzcv = (result < 0) << 3 | (result == 0) << 2 | carry << 1 | overflow
        emulator.reg_write(flags, nzcv << 28 | 0x5_0000 * thumb | emulator.reg_read(flags) & 0x1FF)
    emulator.emu_start(address | machine.core.thumb, 0, count=1)
    cpu.pc = address
    cpu.step()
    theirs = {index: emulator.reg_read(number) for index, number in numbers.items()}
    assert {index: cpu.registers[index] for index in numbers} == theirs, cpu.listing[address]
    assert cpu.pc == emulator.reg_read(machine.core.pc), cpu.listing[address]
    if isinstance(cpu, Arm):
        ours = [cpu.holds("mi"), cpu.holds("eq"), cpu.carry(), cpu.overflow()]
        for bit, flag in zip((31, 30, 29, 28), ours, strict=True):
            assert flag is UNKNOWN or flag == emulator.reg_read(flags) >> bit & 1


def shapes(cpu):
    """One instruction that ran of each kind, among those that need no memory and no IT."""
    found = {}
    for address in cpu.steps:
        name, operands, size, _ = cpu.listing[address]
        mnemonic = isinstance(cpu, Thumb) and MNEMONIC.fullmatch(name)
        if not (NOT_ON_REGISTERS.match(name) or (mnemonic and mnemonic[4] and mnemonic[1] != "b")):
            found[name, size, re.sub(r"[0-9a-f]*\d[0-9a-f]*", "", operands)] = address
    return found


def routines_to_prove(core):
    pattern = "keccak.S" if core == "rv32zbb" else "*.S"  # its NTTs are those of rv32
    folder = ROOT / "src/arch" / FOLDERS[core]
    texts = (path.read_text() for path in folder.rglob(pattern) if path.stem not in ONLY_TESTED)
    routines = (routine for text in texts for routine in re.split(r"\.globa?l ", text)[1:])
    if core == STRICT:  # the others are those of m4
        routines = (routine for routine in routines if "__ARM_FEATURE_UNALIGNED" in routine)
    return {re.match(r"\w+", routine)[0] for routine in routines} - ONLY_TESTED_GADGETS


@pytest.mark.parametrize("core", sampled(FOLDERS, "aarch64"))
def test_an_executor_agrees_with_unicorn_and_runs_every_instruction(core):
    draw, tried, seen, ran = random.Random(core), set(), set(), set()
    kernels = [(run_keccak, k) for k in KECCAKS.values()] + [(run_ntt, k) for k in NTTS.values()]
    kernels += [(run_masked, k) for k in SHARE_NTTS.values()]
    for run, kernel in ((run, kernel) for run, kernel in kernels if kernel.core == core):
        cpu, machine = in_step_with_unicorn(kernel)
        run(cpu, kernel, draw)
        ran |= {cpu.listing[address].place for address in cpu.steps}
        seen |= {
            x.place for x in cpu.listing.values() if not PADDING.match(f"{x.name} {x.operands}")
        }
        machine.emulator.ctl_flush_tb()
        for shape, address in shapes(cpu).items():
            for _ in range(0 if shape in tried else 40):
                compare_one_step(cpu, machine, address, draw)
            tried.add(shape)

    routines = routines_to_prove(core)
    assert routines and routines <= {place.split("+")[0] for place in ran}
    assert {place for place in seen - ran if place.split("+")[0] in routines} == set()


def test_every_folder_with_assembly_has_a_core():
    folders = {path.relative_to(ROOT).parts[2] for path in ROOT.glob("src/arch/**/*.S")}
    assert folders == {*FOLDERS.values()}


@pytest.mark.parametrize(
    ("pattern", "fault", "error"),
    [
        (r"eor\S*", "udiv", "udiv is not known"),
        (r"eor\S* (\w+), (\w+),.*", r"ldr \1, [\2]", "depends on the data"),
        (r"(str\S* \w+), .*", r"\1, [sp, #-4096]", "outside the buffers"),
    ],
)
def test_what_an_executor_cannot_follow_is_an_error(pattern, fault, error):
    cpu, terms = executor(KECCAKS["m4"]), Terms()
    plant(cpu, "saber_m4_keccak_permute", pattern, fault)
    kernel = keccak.Kernel(cpu, KECCAKS["m4"], terms)
    with pytest.raises(Unproved, match=error):
        cpu.call(kernel.permute, kernel.place(terms.inputs(1600)), kernel.mark)
