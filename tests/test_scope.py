"""The leakage test finds planted leaks, passes sound code, and computes as the emulator does."""

import struct
import subprocess
from random import Random

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tools import ROOT
from tools.catalog import MAIN_CORES
from tools.leakage.replay import TRACES, Replay
from tools.leakage.scope import Call, Scope
from tools.leakage.thumb import CONDITIONS
from tools.meter.images import build_image, make
from tools.meter.machine import Fault, Machine

THUMB = {
    "load": "ldr {}, [r0, #{}]",
    "store": "str {}, [r0, #{}]",
    "xor": "eors {0}, {0}, {1}",
    "and": "ands {0}, {0}, {1}",
    "clear": "movs {}, #0",
    "index": "ldrb {0}, [r0, {0}]",
    "skip": "cmp {}, #0; beq 1f; nop; 1:",
}
RV32 = {
    "load": "lw {}, {}(a0)",
    "store": "sw {}, {}(a0)",
    "xor": "xor {0}, {0}, {1}",
    "and": "and {0}, {0}, {1}",
    "clear": "li {}, 0",
    "index": "add {0}, {0}, a0; lbu {0}, 0({0})",
    "skip": "beqz {}, 1f; nop; 1:",
}
# The words at 0 and 4 are the shares, and those at 8 and 12 are 0 and 1.
APART = "load 1 0; load 3 8; load 2 4"
PLANTED = {
    APART: [],
    "load 1 0; load 3 8; clear 1; load 1 4": [],
    "load 1 0; load 2 4": ["bus"],
    "load 1 0; load 3 8; load 1 4": ["distance of {}1"],
    f"{APART}; store 2 0": ["memory"],
    f"{APART}; xor 1 2": ["weight of {}1"],
    f"{APART}; load 3 12; and 1 3; and 2 3; xor 2 1": ["weight of {}2"],  # a single bit
}


def assemble(folder, core, bodies):
    """Function n is called bench_n."""
    head = "" if core == "rv32" else ".syntax unified; .thumb"
    head += "; .fpu fpv4-sp-d16" if core == "m4" else ""
    back = "ret" if core == "rv32" else "bx lr"
    functions = (
        f'.section .text.bench_{n}, "ax"; .type bench_{n}, %function; bench_{n}: {body}; {back}\n'
        for n, body in enumerate(bodies)
    )
    (folder / "code.S").write_text(head + "\n" + "".join(functions))
    make(f"library-{core}")
    link = [ROOT / f"build/{core}/cc", "code.S", "-T", ROOT / "tools/meter/image.ld", "-o", "image"]
    subprocess.run(link, cwd=folder, check=True)
    return Machine(folder / "image", core)


def spell(core, program):
    forms, prefix = (RV32, "a") if core == "rv32" else (THUMB, "r")
    return "; ".join(
        forms[name].format(
            prefix + first, *(rest if name in ("load", "store") else [prefix + r for r in rest])
        )
        for name, first, *rest in map(str.split, program.split(";"))
    )


def leaks(machine, function="bench_0", **checks):
    buffer = machine.allocate(bytes(16))

    def draw(rng, fixed):
        secret, mask = 0 if fixed else rng.getrandbits(32), rng.getrandbits(32)
        words = struct.pack("<4I", secret ^ mask, mask, 0, 1)
        return [Call(function, [buffer], {buffer: words}, **checks)]

    return Scope(machine).test(draw).leaks


@pytest.mark.parametrize("core", MAIN_CORES)
def test_planted_leaks_are_found_and_nothing_else(core, tmp_path):
    machine = assemble(tmp_path, core, [spell(core, program) for program in PLANTED])
    for n, (program, meanings) in enumerate(PLANTED.items()):
        last = 2 * program.count(";")
        assert [
            (leak.function, leak.offset, leak.meaning) for leak in leaks(machine, f"bench_{n}")
        ] == [(f"bench_{n}", last, m.format("a" if core == "rv32" else "r")) for m in meanings]


def test_the_fpu_and_it_blocks_leak_too(tmp_path):
    apart = spell("m4", APART)
    bodies = {
        f"{apart}; vmov s3, r1; vmov s4, r2": [],
        f"{apart}; vmov s3, r1; vmov s3, r2": ["distance of s3"],
        f"{apart}; cmp r3, #0; it ne; movne r1, r2": [],
        f"{apart}; cmp r3, #0; it eq; moveq r1, r2": ["distance of r1"],
        f"{apart}; push {{r1, r2}}; add sp, #8": ["bus", "bus"],  # r2 was loaded last
    }
    machine = assemble(tmp_path, "m4", bodies)
    for n, meanings in enumerate(bodies.values()):
        assert [leak.meaning for leak in leaks(machine, f"bench_{n}")] == meanings


@pytest.mark.parametrize("core", MAIN_CORES)
def test_what_cannot_be_replayed_is_refused_by_place(core, tmp_path):
    bit = "load 1 0; load 3 12; and 1 3"
    bodies = {
        spell(core, f"{bit}; skip 1"): "a branch differs between traces at bench_0",
        spell(core, f"{bit}; index 1"): "an address differs between traces at bench_1",
        "nop; fence" if core == "rv32" else "nop; dmb": r"cannot replay .* at bench_2\+0x2",
    }
    machine = assemble(tmp_path, core, bodies)
    for n, message in enumerate(bodies.values()):
        with pytest.raises(Fault, match=message):
            leaks(machine, f"bench_{n}")


