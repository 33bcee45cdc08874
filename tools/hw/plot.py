"""The two pictures of docs/coprocessor.md."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from tools.hw import published, timeline
from tools.hw.published import Design
from tools.pictures import OURS, THEIRS

PIXELS = 1200  # a timeline has no finer detail than this


def _point(design: Design) -> tuple[float, float]:
    return sum(design.cycles), design.lut


def area_against_cycles(ours: list[Design]) -> Figure:
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.subplots()
    theirs = [*published.DESIGNS.values(), *published.OTHERS]
    for designs, label, marker, colour in (
        (ours, "this core, counted by Yosys", "o", OURS),
        (theirs, "published, counted by Vivado", "D", THEIRS),
    ):
        x, y = [sum(d.cycles) for d in designs], [d.lut for d in designs]
        axes.scatter(x, y, marker=marker, color=colour, label=label, zorder=3)
    for design in ours:
        if twin := published.DESIGNS.get(design.name):
            axes.plot(*zip(_point(design), _point(twin), strict=True), color="#999999", lw=1)
        below = {"textcoords": "offset points", "ha": "center", "va": "top"}
        axes.annotate(design.name, _point(design), (0, -7), color=OURS, **below)  # type: ignore[arg-type]
    for design in published.OTHERS:
        axes.annotate(
            design.name, _point(design), (7, -3), textcoords="offset points", color=THEIRS
        )

    axes.set(xscale="log", yscale="log", xlim=(2500, 1e6), ylim=(1800, 60_000), ylabel="LUTs")
    axes.set_xlabel("cycles of keygen + encaps + decaps at level 3")
    axes.set_yticks([2000, 3000, 5000, 7000, 10_000, 20_000, 30_000, 50_000])
    axes.yaxis.set_minor_locator(NullLocator())
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.25)
    axes.legend(title="a line joins a design to its paper's")
    return figure


def _draw_timeline(axes: Axes, config: str, samples: dict[str, list[bool]]) -> None:
    cycles = len(next(iter(samples.values())))
    step = -(-cycles // PIXELS)
    for row, active in enumerate(samples.values()):
        coarse = [any(active[at : at + step]) for at in range(0, cycles, step)]
        bars = [(step * start, step * length) for start, length in timeline.spans(coarse)]
        axes.broken_barh(bars, (row - 0.35, 0.7), color=OURS, linewidth=0)
    axes.set_yticks(range(len(samples)), [f"{name}, {sum(on):,}" for name, on in samples.items()])
    axes.set(xlim=(0, cycles), title=f"{config}: {cycles:,} cycles")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.invert_yaxis()


def timelines(traces: dict[str, dict[str, list[bool]]]) -> Figure:
    figure = Figure(figsize=(10, 2.4 * len(traces)), layout="constrained")
    for row, (config, samples) in enumerate(traces.items(), 1):
        _draw_timeline(figure.add_subplot(len(traces), 1, row), config, samples)
    return figure
