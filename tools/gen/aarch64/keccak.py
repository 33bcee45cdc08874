"""Keccak-f[1600] for AArch64, with the whole state in general registers.

A logical instruction can rotate its second operand. So no lane need be rotated where rho says:
each register *owes* a rotation to the left, which only this generator knows, and an instruction
turns its second operand by the difference of the two debts.
"""

from dataclasses import dataclass, replace
from itertools import product

from tools.gen import banner
from tools.gen.common.frames import declared_frame
from tools.gen.common.keccak import PI_SOURCES, ROTATIONS, ROUNDS
from tools.gen.common.listing import indented

NAME = "saber_aarch64_permute"
HOMES = [f"x{i}" for i in (*range(4, 18), *range(19, 29), 30)]  # x18 is the platform's
TEMPS = ["x0", "x1", "x2", "x3"]
SAVED = [("x29", "x30"), *((f"x{i}", f"x{i + 1}") for i in range(19, 29, 2))]
STATE_AT, CONSTANTS_AT, SPILLS_AT, FRAME = (16 * (len(SAVED) + n) for n in range(4))


def _cycle_of_pi() -> list[int]:
    """Each lane takes the value of the next one, and the last takes that of the first."""
    cycle = [10]  # in column 0, as `effects` needs
    while (source := PI_SOURCES[cycle[-1]]) != cycle[0]:
        cycle.append(source)
    return cycle


CYCLE = _cycle_of_pi()

# Every round has the same debts, so one loop serves. Lane 0 never owes. A column's parity takes
# the debt of its leader and hands it to the next column, so column 1 owes nothing before rho;
# and the other leaders are lanes that come from there.
LEADERS = [0, *(PI_SOURCES.index(1 + 5 * x) for x in range(1, 5))]
EFFECT_DEBTS = [ROTATIONS[PI_SOURCES[LEADERS[x - 1]]] for x in range(5)]


@dataclass(frozen=True)
class Value:
    register: str
    debt: int = 0


class Permutation:
    def __init__(self) -> None:
        self.lanes = [Value(home) for home in HOMES]
        self.lines: list[str] = []

        self.move_state("ld")
        self.theta_rho_pi()  # apart from the loop, since no lane owes yet
        self.lines += ["b 2f", "1:"]
        self.theta_rho_pi()
        self.lines.append("2:")
        self.chi_iota()
        self.lines += ["b.ne 1b", f"ldr x0, [sp, #{STATE_AT}]"]
        self.lanes = [self.owing(lane, 0) for lane in self.lanes]
        self.move_state("st")

    def move_state(self, verb: str) -> None:
        for i in range(0, 24, 2):
            self.lines.append(f"{verb}p {HOMES[i]}, {HOMES[i + 1]}, [x0, #{8 * i}]")
        self.lines.append(f"{verb}r {HOMES[24]}, [x0, #192]")

    def logic(self, name: str, target: str, a: Value, b: Value) -> Value:
        turn = (a.debt - b.debt) % 64
        self.lines.append(
            f"{name} {target}, {a.register}, {b.register}" + f", ror #{turn}" * (turn > 0)
        )
        return Value(target, a.debt)

    def owing(self, value: Value, debt: int) -> Value:
        if turn := (debt - value.debt) % 64:
            self.lines.append(f"ror {value.register}, {value.register}, #{turn}")
        return replace(value, debt=debt)

    def effects(self) -> list[Value]:
        """What theta adds to each column. The ends of CYCLE lend their registers to two parities,
        and that of the first is free again on return."""
        ends, temps = [CYCLE[-1], CYCLE[0]], TEMPS.copy()
        self.lines.append(f"stp {HOMES[ends[0]]}, {HOMES[ends[1]]}, [sp, #{SPILLS_AT}]")
        lent = {at % 5: HOMES[at] for at in ends}
        registers = [lent.get(x) or temps.pop() for x in range(5)]
        others = sorted(set(range(25)) - set(LEADERS), key=lambda at: (at % 5, at not in ends))
        parities = [self.lanes[at] for at in LEADERS]
        for step, x in product(range(4), range(5)):
            lane = self.lanes[others[4 * x + step]]
            parities[x] = self.logic("eor", registers[x], parities[x], lane)

        effects, free = {}, temps.pop()
        for x in (1, 3, 0, 2, 4):  # in this order, each takes the register of a dead parity
            left, right = parities[x - 1], parities[(x + 1) % 5]
            effects[x] = self.logic("eor", free, left, replace(right, debt=right.debt + 1))
            free = right.register
        return [self.owing(effects[x], EFFECT_DEBTS[x]) for x in range(5)]

    def theta_rho_pi(self) -> None:
        effects, old = self.effects(), self.lanes.copy()
        self.logic("eor", HOMES[0], old[0], effects[0])
        for at in CYCLE:
            if at == CYCLE[-2]:  # the two that were spilled come straight to their new homes
                self.lines.append(f"ldp {HOMES[at]}, {HOMES[CYCLE[-1]]}, [sp, #{SPILLS_AT}]")
            source = PI_SOURCES[at]
            lane = replace(old[source], register=HOMES[at]) if at in CYCLE[-2:] else old[source]
            debt = self.logic("eor", HOMES[at], effects[source % 5], lane).debt
            self.lanes[at] = Value(HOMES[at], debt + ROTATIONS[source])

    def chi_iota(self) -> None:
        """Leaves the flags equal after the last round. No debt changes."""
        self.lines += [f"ldp x0, x1, [sp, #{CONSTANTS_AT}]", "ldr x3, [x0], #8"]
        self.lines += [f"str x0, [sp, #{CONSTANTS_AT}]", "cmp x0, x1"]
        for y in range(0, 25, 5):
            row, terms = self.lanes[y : y + 5], {}
            # A lane changes once both terms that read it are made, which three registers allow.
            for x, temp, ready in [
                (4, 0, []),
                (0, 1, []),
                (1, 2, [1]),
                (2, 2, [2]),
                (3, 2, [0, 4, 3]),
            ]:
                terms[x] = self.logic("bic", TEMPS[temp], row[(x + 2) % 5], row[(x + 1) % 5])
                for at in ready:
                    self.logic("eor", row[at].register, row[at], terms[at])
        self.logic("eor", HOMES[0], self.lanes[0], Value("x3"))


