"""The look that the manual's plots share."""

from collections.abc import Callable
from io import StringIO

import matplotlib
from matplotlib.figure import Figure

OURS, THEIRS = "#0050a0", "#d55e00"


def svg(draw: Callable[[], Figure]) -> str:
    """The same figure always gives the same text."""
    text = StringIO()
    with matplotlib.rc_context({"font.size": 11, "svg.hashsalt": "saber", "svg.fonttype": "none"}):
        draw().savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
