"""Measures configurations into docs/hardware.json, and redraws the docs' tables from that."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from saber_kem.sets import ROUND_3, SETS
from tools import ROOT, pictures
from tools.catalog import COPROCESSORS
from tools.hw import ToolError, area, plot, published, record, route, timeline
from tools.hw.core import OPERATIONS, Core
from tools.hw.published import Design
from tools.hw.record import Figures, recorded
from tools.pages import table, with_sections


def cycles(config: str) -> dict[str, list[int]]:
    with Core(config) as core:
        return {params.name: [core.run(name, params) for name in OPERATIONS] for params in ROUND_3}


MEASURES: dict[str, Callable[[str], object]] = {
    "cycles": cycles,
    "area": area.by_block,
    "mhz": route.megahertz,
}


def renew(config: str, measure: str) -> None:
    """Each figure is saved at once: a whole report takes an hour or more."""
    print(f"{config}: {measure}", file=sys.stderr)
    digest = record.digest(config, measure)  # first, as the sources may be edited meanwhile
    record.save(config, measure, MEASURES[measure](config), digest)


def _slashed(numbers: Iterable[float]) -> str:
    return " / ".join(f"{number:,g}" for number in numbers)


def designs(figures: Figures) -> list[Design]:
    return [
        Design(config, tuple(own["cycles"]["saber"]), **area.total(own["area"]))
        for config, own in figures.items()
        if "cycles" in own and "area" in own
    ]


def design_table(figures: Figures) -> list[str]:
    """Each configuration, and under it the published design that it implements."""

    def row(design: Design, name: str, tool: str, mhz: str) -> list[object]:
        counts = _slashed(design.cycles) + (" in all" if len(design.cycles) == 1 else "")
        resources = (f"{number:,g}" for number in (design.lut, design.ff, design.dsp, design.bram))
        return [name, counts, *resources, tool, round(design.area_time), mhz]

    rows = []
    for design in designs(figures):
        own = figures[design.name]
        mhz = (
            f"{own['mhz']:.1f}" if own.get("mhz") else "too large" if "mhz" in own else "not routed"
        )
        rows.append(row(design, f"**`{design.name}`**", "Yosys", mhz))
        if twin := published.DESIGNS.get(design.name):
            rows.append(row(twin, twin.name, "Vivado", f"({twin.mhz})"))
    rows += [row(other, other.name, "Vivado", f"({other.mhz})") for other in published.OTHERS]
    header = ["design", "keygen / encaps / decaps", "LUT", "FF", "DSP", "BRAM", "counted by"]
    return table([*header, "area × time", "MHz"], rows)


def level_table(figures: Figures) -> list[str]:
    rows = []
    for config, own in figures.items():
        if counts := own.get("cycles"):
            floors = published.smop_floors(config)
            over = [
                n - least
                for name in floors
                for n, least in zip(counts[name], floors[name], strict=True)
            ]
            rows.append([f"`{config}`", *map(_slashed, counts.values()), max(over, default="")])
    return table(["", *(f"`{params.name}`" for params in ROUND_3), "most over the floor"], rows)


def block_table(figures: Figures) -> list[str]:
    def cell(config: str, block: str) -> str:
        if not (own := figures[config].get("area", {}).get(block)):
            return ""
        theirs = published.BLOCKS[block].get(config)
        return _slashed([own["lut"], own["ff"]]) + (f" ({_slashed(theirs)})" if theirs else "")

    rows = [[block, *(cell(config, block) for config in figures)] for block in published.BLOCKS]
    return table(["block", *(f"`{config}`" for config in figures)], rows)


def paper_table(figures: Figures) -> list[str]:
    def row(ours: Design, theirs: Design) -> list[object]:
        pairs = [
            (sum(ours.cycles), sum(theirs.cycles)),
            (ours.lut, theirs.lut),
            (ours.ff, theirs.ff),
        ]
        share = f"{ours.area_time / theirs.area_time:.2f}"
        return [f"`{ours.name}`", *(int(number) for pair in pairs for number in pair), share]

    twins = published.DESIGNS
    rows = [row(ours, twins[ours.name]) for ours in designs(figures) if ours.name in twins]
    header = ["cycles", "the paper", "LUT", "the paper", "FF", "the paper"]
    return table(["design", *header, "area × time, against the paper's"], rows)


def time_table(figures: Figures) -> list[str]:
    rows: list[list[object]] = []
    for ours in designs(figures):
        if theirs := published.DESIGNS.get(ours.name):
            total, mhz = sum(ours.cycles), figures[ours.name].get("mhz")
            time = sum(theirs.cycles) / theirs.mhz
            own = [f"{mhz:.1f}", round(total / mhz)] if mhz else ["", ""]
            rows.append([f"`{ours.name}`", *own, theirs.mhz, round(time), round(total / time)])
    header = ["MHz on the ECP5", "µs", "the paper's MHz on Xilinx", "µs"]
    return table(["design", *header, "MHz at which ours would tie"], rows)


def pages(figures: Figures) -> dict[Path, str]:
    sections = {
        ROOT / "docs/coprocessor.md": {
            "designs": design_table(figures),
            "levels": level_table(figures),
            "blocks": block_table(figures),
        },
        ROOT / "docs/papers.md": {"hardware": paper_table(figures), "times": time_table(figures)},
    }
    return {page: with_sections(page, parts) for page, parts in sections.items()}


def documents(figures: Figures) -> dict[Path, str]:
    traces = {name: timeline.trace(name, "decaps", SETS["saber"]) for name in ("smop8", "tmvp")}
    images = ROOT / "docs/images"
    return {
        **pages(figures),
        images / "hardware.svg": pictures.svg(lambda: plot.area_against_cycles(designs(figures))),
        images / "decapsulation.svg": pictures.svg(lambda: plot.timelines(traces)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="make hw-report", description=__doc__)
    parser.add_argument("--configs", nargs="*", choices=COPROCESSORS, default=list(COPROCESSORS))
    parser.add_argument("--measure", nargs="*", choices=MEASURES, default=MEASURES)
    parser.add_argument("--stale", action="store_true", help="only figures that are out of date")
    args = parser.parse_args()
    try:
        for config in args.configs:
            for measure in args.measure:
                if not (args.stale and record.is_current(config, measure)):
                    renew(config, measure)
        for path, text in documents(recorded()).items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
    except ToolError as error:
        sys.exit(str(error))
    print("\n".join(design_table(recorded())))


if __name__ == "__main__":
    main()
