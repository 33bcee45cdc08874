"""`python3 -m tools.gen.rv32.keccak_search [TRIALS]` anneals the plan, and prints better ones."""

import math
import random
import sys
from dataclasses import replace
from itertools import pairwise

from tools.gen.rv32.keccak import MOST_RESIDENT, POOL, Round
from tools.gen.rv32.keccak_plan import PLAN, WORDS, Plan


def cost(plan: Plan) -> tuple[int, int]:
    """The cycles of a round, and the registers that it lacks."""
    if len(plan.resident) > MOST_RESIDENT or len(plan.moved) + len(plan.never_stored) < WORDS:
        return 0, sys.maxsize
    block = Round(plan, moved=True, zbb=False)
    block.pin_outputs()
    stalls = sum(a.name == "lw" and a.result in b.sources for a, b in pairwise(block.code))
    return len(block.code) + stalls, max(block.pressure() - len(POOL), 0)


def neighbour(plan: Plan, rng: random.Random) -> Plan:
    steps, starts = list(plan.steps), list(plan.parity_start)
    i, j = rng.sample(range(len(steps) - 2), 2)
    steps[i], steps[j] = steps[j], steps[i]
    starts[rng.randrange(10)] = rng.choice([0, rng.randrange(len(steps))])
    word = {rng.randrange(2, WORDS)}
    other = {rng.choice([*plan.never_stored, *word])}
    return rng.choice(
        [
            replace(plan, steps=tuple(steps)),
            replace(plan, parity_start=tuple(starts)),
            replace(plan, never_stored=plan.never_stored ^ word),
            replace(plan, never_stored=plan.never_stored ^ word ^ other),
            replace(plan, kept=plan.kept ^ word),
        ]
    )


def anneal(plan: Plan, trials: int) -> None:
    rng = random.Random(0)
    energy = best = cost(plan)[0]
    print(best, plan)
    for remaining in range(trials, 0, -1):
        cycles, lacking = cost(candidate := neighbour(plan, rng))
        tolerance = -(0.12 + 0.38 * remaining / trials) * math.log(1 - rng.random())
        if cycles + 3 * lacking <= energy + tolerance:
            plan, energy = candidate, cycles + 3 * lacking
            if not lacking and cycles < best:
                print(best := cycles, plan)


if __name__ == "__main__":
    anneal(PLAN, int(sys.argv[1]) if sys.argv[1:] else 20_000)
