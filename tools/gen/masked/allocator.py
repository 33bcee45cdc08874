"""Gives a gadget its registers, so that no word follows one with which it would leak.

Where no free register will do, one is cleared first. Where two words may not follow each other on
the bus or in memory, a harmless store goes between them. `refuse_leaks` then checks the result.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from tools.gen.masked.cores import Core, Operation
from tools.gen.masked.leaks import LeakError, are_uniform, is_covered, may_follow
from tools.gen.masked.words import Gadget, Word

BUS, FRAME, NEVER = "the bus", "sp", 1 << 30


@dataclass(frozen=True)
class Instruction:
    text: str
    places: tuple[str, ...]  # the register, the bus and the word of memory that it reaches
    word: Word | None  # what it leaves there; None is anything public


def refuse_leaks(gadget: Gadget, code: Iterable[Instruction], core: Core) -> None:
    """A gadget finds no secret in the registers, the bus or its frame, and must leave none."""
    held: dict[str, Word | None] = {}
    for instruction in code:
        for place in instruction.places:
            old, new = held.get(place), instruction.word
            if not may_follow(old, new):
                what = f"{new} follows {old} in {place}" if may_follow(None, new) else f"{new}"
                raise LeakError(f"{gadget.name}: `{instruction.text}` tells of a secret: {what}")
            held[place] = new
    for place, word in held.items():
        if word and word.inputs and (place in (*core.unsaved, BUS) or place.startswith(FRAME)):
            raise LeakError(f"{gadget.name}: {word} is left in {place}")
    if not all(map(are_uniform, gadget.uniform)):
        raise LeakError(f"{gadget.name}: the masks of its results are not uniform")


def _in_frame(offset: int) -> str:
    return f"{FRAME} + {offset}"


def _load_late(operations: list[Operation]) -> list[Operation]:
    """Moves each load down to its first use, or to a store that would overwrite its word."""
    waiting: list[Operation] = []
    ordered = []
    for operation in operations:
        if operation.result and operation.offset is not None:
            waiting.append(operation)
            continue
        for load in list(waiting):
            overwritten = (load.sources, load.offset) == (operation.sources[:1], operation.offset)
            if load.result in operation.sources or overwritten:
                waiting.remove(load)
                ordered.append(load)
        ordered.append(operation)
    return ordered


class Allocation:
    """A word that loses its register waits in a spare one, or else in the frame."""

    def __init__(self, gadget: Gadget, core: Core) -> None:
        self.code: list[Instruction] = []
        self.used = set(core.unsaved)
        self.frame = 4  # in bytes. Its first word takes the harmless stores
        self._core, self._now = core, 0
        self._operations = core.operations(gadget)
        if core.loads_late:
            self._operations = _load_late(self._operations)
        self._uses = defaultdict(list)
        for time, operation in enumerate(self._operations):
            for source in operation.sources:
                self._uses[source].append(time)
        pointers = [array.pointer for array in gadget.arrays]
        self._held: dict[str, Word | None] = dict(zip(core.registers, pointers, strict=False))
        self._slots: dict[int, Word] = {}
        self._memory: dict[str, Word | None] = {}
        self._names = {array.pointer: array.name for array in gadget.arrays}
        self._advanced = dict.fromkeys(pointers, 0)
        for operation in self._operations:
            self._run(operation)
            self._now += 1
        self._clean_up()

    def _next_use(self, word: Word | None, skip: int = 0) -> int:
        uses = self._uses[word] if word else []
        return next(iter(uses[bisect_left(uses, self._now + skip) :]), NEVER)

    def _find(self, word: Word, places: Iterable[str]) -> str | None:
        return next((place for place in places if self._held.get(place) is word), None)

    def _copies(self, word: Word) -> int:
        held = [*(w for place, w in self._held.items() if place != BUS), *self._slots.values()]
        return held.count(word)

    def _emit(self, text: str, word: Word | None, register: str) -> None:
        self.code.append(Instruction(text, (register,), word))
        self._held[register] = word
        self.used.add(register)

    def _access(self, text: str, word: Word | None, cell: str, *register: str) -> None:
        self.code.append(Instruction(text, (*register, BUS, cell), word))
        self._held.update(dict.fromkeys((*register, BUS), word))
        self._memory[cell] = word
        self.used.update(register)

    def _make_way(self, coming: Word | None, base: str, offset: int, cell: str) -> None:
        """Stores a harmless word in the cell."""
        before = self._held.get(BUS), self._memory.get(cell)
        for register in self._core.registers:
            word = self._held.get(register)
            if all(may_follow(old, word) for old in before) and may_follow(word, coming):
                self._access(self._core.store.format(base, register, at=offset), word, cell)
                return

    def _load(self, register: str, word: Word, base: str, offset: int, cell: str) -> None:
        if not may_follow(self._held.get(BUS), word):
            self._make_way(word, FRAME, 0, _in_frame(0))
        self._access(self._core.load.format(base, d=register, at=offset), word, cell, register)

    def _store(self, register: str, base: str, offset: int, cell: str) -> None:
        word = self._held.get(register)
        if not all(may_follow(old, word) for old in (self._held.get(BUS), self._memory.get(cell))):
            self._make_way(word, base, offset, cell)
        self._access(self._core.store.format(base, register, at=offset), word, cell)

    def _evict(self, register: str) -> None:
        """Sees to it that the word lives on elsewhere."""
        word = self._held.get(register)
        if not word or self._next_use(word) == NEVER or self._copies(word) > 1:
            return
        for spare in self._core.spares:
            old = self._held.get(spare)
            if (not old or self._next_use(old) == NEVER) and may_follow(old, word):
                self._emit(self._core.move.format(register, d=spare), word, spare)
                return
        taken = {at for at, other in self._slots.items() if self._next_use(other) < NEVER}
        offset = next(at for at in range(4, 1024, 4) if at not in taken)
        self.frame = max(self.frame, offset + 4)
        self._store(register, FRAME, offset, _in_frame(offset))
        self._slots[offset] = word

    def _register_for(self, word: Word, busy: Collection[str], dying: Collection[str] = ()) -> str:
        """`busy` registers hold operands; those that are `dying` may yet take the result."""

        def cost(register: str) -> tuple[int, ...]:
            old = self._held.get(register)
            needed = NEVER if register in dying else self._next_use(old)
            return -needed, register not in self.used

        candidates = sorted(
            (r for r in self._core.registers if r not in busy or r in dying), key=cost
        )
        cheapest = [r for r in candidates if cost(r) == cost(candidates[0])]
        for register in sorted(cheapest, key=lambda r: is_covered(self._held.get(r))):
            if may_follow(self._held.get(register), word):
                if register not in dying:
                    self._evict(register)
                return register
        register = next(r for r in candidates if r not in busy)
        self._evict(register)
        if not may_follow(self._held.get(register), word):
            self._emit(self._core.cleared(register), None, register)
        return register

    def _copy(self, word: Word, busy: Collection[str]) -> str:
        """Into a further register, from wherever the word is."""
        register = self._register_for(word, busy)
        if source := self._find(word, [*self._core.registers, *self._core.spares]):
            self._emit(self._core.move.format(source, d=register), word, register)
        else:
            offset = next(at for at, other in self._slots.items() if other is word)
            self._load(register, word, FRAME, offset, _in_frame(offset))
        return register

    def _fetch(self, words: Sequence[Word]) -> list[str]:
        for word in words:
            if not self._find(word, self._core.registers):
                self._copy(word, {self._find(w, self._core.registers) or "" for w in words})
        return [self._find(word, self._core.registers) or "" for word in words]

    def _reach(self, pointer: Word, register: str, offset: int) -> int:
        """Advances a pointer if need be, to where it serves the most accesses in a row."""
        if not 0 <= offset - self._advanced[pointer] <= self._core.reach:
            low = high = offset
            for later in (
                self._operations[time] for time in self._uses[pointer] if time > self._now
            ):
                at = later.offset or 0
                if max(high, at) - min(low, at) > self._core.reach:
                    break
                low, high = min(low, at), max(high, at)
            goal = min(max(self._advanced[pointer], high - self._core.reach), low)
            while step := max(-252, min(252, goal - self._advanced[pointer])):
                sign = "add" if step > 0 else "sub"
                text = self._core.advance.format(d=register, sign=sign, by=abs(step))
                self._emit(text, pointer, register)
                self._advanced[pointer] += step
            stale = [p for p, word in self._held.items() if word is pointer and p != register]
            self._held.update(dict.fromkeys(stale))
            self._slots = {at: word for at, word in self._slots.items() if word is not pointer}
        return offset - self._advanced[pointer]

    def _run_in_place(self, operation: Operation, result: Word) -> None:
        def cost(source: Word) -> tuple[int, ...]:
            present = bool(self._find(source, self._core.registers))
            dies = self._next_use(source, skip=1) == NEVER
            return not may_follow(source, result), not dies, is_covered(source) if dies else present

        first = min(operation.sources[: operation.in_place], key=cost)
        others = [source for source in operation.sources if source is not first]
        *rest, target = self._fetch([*others, first])
        if self._next_use(first, skip=1) < NEVER:
            just_fetched = self.code[-1].word is first and self._copies(first) > 1
            target = target if just_fetched else self._copy(first, [*rest, target])
        self._emit(operation.text.format(target, *rest, d=target), result, target)

    def _run(self, operation: Operation) -> None:
        result, offset = operation.result, operation.offset
        if result and operation.in_place:
            self._run_in_place(operation, result)
            return
        sources = self._fetch(operation.sources)
        dying = [r for r in sources if self._next_use(self._held[r], skip=1) == NEVER]
        if result and offset is None:
            target = self._register_for(result, sources, dying)
            self._emit(operation.text.format(*sources, d=target), result, target)
        elif offset is not None:
            pointer, base = operation.sources[0], sources[0]
            place = base, self._reach(pointer, base, offset), f"{self._names[pointer]} + {offset}"
            if result:
                self._load(self._register_for(result, sources, dying), result, *place)
            else:
                self._store(sources[1], *place)

    def _clean_up(self) -> None:
        first = self._core.registers[0]
        for register in self._core.unsaved:
            if register == first or ((word := self._held.get(register)) and word.inputs):
                self._emit(self._core.cleared(register), None, register)
        for offset in range(0, self.frame, 4):
            self._store(first, FRAME, offset, _in_frame(offset))
