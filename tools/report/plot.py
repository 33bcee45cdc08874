"""Time against RAM on one core, at level 3."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from saber_kem import _figures
from tools import pictures
from tools.catalog import MAIN_PROFILES
from tools.meter.models import MODELS
from tools.pictures import OURS, THEIRS
from tools.report.ml_kem import ML_KEMS
from tools.report.peers import PEERS

CORE_NAMES = {"rv32": "SiFive E31 (RV32IM)", "m4": "Cortex-M4", "m0": "Cortex-M0"}
FAMILIES = {  # by the start of a profile's name: legend, marker, colour
    ("portable",): ("portable C", "s", "#56b4e9"),
    ("strategy",): ("Saber+ paper's profiles", "^", "#009e73"),
    ("toom", "karatsuba"): ("ARM paper's profiles", "v", "#999999"),
}
ML_KEM_COLOUR = "#cc79a7"
Point = tuple[float, float]  # bytes of RAM, thousands of cycles


def pareto_front(points: list[Point]) -> list[Point]:
    front: list[Point] = []
    for point in sorted(points):
        if not front or point[1] < front[-1][1]:
            front.append(point)
    return front


def _scatter(
    axes: Axes, points: list[Point], label: str, marker: str, colour: str, size: int
) -> None:
    x, y = zip(*points, strict=True)
    axes.scatter(x, y, s=size, marker=marker, color=colour, label=label, zorder=2 + size / 100)


def _name(axes: Axes, text: str, point: Point, colour: str, below: bool) -> None:
    axes.annotate(
        text,
        point,
        (-7, -7) if below else (0, 8),
        textcoords="offset points",
        ha="right" if below else "center",
        va="top" if below else "bottom",
        color=colour,
        weight="bold" if below else "normal",
    )


def _draw_ml_kem(axes: Axes, core: str) -> None:
    """One whose RAM is unknown is a line."""
    for peer in (peer for peer in ML_KEMS if peer.model == next(iter(MODELS[core]))):
        total, label = sum(peer.kilocycles), peer.name.replace("KEM", "KEM-768")
        if peer.ram:
            marker = "P" if "stack" in peer.name else "X"
            _scatter(axes, [(peer.ram, total)], label, marker, ML_KEM_COLOUR, 60)
        else:
            axes.axhline(total, color=ML_KEM_COLOUR, lw=1, ls=":", label=f"{label} (RAM unknown)")


def figure(core: str) -> Figure:
    ours = {
        row.profile: (row.ram(), sum(row.time()) / 1000) for row in _figures.rows(core, "saber")
    }
    levels = {peer.name: peer.levels["saber"] for peer in PEERS if peer.core == core}
    theirs = {name: (ram, sum(cycles) / 1000) for name, (*cycles, ram) in levels.items()}
    everything: list[Point] = [*ours.values(), *theirs.values()]
    drawn = Figure(figsize=(8, 4.6), layout="constrained")
    axes = drawn.subplots()

    x, y = zip(*pareto_front(everything), strict=True)
    axes.step(
        [*x, 24576], [*y, y[-1]], where="post", color=OURS, lw=1, ls="--", label="Pareto front"
    )
    _scatter(axes, [ours[name] for name in MAIN_PROFILES], "fast, small, tiny", "o", OURS, 80)
    for starts, style in FAMILIES.items():
        _scatter(axes, [at for name, at in ours.items() if name.startswith(starts)], *style, 30)
    _scatter(axes, [*theirs.values()], "best public Saber", "D", THEIRS, 50)
    _draw_ml_kem(axes, core)
    for name in MAIN_PROFILES:
        _name(axes, name, ours[name], OURS, below=True)
    for name, point in theirs.items():
        _name(axes, name, point, THEIRS, below=False)

    axes.set_xscale("log")
    ticks = [1.5, 2, 3, 4, 6, 8, 12, 16]
    axes.set_xticks([1024 * n for n in ticks], [f"{n:g}" for n in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlim(1280, 21504)
    axes.set_ylim(0, 1.15 * max(cycles for _, cycles in everything))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set_xlabel("RAM: stack + data + bss, KiB")
    axes.set_ylabel("keygen + encaps + decaps,\nthousands of modelled cycles")
    axes.set_title(f"Saber on the {CORE_NAMES[core]}")
    axes.grid(alpha=0.25)
    drawn.legend(loc="outside lower center", ncols=3, frameon=False)
    return drawn


def svg(core: str) -> str:
    return pictures.svg(lambda: figure(core))
