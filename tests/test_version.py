"""The version is that of saber.h. Builds read it there, and `make generate` writes it into the
FuseSoC cores. These are the places that neither reaches."""

import re

from tools import ROOT
from tools.hw import RTL, VERSION


def test_the_coprocessors_register():
    fields = dict(re.findall(r"(major|minor)\[\S+\] = (\d+);", (RTL / "saber.rdl").read_text()))
    assert VERSION.startswith(f"{fields['major']}.{fields['minor']}.")


def test_the_manuals_example():
    assert f"ok microbit {VERSION} " in (ROOT / "docs/boards.md").read_text()
