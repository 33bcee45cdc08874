"""Prices a call: exact instructions from the emulator, cycles from a model."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import unicorn

from tools.meter.decode import Instruction
from tools.meter.machine import HEAP_BYTES, RETURN_ADDRESS, STACK_TOP, Machine
from tools.meter.models import MODELS, StrictCortexM4

CACHE_LINE_BYTES = 32
Run = tuple[int, int]  # the address and size of instructions that ran in a row
END: Run = (RETURN_ADDRESS, 2)


@dataclass(frozen=True)
class Cost:
    cycles_by_function: Counter[str]
    stack: int
    code_touched: int  # bytes of cache lines
    flash_loads: int | None  # of data; counted on RV32, whose flash is slow

    @property
    def cycles(self) -> int:
        return self.cycles_by_function.total()


class Meter(Machine):
    def __init__(self, path: Path, core: str, model: str | None = None) -> None:
        super().__init__(path, core)
        self._models = MODELS[core]
        self._default_model = model or next(iter(self._models))
        self._decode, self._price = cache(self._decode_run), cache(self._price_run)
        self._trace: list[Run] = []
        self._flash_loads: list[int] = []
        self._counts_flash = core == "rv32"
        self.emulator.hook_add(
            unicorn.UC_HOOK_BLOCK, lambda _, at, size, trace: trace.append((at, size)), self._trace
        )
        for span in self.flash if self._counts_flash else []:
            self.emulator.hook_add(
                unicorn.UC_HOOK_MEM_READ, self._note_flash_load, None, span[0], span[-1]
            )
        self._extra_pieces: Counter[Run] = Counter()
        if core == "m4":
            accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
            buffers = STACK_TOP, STACK_TOP + HEAP_BYTES
            self.emulator.hook_add(accesses, self._note_unaligned, None, *buffers)

    def _note_unaligned(self, _: Any, __: int, address: int, size: int, *___: Any) -> None:
        """The bus takes an unaligned access in two pieces, or an odd word in three."""
        if address % size:
            self._extra_pieces[self._trace[-1]] += 2 if size == 4 and address % 2 else 1

    def _note_flash_load(self, _: Any, __: int, address: int, *___: Any) -> None:
        self._flash_loads.append(address)

    def call(self, name: str, *arguments: int) -> int:
        self._trace.clear()
        self._flash_loads.clear()
        self._extra_pieces.clear()
        result = super().call(name, *arguments)
        if self._trace[-1][0] == RETURN_ADDRESS:
            self._trace.pop()
        return result

    def longest_without(self, name: str) -> int:
        """The most cycles of the last call that passed without an entry to that function."""
        entry, stretches = self.symbol(name) & ~1, [0]
        for (address, _), cycles in self._priced_trace(self._default_model):
            if address == entry:
                stretches.append(0)
            stretches[-1] += cycles
        return max(stretches)

    def cycles(self, model: str) -> int:
        """Of the last call."""
        return sum(self._cycles_by_run(model).values())

    def cost(self) -> Cost:
        """Of the last call."""
        by_run = self._cycles_by_run(self._default_model)
        by_function: Counter[str] = Counter()
        lines: set[int] = set()
        for (address, size), cycles in by_run.items():
            by_function[self.function_at(address)] += cycles
            lines.update(at // CACHE_LINE_BYTES for at in range(address, address + size, 2))
        flash_loads = len(self._flash_loads) if self._counts_flash else None
        return Cost(by_function, len(self.dead_stack()), CACHE_LINE_BYTES * len(lines), flash_loads)

    def _priced_trace(self, model: str) -> Iterator[tuple[Run, int]]:
        state = None
        for run, following in zip(self._trace, [*self._trace[1:], END], strict=True):
            cycles, state = self._price(model, run, following, state)
            yield run, cycles

    def _cycles_by_run(self, model: str) -> dict[Run, int]:
        totals = dict.fromkeys(self._trace, 0)
        if isinstance(self._models[model], StrictCortexM4):
            totals |= self._extra_pieces
        for run, cycles in self._priced_trace(model):
            totals[run] += cycles
        return totals

    def _decode_run(self, run: Run) -> list[Instruction]:
        address, size = run
        instructions = list(self.core.decode(self.read(address, size), address))
        if sum(instruction.size for instruction in instructions) != size:
            raise ValueError(f"cannot decode the instructions at {address:#x}")
        return instructions

    def _price_run(self, model: str, run: Run, following: Run, state: Any) -> tuple[int, Any]:
        target = Instruction(*END, "alu") if following is END else self._decode(following)[0]
        jumps = target.address != sum(run)
        return self._models[model].price(self._decode(run), state, target if jumps else None)
