"""The tables of the README and of docs/figures.md."""

from collections.abc import Iterable

from saber_kem import _figures
from saber_kem._figures import Row
from saber_kem.sets import ROUND_3, SETS
from tools.catalog import MAIN_CORES, MAIN_PROFILES
from tools.gen import all_bounds
from tools.meter.images import profiles
from tools.meter.models import MODELS
from tools.pages import table
from tools.report.peers import PEERS, YARDSTICKS

CYCLES = "kcycles: keygen / encaps / decaps"


def kilo(cycles: Iterable[int]) -> str:
    return " / ".join(f"{round(n / 1000):,}" for n in cycles)


def ratios(row: Row) -> list[float]:
    theirs = YARDSTICKS[row.core, row.profile][0].levels[row.set]
    return [ours / peer for ours, peer in zip(row.time(), theirs, strict=False)]


def _span(values: list[float]) -> str:
    return " to ".join(dict.fromkeys(f"{value:.2f}" for value in (min(values), max(values))))


def headline() -> list[str]:
    rows = []
    for (core, profile), (peer, _) in YARDSTICKS.items():
        row = _figures.row(core, profile, "saber")
        against = f"{_span(ratios(row))} × {peer.name} ({peer.levels['saber'][3]:,} B)"
        rows.append([core, f"`{profile}`", kilo(row.time()), row.ram(), against])
    return table(["core", "profile", CYCLES, "RAM, B", "time against public code"], rows)


def levels(core: str) -> list[str]:
    rows = []
    for profile in MAIN_PROFILES:
        for row in (_figures.row(core, profile, params.name) for params in ROUND_3):
            against = f"{_span(ratios(row))} × {YARDSTICKS[core, profile][0].name}"
            rows.append([f"`{profile}`", f"`{row.set}`", kilo(row.time()), row.ram(), against])
    return table(["profile", "set", CYCLES, "RAM", "time against"], rows)


def all_profiles(core: str) -> list[str]:
    rows = [
        [
            f"`{row.profile}`",
            *map(kilo, row.cycles.values()),
            row.ram(),
            row.flash,
            row.flash_for(["encaps"]),
        ]
        for row in _figures.rows(core, "saber")
    ]
    models = [f"kcycles, `{model}`" for model in MODELS[core]]
    return table(["profile", *models, "RAM", "flash", "flash, encaps only"], rows)


def peers() -> list[str]:
    rows = [
        [peer.core, peer.name, peer.source, kilo(peer.levels["saber"][:3]), peer.levels["saber"][3]]
        for peer in PEERS
    ]
    return table(["core", "peer", "source", CYCLES, "RAM"], rows)


def workspaces() -> list[str]:
    def sizes(core: str, set_name: str) -> str:
        return " / ".join(f"{_figures.row(core, p, set_name).workspace:,}" for p in MAIN_PROFILES)

    rows = [[f"`{name}`", *(sizes(core, name) for core in MAIN_CORES)] for name in SETS]
    return table(["set", *MAIN_CORES], rows)


def stack_bytes(core: str, profile: str) -> int:
    """The promise for every set."""
    return max(max(row.stack) for row in _figures.rows(core) if row.profile == profile)


def stacks() -> list[str]:
    rows = [
        [
            f"`{name}`",
            *(stack_bytes(core, name) for core in MAIN_CORES),
            _figures.row("rv32", name, "saber").tables,
        ]
        for name in profiles()
    ]
    return table(
        ["profile", *(f"stack, {core}" for core in MAIN_CORES), "tables in RAM, rv32"], rows
    )


def bounds() -> list[str]:
    rows = [
        [name, len(steps), *max(steps, key=lambda step: step[1] / step[2])]
        for name, steps in all_bounds().items()
    ]
    return table(["multiplier", "steps", "nearest step", "worst case", "limit"], rows)