def test_results_are_checked(tmp_path, monkeypatch):
    machine = assemble(tmp_path, "m0", ["movs r0, #7"])
    assert leaks(machine, returns=7) == []
    for wrong in ({"returns": 0}, {"joined": {machine.allocate(bytes(8)): b"1234"}}):
        with pytest.raises(Fault, match="wrong result"):
            leaks(machine, **wrong)
    monkeypatch.setattr(machine, "call", lambda *_: 8)
    with pytest.raises(Fault, match="differs from the emulator"):
        leaks(machine)


def each(names, operands):
    return [f"{name} {operands}" for name in names.split()]


SETTING_FLAGS = [
    *each("adds adcs subs sbcs ands orrs eors bics muls lsls lsrs asrs rors cmp cmn tst", "r0, r1"),
    *each("lsls lsrs asrs", "r0, r1, #7"),
    *each("rsbs ands orns", "r0, r1, r2, ror #5"),
    *each("ands eors subs", "r0, r1, #0xff000000"),
    *each("movs mvns teq", "r0, #0xff00ff00"),
]
FLAGS = "".join(f"; it {c}; eor{c} r0, r0, #{1 << n}" for n, c in enumerate(CONDITIONS))
INSTRUCTIONS = {
    "m4": [
        *(f"cmp r2, r3; {instruction}{FLAGS}" for instruction in SETTING_FLAGS),
        *each("sxtb sxth uxtb uxth uxtb16 rev rev16 rbit clz", "r0, r1"),
        *each("sxtah uxtab", "r0, r1, r2, ror #8"),
        *each("ubfx sbfx bfi", "r0, r1, #5, #13"),
        *("bfc r0, #3, #9", "movt r0, #0x1234", "adr r0, 1f; .balign 4; 1:"),
        *("pkhbt r0, r1, r2, lsl #3", "pkhtb r0, r1, r2, asr #20"),
        *each("smulbt smultb smulwb smuad smuadx smusd smusdx smmul smmulr", "r0, r1, r2"),
        *each("mla mls smlatt smlawt smlad smladx smlsd smmla smmlar", "r0, r1, r2, r3"),
        *each("umull smull umlal smlal umaal", "r0, r1, r2, r3; eor r0, r0, r1, ror #1"),
        *each("uadd8 usub8 uadd16 usub16 sadd16 ssub16", "r0, r1, r2; sel r0, r0, r3"),
        *each("ldr ldrh ldrsh ldrb ldrsb", "r0, [sp, #3]; add sp, #8"),
        *each("str strh strb", "r2, [sp, #3]; pop {r0, r1}; eors r0, r1"),
        "vmov d1, r1, r2; vpush {s2, s3}; vldr s0, [sp, #4]; vpop {d2}; vmov r0, s0",
        "movs r1, #1; tbb [pc, r1]; .byte 1, 2; adds r0, #1; adds r0, #2",
    ],
    "rv32": [
        *each("add sub and or xor sll srl sra slt sltu mul mulh mulhu mulhsu", "a0, a1, a2"),
        *each("addi andi ori xori slti sltiu", "a0, a1, -5"),
        *each("slli srli srai", "a0, a1, 9"),
        *each("mv not neg seqz snez sltz sgtz", "a0, a1"),
        *each("lui auipc", "a0, 0xfffff"),
        *(f"sw a1, -4(sp); {load}" for load in each("lb lbu lh lhu", "a0, -2(sp)")),
        *(
            f"li a1, {value}; li a2, 1; {branch}, 1f; not a0, a0; 1:"
            for value in (-1, 0, 1)
            for branch in each("beq bne blt bge bltu bgeu", "a1, a2")
            + each("beqz bnez bltz bgez blez bgtz", "a1")
        ),
    ],
}


@pytest.mark.parametrize("core", INSTRUCTIONS)
def test_each_instruction_computes_as_on_the_emulator(core, tmp_path):
    bodies = [f"push {{r0, r1}}; {b}" if "[sp, #3]" in b else b for b in INSTRUCTIONS[core]]
    machine, rng = assemble(tmp_path, core, bodies), Random(0)
    edges = [0, 1, 31, 32, 33, 0x8000, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFF]
    cases = [
        [rng.choice([rng.getrandbits(32), rng.choice(edges)]) for _ in "abcd"]
        for _ in range(TRACES)
    ]
    replay = Replay(machine)
    for n, body in enumerate(bodies):
        expected = [machine.call(f"bench_{n}", *case) for case in cases]
        assert replay.call(f"bench_{n}", cases)[0].tolist() == expected, body


@pytest.mark.parametrize("core", MAIN_CORES)
def test_the_plain_decapsulation_replays_and_leaks(core):
    params = SETS["lightsaber"]
    keys = [model.keygen(params, bytes([n]) * 96) for n in range(2)]
    secret, ciphertext = model.encaps(params, keys[0][0], bytes(32))
    machine = Machine(build_image(core, "fast", params.name), core)
    ss, ct, sk = map(machine.allocate, (secret, ciphertext, keys[0][1]))

    def draw(rng, fixed):
        return [Call("bench_decaps", [ss, ct, sk], {sk: keys[fixed][1]}, returns=0)]

    assert len(Scope(machine).test(draw, 256).leaks) > 1000
