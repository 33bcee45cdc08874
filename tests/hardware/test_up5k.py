import re

import pytest

from tools import ROOT
from tools.hw import run


@pytest.mark.long
def test_nano_routes_as_the_manual_says():
    printed = run(["make", "-s", "route-up5k", "CONFIG=nano"])
    [megahertz] = re.findall(r"nano: ([\d.]+) MHz", printed)
    used = {cell: int(n) for cell, n in re.findall(r"ICESTORM_(\w+) +(\d+) of", printed)}
    cells = f"{used['LC']:,} of 5,280 | {used['RAM']} of 30 | {used['SPRAM']} of 4"
    row = f"| {cells} | {used.get('DSP', 0)} of 8 | {float(megahertz):.1f} |"
    assert row in (ROOT / "docs/nano.md").read_text()
