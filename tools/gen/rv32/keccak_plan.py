"""Where the words of the RV32 Keccak lie, and when.

Word 2 n + h is half h of lane n, so a column of words is word % 10. Theta's effects take ten
registers and a step seven. The rest hold parities, or words from one round to the next.
"""

from dataclasses import dataclass
from functools import cached_property

from tools.gen.common.keccak import rho_and_pi

WORDS, SPARE_SLOTS = 50, 2


def sources(y: int, half: int) -> dict[int, int]:
    """The words that rho and pi bring to half a row, and how far each turns left."""
    return {2 * lane + source: turn for lane, source, turn in rho_and_pi(y, half)}


@dataclass(frozen=True)
class Plan:
    steps: tuple[tuple[int, int], ...]  # a row and a half; lane 0 comes last, for iota
    parity_start: tuple[int, ...]  # for each column, a step; it reads earlier words back
    never_stored: frozenset[int]
    kept: frozenset[int]  # in registers, once they are read back

    @cached_property
    def resident(self) -> list[int]:
        """In registers between rounds. Lane 0 is not in its parity yet."""
        return sorted({0, 1, *self.never_stored, *filter(self.is_read_back, self.kept)})

    def made_at(self, word: int) -> int:
        return self.steps.index((word // 10, word % 2))

    def is_read_back(self, word: int) -> bool:
        return self.made_at(word) < self.parity_start[word % 10]

    @cached_property
    def moved(self) -> dict[int, int]:
        """After an odd round, each word lies in a slot whose own word is loaded and not yet stored
        anew. Taking the slot that is needed soonest houses as many words as any choice would."""
        loaded = {word: n for n, step in enumerate(self.steps) for word in sources(*step)}
        loaded |= dict.fromkeys([*self.resident, *range(WORDS, WORDS + SPARE_SLOTS)], -1)
        stored = {w: self.made_at(w) for w in range(2, WORDS) if w not in self.never_stored}
        free = {s: stored.get(s, len(self.steps)) for s in range(2, WORDS + SPARE_SLOTS)}
        slots = {0: 0, 1: 1}
        for word in sorted(stored, key=stored.__getitem__):
            fitting = [s for s in free if loaded[s] <= stored[word] and loaded[word] <= free[s]]
            if fitting:
                slots[word] = min(fitting, key=free.__getitem__)
                del free[slots[word]]
        return slots


# The least memory traffic that keccak_search.py has found.
PLAN = Plan(
    steps=((2, 0), (3, 0), (1, 0), (1, 1), (3, 1), (4, 0), (4, 1), (2, 1), (0, 1), (0, 0)),
    parity_start=(9, 0, 0, 3, 0, 3, 0, 3, 0, 3),
    never_stored=frozenset({2, 3, 4, 6, 7, 8, 9, 21, 27, 40}),
    kept=frozenset({10, 20}),
)
