"""The prover itself: its instructions against Unicorn's, and each way that a secret can travel."""

import re
from random import Random

import pytest
from unicorn import arm_const, riscv_const

from proofs.constant_time.arm import MNEMONIC, Arm
from proofs.constant_time.machine import CORES, Leak, TaintMachine
from proofs.constant_time.steps import ALL, Unsupported
from tests.library.harness.programs import link
from tests.library.harness.targets import probe
from tests.sampling import sampled
from tools.meter.machine import Machine

EDGES = [0, 1, 31, 32, 255, 0x7FFF, 0x8000, 0x8000_8000, 0x7FFF_FFFF, 0x8000_0000, ALL]


def forms(machine):
    """One instruction of each shape that computes or branches. Whole calls check the others."""
    found = {}
    for instruction in machine.instructions.values():
        _, encoding, name, operands = instruction
        try:
            translation = machine.isa(instruction)
        except Unsupported:
            continue
        moves_data = any(step.operation.startswith(("LOAD", "STORE")) for step in translation.steps)
        in_it_block = machine.isa is Arm and translation.thumb and is_predicated(name)
        if not (moves_data or in_it_block or isinstance(translation.target, str)):
            shape = re.sub(r"\b(0x)?[0-9a-f]+\b|(?<=[rx])\d+", "", operands)
            found[name, len(encoding), shape] = instruction
    return found.values()


def is_predicated(name):
    mnemonic = MNEMONIC.fullmatch(name)
    return name.startswith("it") or (mnemonic["condition"] and mnemonic["other"] != "b")


class Reference:
    """Unicorn, with its registers named as the translations name them."""

    def __init__(self, path, machine):
        self.emulator = Machine(path, machine.emulated_as).emulator
        self.pc, self.arm = machine.core.pc, machine.isa is Arm
        names, prefix = (arm_const, "UC_ARM_REG_") if self.arm else (riscv_const, "UC_RISCV_REG_")
        numbered = [name for name in machine.isa.REGISTERS if name[1:].isdigit()]
        self.ids = {name: getattr(names, prefix + name.upper()) for name in numbered}
        self.flags = arm_const.UC_ARM_REG_APSR_NZCVQG
        self.has_ge = machine.emulated_as == "m4"

    def status(self, state):
        ge = sum((state["ge"] >> 8 * i & 1) << i for i in range(4)) * self.has_ge
        nzcv = (
            (state["nz"] >> 31) << 3 | (not state["nz"]) << 2 | state["c"] << 1 | state["v"] >> 31
        )
        return nzcv << 28 | ge << 16

    def view(self, state):
        return [state[name] for name in self.ids], self.arm and self.status(state)

    def step(self, instruction, state):
        for name, register in self.ids.items():
            self.emulator.reg_write(register, state[name])
        if self.arm:
            self.emulator.reg_write(self.flags, self.status(state))
        thumb = self.arm and len(instruction.encoding) != 8
        self.emulator.emu_start(instruction.address | thumb, 0, count=1)
        status = self.arm and self.emulator.reg_read(arm_const.UC_ARM_REG_APSR) & 0xF00F_0000
        registers = [*map(self.emulator.reg_read, self.ids.values())]
        return self.emulator.reg_read(self.pc), registers, status


def draw(rng, machine):
    """Values for all registers and flags."""
    pool = [*rng.sample(EDGES, 2), rng.getrandbits(32), rng.getrandbits(32)]
    state = {name: rng.choice(pool) for name in machine.isa.REGISTERS}
    state[machine.isa.SP] &= ~3
    if machine.isa is Arm:
        state["c"] = rng.getrandbits(1)
        state["ge"] = int.from_bytes(bytes(rng.choices([0, 255], k=4)))
    return state


def step(machine, instruction, state, taints):
    for name, value in state.items():
        machine.word(name)[:] = value, taints.get(name, 0)
    pc = machine.step(instruction.address)
    return pc, *({name: machine.word(name)[i] for name in state} for i in (0, 1))