def _prologue() -> list[str]:
    """x29 keeps a frame record, as Apple requires. The stored return address is signed."""
    lines = ["hint #25 /* paciasp, also a landing pad */", ".cfi_negate_ra_state"]
    lines += [f"sub sp, sp, #{FRAME}", f".cfi_def_cfa_offset {FRAME}"]
    for i, (a, b) in enumerate(SAVED):
        lines.append(f"stp {a}, {b}, [sp, #{16 * i}]")
        lines += [f".cfi_offset {a}, {16 * i - FRAME}", f".cfi_offset {b}, {16 * i + 8 - FRAME}"]
    lines += ["mov x29, sp", f"str x0, [sp, #{STATE_AT}]", f"add x2, x1, #{8 * ROUNDS}"]
    return [*lines, f"stp x1, x2, [sp, #{CONSTANTS_AT}]"]


def _epilogue() -> list[str]:
    lines = [f"ldp {a}, {b}, [sp, #{16 * i}]" for i, (a, b) in enumerate(SAVED)]
    lines += [f".cfi_restore {register}" for pair in SAVED for register in pair]
    lines += [f"add sp, sp, #{FRAME}", ".cfi_def_cfa_offset 0"]
    return [*lines, "hint #29 /* autiasp */", ".cfi_negate_ra_state", "ret"]


def generate() -> dict[str, str]:
    lines = [
        *("#if defined(__APPLE__)", f"#define {NAME} _{NAME}", f".private_extern {NAME}", "#else"),
        f'.section .text.{NAME}, "ax", %progbits',
        *(f".hidden {NAME}", f".type {NAME}, %function", "#endif"),
        *(f".global {NAME}", ".balign 16", f"{NAME}:", ".cfi_startproc", declared_frame(FRAME)),
        *_prologue(),
        *Permutation().lines,
        *_epilogue(),
        *(".cfi_endproc", "#if !defined(__APPLE__)", f".size {NAME}, . - {NAME}", "#endif"),
    ]
    summary = "Keccak-f[1600] for AArch64. It takes the state and the round constants."
    return {"src/arch/aarch64/generated/keccak.S": banner(__name__, summary) + indented(lines)}
