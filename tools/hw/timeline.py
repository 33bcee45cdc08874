"""What each part of the core does in each cycle of an operation."""

from collections.abc import Callable
from itertools import groupby

from saber_kem.sets import ParameterSet
from tools.hw.core import Core

Span = tuple[int, int]  # the first cycle, and how many


def _parts(core: Core) -> dict[str, Callable[[], object]]:
    def stream(name: str) -> Callable[[], object]:
        valid, ready = core.probe(f"{name}_valid"), core.probe(f"{name}_ready")
        return lambda: valid.value and ready.value

    permuting = core.probe("u_hash.g_sponge.u_sponge.running_q")
    idle = core.probe("multiplier_idle")
    return {
        "Keccak permutes": lambda: permuting.value,
        "secrets go in": stream("secret"),
        "A, b or b' go in": stream("public"),
        "multiplier works": lambda: not idle.value,
        "results are packed": stream("result"),
    }


def spans(active: list[bool]) -> list[Span]:
    found, at = [], 0
    for value, run in groupby(active):
        length = len(list(run))
        if value:
            found.append((at, length))
        at += length
    return found


def trace(config: str, operation: str, params: ParameterSet) -> dict[str, list[bool]]:
    """The operands are zero: no timing depends on them."""
    with Core(config) as core:
        parts, cycles = _parts(core), core.run(operation, params)
        samples: dict[str, list[bool]] = {name: [] for name in parts}
        core.start(operation, params)
        for _ in range(cycles):
            for name, active in parts.items():
                samples[name].append(bool(active()))
            core.tick()
        return samples
