"""Keccak-f[1600] for RV32I, in place, on plain lanes held as two words.

A round makes one row at a time: it reads five lanes, applies theta, rho and chi, and writes the
row into the slots just read. The lanes are back in their own slots after two rounds, so there are
two round subroutines, and their caller applies iota with immediates. Theta's column parities are
summed as the rows are made.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from tools.gen import banner
from tools.gen.common.keccak import PI_SOURCES, ROTATIONS, ROUND_CONSTANTS
from tools.gen.rv32.allocator import Program, Value

NAME = "saber_rv32_keccak_permute"
SAVED = ["ra", *(f"s{n}" for n in range(12))]
POOL = [*SAVED, *(f"t{n}" for n in range(7)), *(f"a{n}" for n in range(1, 8))]  # a0 is the state
LINK, FRAME = f"{4 * len(SAVED)}(sp)", 64

# These lanes are held complemented. No choice leaves chi fewer NOTs: three lanes a round.
COMPLEMENTED = {1, 5, 14, 17, 18, 20, 21}

# Word 2 n + h is half h of lane n, so a column of words is word % 10. Theta's effects take ten
# registers and a row twelve, which leaves five for parities. The other columns start their sums
# late, and read the earlier rows back. These tables are the choice with the least memory traffic.
ROW_ORDER = [1, 2, 3, 4, 0]  # lane 0 comes last, for iota
PARITY_START = [4, 4, 0, 3, 0, 0, 0, 3, 3, 3]  # for each column, a position in ROW_ORDER
NEVER_STORED = {40, 41, 2, 3, 33, 44, 45, 6, 7, 9}


def next_row(lane: int) -> int:
    """The row to which pi moves a lane."""
    return PI_SOURCES.index(lane) // 5


def address(word: int, moved: bool) -> str:
    """Where a word lies. An odd number of rounds leaves the lanes moved."""
    lane, half = divmod(word, 2)
    if moved:
        lane = next(s for s in PI_SOURCES[lane // 5 * 5 :] if s // 5 == next_row(lane))
    return f"{8 * lane + 4 * half}(a0)"


def is_read_back(word: int) -> bool:
    return ROW_ORDER.index(word // 10) < PARITY_START[word % 10]


# The words that stay in registers from one round to the next. Lane 0 is not in its parity yet.
RESIDENT = sorted(
    {0, 1}
    | NEVER_STORED
    | {word for word in range(50) if is_read_back(word) and next_row(word // 2) == ROW_ORDER[0]}
)
BETWEEN_ROUNDS = "t0 t1 t2 t3 t4 t5 t6 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s1 s0 a5 a4 a3 a2 a1"
WORD_REGISTERS = dict(zip(RESIDENT, BETWEEN_ROUNDS.split()[10:], strict=False))
PARITY_REGISTERS = BETWEEN_ROUNDS.split()[:10]


class Gate(NamedTuple):
    """One lane of chi: b[x] ^ (~b[x + 1] & b[x + 2]), by AND or by OR as the polarities ask."""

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


def row_gates(y: int) -> list[Gate]:
    parity = [sum(lane % 5 == x for lane in COMPLEMENTED) % 2 for x in range(5)]
    have = [
        (lane in COMPLEMENTED) != (parity[(lane - 1) % 5] != parity[(lane + 1) % 5])
        for lane in PI_SOURCES[5 * y : 5 * y + 5]
    ]
    return plan_chi(have, [5 * y + x in COMPLEMENTED for x in range(5)])


class Block(Program):
    """Code that leaves the resident words and the parities in their registers."""

    def __init__(self, moved: bool) -> None:
        super().__init__()
        self.moved = moved  # the layout that it leaves in memory
        self.words: dict[int, Value] = {}
        self.parities: dict[int, Value] = {}

    def add_to_parity(self, word: int, value: Value) -> None:
        before = self.parities.get(word % 10)
        self.parities[word % 10] = value if before is None else self.compute("xor", before, value)

    def read_each(self, words: Iterable[int], use: Callable[[int, Value], None]) -> None:
        """Loads one word ahead, since the next instruction cannot use a load without a stall."""
        waiting: list[tuple[int, Value]] = []
        for word in sorted(words, key=RESIDENT.__contains__):  # residents last: registers are few
            if word in self.words:
                use(word, self.words[word])
                continue
            waiting.append((word, self.compute("lw", operand=address(word, self.moved))))
            if len(waiting) == 2:
                use(*waiting.pop(0))
        for pair in waiting:
            use(*pair)

    def take(self, word: int, value: Value) -> None:
        if word in RESIDENT:
            self.words[word] = value
        if word >= 2:
            self.add_to_parity(word, value)

    def finish(self) -> list[str]:
        for word, register in WORD_REGISTERS.items():
            self.output(self.words[word], register)
        for column, register in enumerate(PARITY_REGISTERS):
            self.output(self.parities[column], register)
        return self.text(POOL)


class Round(Block):
    def __init__(self, moved: bool) -> None:
        super().__init__(moved)
        parities = [self.input(register) for register in PARITY_REGISTERS]
        self.old_words = {word: self.input(register) for word, register in WORD_REGISTERS.items()}
        link = self.input("ra")
        self.store(link, LINK)
        for half in range(2):
            parities[half] = self.compute("xor", parities[half], self.old_words[half])
            if half not in NEVER_STORED:
                self.store(self.old_words.pop(half), address(half, not moved))
        self.effects = self.theta_effects(parities)
        for position, y in enumerate(ROW_ORDER):
            lanes = [self.theta_and_rho(lane) for lane in PI_SOURCES[5 * y : 5 * y + 5]]
            for half in range(2):
                self.chi(y, half, [lane[half] for lane in lanes])
            if y == ROW_ORDER[-1]:
                link = self.compute("lw", operand=LINK)
            late = [w for w in range(50) if is_read_back(w) and PARITY_START[w % 10] == position]
            self.read_each(late, self.take)
        self.output(link, "ra")

    def theta_effects(self, parities: list[Value]) -> dict[int, Value]:
        effects = {}
        for x in (0, 2, 4, 1, 3):  # in this order each effect frees a parity
            left, right = 2 * ((x - 1) % 5), 2 * ((x + 1) % 5)
            for half in range(2):
                shifted = self.compute("slli", parities[right + half], operand=1)
                partial = self.compute("xor", parities[left + half], shifted)
                carried = self.compute("srli", parities[right + 1 - half], operand=31)
                effects[2 * x + half] = self.compute("xor", partial, carried)
        return effects

    def theta_and_rho(self, lane: int) -> list[Value]:
        words = [2 * lane, 2 * lane + 1]
        for word in words:
            if word not in self.old_words:
                self.old_words[word] = self.compute("lw", operand=address(word, not self.moved))
        if words[1] in RESIDENT and words[0] not in RESIDENT:
            words.reverse()  # gives the load time to arrive
        mixed = {w % 2: self.compute("xor", self.old_words[w], self.effects[w % 10]) for w in words}
        swap, shift = divmod(ROTATIONS[lane], 32)
        halves = [mixed[swap], mixed[1 - swap]]
        if shift == 0:
            return halves
        carried = [self.compute("srli", half, operand=32 - shift) for half in reversed(halves)]
        shifted = [self.compute("slli", half, operand=shift) for half in halves]
        return [self.compute("or", *pair) for pair in zip(shifted, carried, strict=True)]

    def chi(self, y: int, half: int, row: list[Value]) -> None:
        gates, outputs = row_gates(y), dict[int, Value]()
        negations: dict[int, Value] = {}

        def operand(gate: Gate, x: int) -> Value:
            if x in gate.negated and x not in negations:
                negations[x] = self.compute("not", row[x])
            return negations[x] if x in gate.negated else row[x]

        start = next(x for x in range(5) if not gates[x].chained)
        for x in [(start - n) % 5 for n in range(5)]:
            gate, word = gates[x], 10 * y + 2 * x + half
            first = outputs[(x + 1) % 5] if gate.chained else operand(gate, (x + 1) % 5)
            term = self.compute(gate.name, first, operand(gate, (x + 2) % 5))
            outputs[x] = self.compute("xor", term, operand(gate, x))
            if word >= 2 and word not in NEVER_STORED:
                self.store(outputs[x], address(word, self.moved))
            if not is_read_back(word):
                self.take(word, outputs[x])
            elif word in NEVER_STORED:
                self.words[word] = outputs[x]


def enter() -> list[str]:
    block = Block(moved=False)

    def complement_and_take(word: int, value: Value) -> None:
        if word // 2 in COMPLEMENTED:
            value = block.compute("not", value)
            if word not in RESIDENT:
                block.store(value, address(word, False))
        block.take(word, value)

    block.read_each(range(50), complement_and_take)
    return block.finish()


def leave() -> list[str]:
    lines = []
    for lane in range(25):
        words = [
            w for w in (2 * lane, 2 * lane + 1) if lane in {0, *COMPLEMENTED} or w in NEVER_STORED
        ]
        held = {word: WORD_REGISTERS.get(word, PARITY_REGISTERS[word % 2]) for word in words}
        lines += [f"lw {held[w]}, {address(w, False)}" for w in words if w not in RESIDENT]
        lines += [f"not {name}, {name}" for name in held.values() if lane in COMPLEMENTED]
        lines += [f"sw {held[word]}, {address(word, False)}" for word in words]
    return lines


def iota(constant: int) -> list[str]:
    """The bits of a round constant lie below bit 8 or above bit 14 of a word."""
    lines, loaded = [], 0
    for half in range(2):
        name, (upper, lower) = WORD_REGISTERS[half], divmod(constant >> 32 * half & 2**32 - 1, 4096)
        lines += [f"xori {name}, {name}, {lower:#x}"] if lower else []
        lines += [f"lui ra, {upper:#x}"] if upper not in (0, loaded) else []
        lines += [f"xor {name}, {name}, ra"] if upper else []
        loaded = upper
    return lines


def generate() -> dict[str, str]:
    lines = [f'.section .text.{NAME}, "ax", @progbits', f".globl {NAME}", f".hidden {NAME}"]
    lines += [f".type {NAME}, @function", ".balign 4", f"{NAME}:", f"addi sp, sp, -{FRAME}"]
    lines += [f"sw {name}, {4 * n}(sp)" for n, name in enumerate(SAVED)]
    lines += enter()
    for n, constant in enumerate(ROUND_CONSTANTS):
        lines += [f"jal .Lround{n % 2}", *iota(constant)]
    lines += leave()
    lines += [f"lw {name}, {4 * n}(sp)" for n, name in enumerate(SAVED)]
    lines += [f"addi sp, sp, {FRAME}", "ret"]
    for n in range(2):
        lines += [f".Lround{n}:", *Round(moved=n == 0).finish(), "ret"]
    lines += [f".size {NAME}, . - {NAME}"]
    body = "".join(f"{line}\n" if line.endswith(":") else f"    {line}\n" for line in lines)
    return {
        "src/arch/rv32/generated/keccak.S": banner(__name__, "Keccak-f[1600] for RV32I.") + body
    }
