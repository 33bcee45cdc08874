"""Keccak-f[1600] for RV32I and for Zbb, in place, on lanes held as their even and their odd bits.

A step makes half a row: it reads five words, applies theta, rho and chi, and writes five. The words
are back in their own slots after two rounds, so there are two round subroutines, and their caller
applies iota with immediates. Theta's column parities are summed as the rows are made.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from tools.gen import banner
from tools.gen.common.keccak import PI_SOURCES, ROUND_CONSTANTS, interleaved
from tools.gen.rv32.allocator import Program, Value
from tools.gen.rv32.asm import aligned, bare_function
from tools.gen.rv32.keccak_plan import PLAN, SPARE_SLOTS, WORDS, Plan, sources

NAME = "saber_rv32_keccak_permute"
SAVED = ["ra", *(f"s{n}" for n in range(12))]
POOL = [*SAVED, *(f"t{n}" for n in range(7)), *(f"a{n}" for n in range(1, 8))]  # a0 is the state
LINK, *SPARES = (f"{4 * (len(SAVED) + n)}(sp)" for n in range(1 + SPARE_SLOTS))
FRAME = aligned(4 * (len(SAVED) + 1 + SPARE_SLOTS))
SLOTS = [*(f"{4 * word}(a0)" for word in range(WORDS)), *SPARES]

# Without andn these lanes are held complemented. No choice leaves chi fewer NOTs: three a round.
COMPLEMENTED = {1, 5, 14, 17, 18, 20, 21}

BETWEEN_ROUNDS = "t0 t1 t2 t3 t4 t5 t6 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s1 s0 a5 a4 a3 a2 a1"
PARITY_REGISTERS, WORD_REGISTERS = BETWEEN_ROUNDS.split()[:10], BETWEEN_ROUNDS.split()[10:]
MOST_RESIDENT = len(WORD_REGISTERS)


def homes(plan: Plan) -> dict[int, str]:
    """The register of each resident word."""
    return dict(zip(plan.resident, WORD_REGISTERS, strict=False))


class Gate(NamedTuple):
    """One lane of chi: b[x] ^ (~b[x + 1] & b[x + 2]), by ANDN, or by AND or OR with NOTs."""

    name: str
    chained: bool  # reads output x + 1 for b[x + 1]: they are equal wherever b[x + 2] is set
    negated: frozenset[int]  # the inputs that it needs in the other polarity


def plan_chi(have: list[bool], want: list[bool]) -> list[Gate]:
    """The gates with the fewest NOTs, given which inputs and outputs are complemented."""

    def gate(x: int, first: bool, chained: bool) -> Gate:
        needs = {x: want[x] == first, (x + 2) % 5: not first}
        needs |= {} if chained else {(x + 1) % 5: first}
        negated = frozenset(at for at in needs if needs[at] != have[at])
        return Gate("and" if first else "or", chained, negated)

    def cost(gates: tuple[Gate, ...]) -> tuple[int, int]:
        return len({at for g in gates for at in g.negated}), sum(g.chained for g in gates)

    options = [
        [gate(x, False, False), gate(x, True, False), gate(x, want[(x + 1) % 5], True)]
        for x in range(5)
    ]
    return list(min((gates for gates in product(*options) if cost(gates)[1] < 5), key=cost))


@cache
def row_gates(y: int, zbb: bool) -> list[Gate]:
    if zbb:
        return [Gate("andn", False, frozenset())] * 5
    parity = [sum(lane % 5 == x for lane in COMPLEMENTED) % 2 for x in range(5)]
    have = [
        (lane in COMPLEMENTED) != (parity[(lane - 1) % 5] != parity[(lane + 1) % 5])
        for lane in PI_SOURCES[5 * y : 5 * y + 5]
    ]
    return plan_chi(have, [5 * y + x in COMPLEMENTED for x in range(5)])


class Block(Program):
    """Code that leaves the resident words and the parities in their registers."""

    def __init__(self, plan: Plan, moved: bool) -> None:
        super().__init__()
        self.plan = plan
        self.moved = moved  # the layout that it leaves in memory
        self.words: dict[int, Value] = {}
        self.parities: dict[int, Value] = {}

    def address(self, word: int, moved: bool) -> str:
        return SLOTS[self.plan.moved[word] if moved else word]

    def add_to_parity(self, word: int, value: Value) -> None:
        before = self.parities.get(word % 10)
        self.parities[word % 10] = value if before is None else self.compute("xor", before, value)

    def read_each(self, words: Iterable[int], use: Callable[[int, Value], None]) -> None:
        """Loads one word ahead, since the next instruction cannot use a load without a stall."""
        waiting: list[tuple[int, Value]] = []
        for word in sorted(words, key=self.plan.resident.__contains__):  # registers are few
            if word in self.words:
                use(word, self.words[word])
                continue
            waiting.append((word, self.compute("lw", operand=self.address(word, self.moved))))
            if len(waiting) == 2:
                use(*waiting.pop(0))
        for pair in waiting:
            use(*pair)

    def take(self, word: int, value: Value) -> None:
        if word in self.plan.resident:
            self.words[word] = value
        if word >= 2:
            self.add_to_parity(word, value)

    def pin_outputs(self) -> None:
        for word, register in homes(self.plan).items():
            self.output(self.words[word], register)
        for column, register in enumerate(PARITY_REGISTERS):
            self.output(self.parities[column], register)

    def finish(self) -> list[str]:
        self.pin_outputs()
        return self.text(POOL)


class Round(Block):
    def __init__(self, plan: Plan, moved: bool, zbb: bool) -> None:
        super().__init__(plan, moved)
        self.zbb = zbb
        parities = [self.input(register) for register in PARITY_REGISTERS]
        self.old_words = {word: self.input(register) for word, register in homes(plan).items()}
        link = self.input("ra")
        self.store(link, LINK)
        for half in range(2):
            parities[half] = self.compute("xor", parities[half], self.old_words[half])
            self.store(self.old_words.pop(half), self.address(half, not moved))
        self.effects = self.theta_effects(parities)
        for n, (y, half) in enumerate(plan.steps):
            row = self.theta_and_rho(sources(y, half))
            if n == len(plan.steps) - 1:
                link = self.compute("lw", operand=LINK)
            self.chi(y, half, row)
            late = (w for w in range(WORDS) if plan.parity_start[w % 10] == n)
            self.read_each(filter(plan.is_read_back, late), self.take)
        self.output(link, "ra")

    def rotate(self, value: Value, turn: int) -> Value:
        if turn == 0:
            return value
        if self.zbb:
            return self.compute("rori", value, operand=32 - turn)
        carried = self.compute("srli", value, operand=32 - turn)
        return self.compute("or", self.compute("slli", value, operand=turn), carried)

    def theta_effects(self, parities: list[Value]) -> dict[int, Value]:
        effects = {}
        for x in (0, 2, 4, 1, 3):  # in this order each effect frees a parity
            left, right = 2 * ((x - 1) % 5), 2 * ((x + 1) % 5)
            turned = self.rotate(parities[right + 1], 1)
            effects[2 * x] = self.compute("xor", parities[left], turned)
            effects[2 * x + 1] = self.compute("xor", parities[left + 1], parities[right])
        return effects

    def theta_and_rho(self, turns: dict[int, int]) -> list[Value]:
        words = sorted(turns, key=lambda word: word not in self.old_words)  # loads come last
        for word in words:
            if word not in self.old_words:
                self.old_words[word] = self.compute(
                    "lw", operand=self.address(word, not self.moved)
                )
        mixed = {w: self.compute("xor", self.old_words[w], self.effects[w % 10]) for w in words}
        return [self.rotate(mixed[word], turn) for word, turn in turns.items()]

    def chi(self, y: int, half: int, row: list[Value]) -> None:
        gates, outputs = row_gates(y, self.zbb), dict[int, Value]()
        negations: dict[int, Value] = {}

        def operand(gate: Gate, x: int) -> Value:
            if x in gate.negated and x not in negations:
                negations[x] = self.compute("not", row[x])
            return negations[x] if x in gate.negated else row[x]

        start = next(x for x in range(5) if not gates[x].chained)
        for x in [(start - n) % 5 for n in range(5)]:
            gate, word = gates[x], 10 * y + 2 * x + half
            first = outputs[(x + 1) % 5] if gate.chained else operand(gate, (x + 1) % 5)
            term = self.compute(gate.name, operand(gate, (x + 2) % 5), first)
            outputs[x] = self.compute("xor", term, operand(gate, x))
            if word >= 2 and word not in self.plan.never_stored:
                self.store(outputs[x], self.address(word, self.moved))
            if not self.plan.is_read_back(word):
                self.take(word, outputs[x])
            elif word in self.plan.never_stored:
                self.words[word] = outputs[x]


def enter(complemented: set[int]) -> list[str]:
    block = Block(PLAN, moved=False)

    def complement_and_take(word: int, value: Value) -> None:
        if word // 2 in complemented:
            value = block.compute("not", value)
            if word not in PLAN.resident:
                block.store(value, SLOTS[word])
        block.take(word, value)

    block.read_each(range(WORDS), complement_and_take)
    return block.finish()


def leave(complemented: set[int]) -> list[str]:
    lines = []
    for lane in range(25):
        words = [
            w
            for w in (2 * lane, 2 * lane + 1)
            if lane in {0, *complemented} or w in PLAN.never_stored
        ]
        held = {word: homes(PLAN).get(word, PARITY_REGISTERS[word % 2]) for word in words}
        lines += [f"lw {held[w]}, {SLOTS[w]}" for w in words if w not in PLAN.resident]
        lines += [f"not {name}, {name}" for name in held.values() if lane in complemented]
        lines += [f"sw {held[word]}, {SLOTS[word]}" for word in words]
    return lines


def iota(constant: int) -> list[str]:
    """The bits of a round constant lie below bit 8 or above bit 14 of a word."""
    lines = []
    for half in range(2):
        name, (upper, lower) = WORD_REGISTERS[half], divmod(interleaved(constant, half), 4096)
        lines += [f"xori {name}, {name}, {lower:#x}"] if lower else []
        lines += [f"lui ra, {upper:#x}", f"xor {name}, {name}, ra"] if upper else []
    return lines


@cache
def permutation(zbb: bool) -> str:
    complemented = set() if zbb else COMPLEMENTED
    lines = [f"addi sp, sp, -{FRAME}"]
    lines += [f"sw {name}, {4 * n}(sp)" for n, name in enumerate(SAVED)]
    lines += enter(complemented)
    for n, constant in enumerate(ROUND_CONSTANTS):
        lines += [f"jal .Lround{n % 2}", *iota(constant)]
    lines += leave(complemented)
    lines += [f"lw {name}, {4 * n}(sp)" for n, name in enumerate(SAVED)]
    lines += [f"addi sp, sp, {FRAME}", "ret"]
    for n in range(2):
        lines += [f".Lround{n}:", *Round(PLAN, moved=n == 0, zbb=zbb).finish(), "ret"]
    return bare_function(NAME, lines)


def generate() -> dict[str, str]:
    text = banner(__name__, "Keccak-f[1600] for RV32I, with or without rori and andn.")
    text += f"#if defined(__riscv_zbb) || defined(__riscv_zbkb)\n{permutation(zbb=True)}"
    text += f"#else\n{permutation(zbb=False)}#endif\n"
    return {"src/arch/rv32/generated/keccak.S": text}