@pytest.mark.parametrize("core", sampled(CORES, "m4", "rv32"))
def test_instructions_do_what_unicorn_does(core, long_run):
    """And no bit that stays public changes with the bits that were secret."""
    machine, rng = TaintMachine(probe(core), core), Random(core)
    reference = Reference(probe(core), machine)
    for instruction in forms(machine):
        for _ in range(32 if long_run else 8):
            state, other = draw(rng, machine), draw(rng, machine)
            pc, after, unknown = step(machine, instruction, state, {})
            theirs = reference.step(instruction, state)
            if any(unknown[name] for name in reference.ids):  # a division by zero
                continue
            if unknown.get("c"):
                after["c"] = theirs[2] >> 29 & 1
            assert (pc, *reference.view(after)) == theirs, (instruction, state)

            taints = {name: (state[name] ^ other[name]) & rng.choice(EDGES) for name in state}
            other = {name: state[name] ^ taints[name] for name in state}
            try:
                first, second = (step(machine, instruction, s, taints) for s in (state, other))
            except Leak:
                continue
            assert first[::2] == second[::2], instruction
            assert not any((first[1][n] ^ second[1][n]) & ~first[2][n] for n in state), instruction


# The first argument points to a secret word and a public one, which go to the third and fourth.
LEAKS = {
    "m4": {
        "cmp r2, #7; mov.w r2, #0; beq 1f": "branch",
        "cmp r2, #7; it eq; moveq r3, #1": "branch",
        "cmp r2, r3; adc r3, r3, r3; cbz r3, 1f; nop": "branch",
        "lsrs r2, #1; tst r3, r3; bcs 1f": "branch",
        "cmp r2, r3; movs r3, #0; bge 1f": "branch",
        "uadd8 r2, r2, r3; sel r3, r0, r1; ldr r3, [r3]": "address",
        "strb r2, [r0, #5]; ldrb r3, [r0, #4]; cbz r3, 1f; nop": None,
        "strb r2, [r0, #5]; ldr r3, [r0, #4]; cbz r3, 1f; nop": "branch",
        "movs r2, #0; cbz r2, 1f; nop": None,
        "and r2, r2, #0; ldr r2, [r0, r2]": None,
        "and r2, r2, #4; str r3, [r0, r2]; movs r2, #0": "address",
        "ldr r2, [sp, #-8]; cbz r2, 1f; nop": "branch",
        "cbz r4, 1f; nop": "branch",
        "push {r2}; pop {pc}": "branch",
        "udiv r3, r2, r3; movs r3, #0": "division",
        "lsl r3, r3, r2": "shift",
        "umull r2, r3, r2, r3": None,
        "mrs r2, apsr": Unsupported,
    },
    "m4f": {"vmov s0, r2; vmov r3, s0; cbz r3, 1f; nop": Unsupported},
    "m3": {"umull r2, r3, r2, r3": "long multiply", "mul r2, r3": None},
    "arm7": {"mul r3, r2, r3": "multiply", "cmp r2, #0; movne r3, #4; ldr r3, [r0, r3]": "address"},
    "rv32": {
        "sltu a3, a3, a2; bnez a3, 1f": "branch",
        "sb a2, 5(a0); lbu a3, 4(a0); beqz a3, 1f": None,
        "sb a2, 5(a0); lh a3, 4(a0); srli a3, a3, 31; beqz a3, 1f": "branch",
        "lw zero, 0(a2)": "address",
        "jr a2": "branch",
        "divu zero, a3, a2": "division",
        "remu a3, a3, a2": Unsupported,
    },
}


@pytest.mark.parametrize("core", sampled([*LEAKS], "m4", "m3", "rv32"))
def test_each_way_to_leak(core, tmp_path):
    begin, end = "ldr r2, [r0]; ldr r3, [r0, #4]", "bx lr"
    if core == "rv32":
        begin, end = "lw a2, 0(a0); lw a3, 4(a0)", "ret"
    source = "".join(
        f'__attribute__((naked)) void bench_{i}(void) {{ __asm__("{begin}; {code}; 1: {end}"); }}'
        for i, code in enumerate(LEAKS[core])
    )
    machine = TaintMachine(link(core, source, tmp_path), core)
    for i, (code, expected) in enumerate(LEAKS[core].items()):
        machine.set_taint((buffer := machine.allocate(bytes(8))) + 4, 4, secret=False)
        try:
            machine.call(f"bench_{i}", buffer)
            found = None
        except Leak as leak:
            found = re.match("a secret (.*?):", str(leak))[1]
        except Unsupported:
            found = Unsupported
        assert found == expected, code
