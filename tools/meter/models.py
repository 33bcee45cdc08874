"""Cycle models, from the vendors' published timings. All memory has zero wait states.

A model prices one straight run of instructions. `target` is where it jumps, or None if it falls
through; `state` carries the pipeline across, so that totals do not depend on where runs are cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from tools.meter.decode import Instruction


class Model(Protocol):
    def price(
        self, run: Sequence[Instruction], state: Any, target: Instruction | None
    ) -> tuple[int, Any]: ...


def _straddles_words(target: Instruction) -> bool:
    return target.size == 4 and target.address % 4 != 0


@dataclass(frozen=True)
class E31:
    """The FE310-G002's core: in order, one instruction a cycle, results late by LATENCY.

    All code hits the cache. Backward branches are predicted taken and forward ones not; a miss
    costs 3. A multiply holds up everything, which is the cautious reading of the manual.
    """

    LATENCY = {"load": 2, "load_narrow": 3, "mul": 5, "div": 33}  # noqa: RUF012

    def price(
        self, run: Sequence[Instruction], state: Any, target: Instruction | None
    ) -> tuple[int, Any]:
        ready, now = dict(state or ()), 0
        for instruction in run:
            now = max([now, *(ready.get(r, 0) for r in instruction.reads | instruction.writes)])
            done = now + self.LATENCY.get(instruction.kind, 1)
            ready.update(dict.fromkeys(instruction.writes, done))
            now = done if instruction.kind in ("mul", "div") else now + 1
        if run[-1].kind == "branch" and bool(target) != run[-1].backward:
            now += 3
        if target and _straddles_words(target):
            now += 1
        return now, tuple(sorted((r, when - now) for r, when in ready.items() if when > now))


@dataclass(frozen=True)
class Table:
    """A core with no overlap: each kind has its price, and a jump adds the refill."""

    cycles: dict[str, int]
    otherwise: int
    refill: int

    def price(
        self, run: Sequence[Instruction], state: Any, target: Instruction | None
    ) -> tuple[int, Any]:
        total = sum(self.cycles.get(i.kind, self.otherwise) + i.moved for i in run)
        return total + (self.refill if target else 0), None


@dataclass(frozen=True)
class CortexM4:
    """After the Cortex-M4 manual, section 3.3.

    A load or store overlaps the load before it by a cycle, unless its address needs that value.
    IT folds onto a 16-bit instruction. A jump refills in 1 cycle if direct and else in 2.
    """

    CYCLES = {"load": 2, "store_indexed": 2, "load_pc": 2, "div": 7, "vmov_pair": 2}  # noqa: RUF012

    def price(
        self, run: Sequence[Instruction], state: Any, target: Instruction | None
    ) -> tuple[int, Any]:
        loaded, narrow = state or (None, False)
        total = 0
        for i in run:
            total += self.CYCLES.get(i.kind, 1) + i.moved
            if i.kind in ("load", "store", "store_indexed") and loaded and not loaded & i.reads:
                total -= 1
            if i.kind == "it" and narrow:
                total -= 1
            loaded, narrow = i.writes if i.kind == "load" else None, i.size == 2
        if not target:
            return total, (loaded, narrow)
        refill = 1 if run[-1].kind in ("branch", "call") else 2
        return total + refill + _straddles_words(target), None


@dataclass(frozen=True)
class StrictCortexM4:
    """The same core, by a less generous reading.

    A store does not overlap a load. A cycle is lost when an address needs the result of the
    instruction before, or when a load reads what that has stored. The meter adds a cycle for each
    further piece of an unaligned access to the caller's buffers.
    """

    def price(
        self, run: Sequence[Instruction], state: Any, target: Instruction | None
    ) -> tuple[int, Any]:
        lenient, before = state or (None, Instruction(0, 0, "alu"))
        total, lenient = CortexM4().price(run, lenient, target)
        for i in run:
            late = bool(before.writes & i.reads)
            if before.kind == "load":
                total += i.kind.startswith("store") and not late
            else:
                same = (before.reads, before.offset) == (i.reads, i.offset)
                total += late or (same and before.kind.startswith("store") and i.kind == "load")
            before = i
        return total, None if target else (lenient, before)


_M0_CYCLES = {"load": 2, "store": 2, "store_indexed": 2, "call": 2}  # its manual, section 3.3
_WITH_M: dict[str, Model] = {
    "e31": E31(),
    # A VexRiscv without caches on two-cycle RAM, where the fetch sets the pace.
    "vexriscv": Table({"load": 5, "load_narrow": 5, "div": 36}, otherwise=3, refill=4),
}
# The small cores with no multiplier: a load or store takes 2 cycles, and a jump 3.
_WITHOUT_M: dict[str, Model] = {
    "two-stage": Table({"load": 2, "load_narrow": 2, "store": 2}, otherwise=1, refill=2),
    "e31": E31(),
}

# For each core, its models; the first is the default.
MODELS: dict[str, dict[str, Model]] = {
    "rv32": _WITH_M,
    "rv32zbb": _WITH_M,  # as if those cores had Zbb, at the price of an add
    "m4": {"m4": CortexM4(), "m4-strict": StrictCortexM4()},
    "m0": {
        "m0": Table(_M0_CYCLES, otherwise=1, refill=2),
        "m0-slowmul": Table(_M0_CYCLES | {"mul": 32}, otherwise=1, refill=2),
    },
    "rv32i": _WITHOUT_M,
    "rv32e": _WITHOUT_M,
    "aarch64": {"instructions": Table({}, otherwise=1, refill=0)},  # a count, and no model of time
}
