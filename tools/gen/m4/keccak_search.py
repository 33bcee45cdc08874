"""`make keccak-plan`: searches for the order of a Keccak round on the Cortex-M4.

A round is ten rows of chi, five for each half of the lanes. Five registers gather one half's column
parities as chi yields its words, so that a word is loaded once a round. This file picks promising
orders of the rows; anneal.c orders the steps within each, and chooses what to load again. The best
candidates go on to longer runs.
"""

import ctypes
import random
import subprocess
import tempfile
import textwrap
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, permutations, product, takewhile
from pathlib import Path

from tools.gen.m4.keccak_plan import PLAN_FILE, Plan, earlier, operands

SEED = 1
STAGES = [(40, 2_000_000), (10, 10_000_000), (3, 60_000_000)]  # candidates, and moves for each
COOLING = [(heat, 400) for heat in range(200, 60, -10)] + [(70, 700), (40, 5000)]  # see anneal.c
RELOADS = 3  # at most, of each d
Rows = tuple[int, ...]  # each by its first word


def words_of(row: int) -> range:
    return range(row, row + 10, 2)


@cache
def inputs(row: int, kind: str) -> set[str]:
    return {name for w in words_of(row) for name in operands(f"b{w}")[1:] if name[0] == kind}


def handed_on(rows: Rows) -> list[str]:
    """The words of the last row that stay in registers for the next round's first rows."""
    early = {name for row in rows[:3] for name in inputs(row, "a")}
    return [f"a{w}" for w in words_of(rows[-1]) if f"a{w}" in early]


def promise(rows: Rows) -> int:
    """The loads and stores that an order may spare: about three d outlast a row."""
    shared = [len(inputs(one, "d") & inputs(other, "d")) for one, other in pairwise(rows)]
    return sum(min(count, 3) for count in shared) + 2 * len(handed_on(rows))


def plain_round(rows: Rows) -> Plan:
    """Every step in a valid order. Those that end in ? are loads that may be left out."""
    first, last = rows[0] % 2, rows[-1] % 2
    steps = [f"<c{c}" for c in range(first, 10, 2)]
    steps += [step for c in range(10) for step in (f"d{c}", f">d{c}", *[f"<d{c}?"] * RELOADS)]
    parity: dict[int, str] = {}
    for at, row in enumerate(rows):
        for w in words_of(row):
            source = operands(f"b{w}")[2]
            steps += [f"<{source}"] * (source not in handed_on(rows)) + [f"b{w}"]
        for w in words_of(row):
            steps += [f"t{w}"]
            if w < 2:
                steps += [f"x{w}", "<p" + "?" * (w == last), f"k{w}"] + [">p"] * (w == last)
            steps += [f"o{w}"] + [f">o{w}"] * (f"a{w}" not in handed_on(rows))
            steps += [f"<o{w}?"] * (at % 5 < 2)
            column, total = w % 10, f"n{w % 10}" if at % 5 == 4 else f"s{w}"
            if column in parity:
                steps += [f"{total}={parity[column]}^o{w}"]
                steps += [f">{total}"] * (at == 4)
            parity[column] = total if column in parity else f"o{w}"
    return steps


def effect(step: str) -> tuple[int, str, tuple[str, ...]]:
    """Its kind for anneal.c, what it writes, and what it reads. Every other round omits >p."""
    if step[0] == "<":
        return 1, step[1:].rstrip("?"), ()
    if step[0] == ">":
        return 0 if step == ">p" else 2, "", (step[1:],)
    if step[0] == "k":
        return 1, step, ("p",)
    target, *sources = operands(step)
    return 0, target, tuple(sources)


def table(steps: Plan, rows: Rows) -> tuple[list[int], list[int]]:
    """The steps as anneal.c takes them, and the values that the next round finds in registers.

    To fit in 128 bits, a result takes the number of a source that it is the last to read."""
    numbers: dict[str, int] = {}
    made: dict[str, list[int]] = {}  # the steps that a reader of each value waits for
    words: list[int] = []

    def number(name: str) -> int:
        return numbers.setdefault(name, len({*numbers.values()})) if name else -1

    for at, step in enumerate(steps):
        kind, target, sources = effect(step)
        after = [
            made[source][0 if source[0] == "d" else -1] for source in sources if source in made
        ]
        reads = [*map(number, sources), -1, -1][:2]
        if step[0] in "bxosn":
            spent = sources[0 if step[0] in "sn" or sources[0][0] == "x" else 1]
            numbers[target] = number(spent)
            after += [steps.index(f">{spent}")] if spent[0] == "o" else []
        if step[-1] == "?" and target != "p":
            after.append(steps.index(f">{target}"))
        if step == "<p?":
            after.append(steps.index(f"k{rows[0] % 2}"))
        if step == ">p":
            after.append(at - 1)
        made.setdefault(target, []).append(at)
        words += [kind, step[-1] == "?", number(target), *reads, *[*after, -1, -1, -1, -1][:4]]
    kept = [f"n{w % 10}" for w in words_of(rows[-1])] + [*map(earlier, handed_on(rows))]
    return words, [*map(number, kept)]


def array(values: list[int]) -> "ctypes.Array[ctypes.c_int32]":
    return (ctypes.c_int32 * len(values))(*values)


@dataclass(order=True)
class Candidate:
    cost: int
    rows: Rows
    sequence: list[int] = field(default_factory=list)

    def annealed(self, library: ctypes.CDLL, moves: int) -> "Candidate":
        steps = plain_round(self.rows)
        words, kept = table(steps, self.rows)
        order = array(self.sequence or [*range(len(steps))])
        problem = array(words), len(steps), array(kept), len(kept)
        for n, (heat, excess) in enumerate(COOLING):
            seed = ctypes.c_uint64(SEED * moves + n)
            cost = library.anneal(order, *problem, seed, moves // len(COOLING), heat, excess)
        return Candidate(cost, self.rows, list(order))

    def plan(self) -> Plan:
        steps = plain_round(self.rows)
        return [steps[n].rstrip("?") for n in self.sequence if n >= 0]


def annealer() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("anneal.c"), f"{folder}/anneal.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        return ctypes.CDLL(built)


def row_orders() -> list[Rows]:
    halves = [list(permutations(range(half, 50, 10))) for half in (0, 1)]
    orders = [rows for even, odd in product(*halves) for rows in (even + odd, odd + even)]
    random.Random(SEED).shuffle(orders)
    return sorted(orders, key=promise, reverse=True)


def as_text(plan: Plan) -> str:
    """No store can hide behind a round's first loads, so they move to the end of the round before,
    and its last store behind them."""
    loads = list(takewhile(lambda step: step.startswith("<c"), plan))
    store = next(step for step in reversed(plan) if step[0] == ">")
    plan = [step for step in plan[len(loads) :] if step != store]
    steps = textwrap.fill(" ".join([*plan, *(f"<{earlier(s[1:])}" for s in loads), store]), 100)
    return f"Generated by tools/gen/m4/keccak_search.py: do not edit.\n\n{steps}\n"


def search(stages: list[tuple[int, int]] = STAGES) -> str:
    """The text of PLAN_FILE."""
    library, candidates = annealer(), [Candidate(0, rows) for rows in row_orders()]
    for count, moves in stages:
        candidates = sorted(candidate.annealed(library, moves) for candidate in candidates[:count])
    return as_text(candidates[0].plan())


if __name__ == "__main__":
    PLAN_FILE.write_text(search())
