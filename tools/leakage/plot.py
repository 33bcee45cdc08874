"""t against time, with masks and without."""

import numpy as np
from matplotlib.figure import Figure

from tools.leakage.scope import THRESHOLD, Result
from tools.pictures import OURS, THEIRS

BINS = 300


def figure(results: dict[str, tuple[Result, Result]]) -> Figure:
    """By core, with masks and without. Each point is the largest of its stretch of samples."""
    drawn = Figure(figsize=(8, 1 + 1.7 * len(results)), layout="constrained")
    rows = drawn.subplots(len(results), squeeze=False, sharey=True)[:, 0]
    for axes, (core, pair) in zip(rows, results.items(), strict=True):
        for result, state, colour in zip(pair, ("on", "off"), (OURS, THEIRS), strict=True):
            starts = np.arange(BINS) * len(result.t) // BINS
            peaks = np.maximum.reduceat(result.t, starts).clip(0.5, 1000)
            label = f"masks {state}, {result.traces:,} traces"
            axes.plot(starts / 1e6, peaks, color=colour, lw=1, label=label)
        axes.axhline(THRESHOLD, color="black", lw=1, ls=":", label=f"|t| = {THRESHOLD}")
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.set_ylabel(f"{core}: |t|")
        axes.margins(x=0)
    rows[-1].set_xlabel("millions of simulated samples into the decapsulation")
    handles, labels = rows[0].get_legend_handles_labels()
    drawn.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)
    return drawn
