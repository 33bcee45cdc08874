"""Running nextpnr, whose place a script takes here."""

import json

import pytest

from tools.hw import ToolError, route


def placer(steps):
    return ["sh", "-c", f'for i in $(seq {steps}); do echo "Info: iter=$i steplen=2" >&2; done']


def test_only_a_stuck_placer_is_stopped():
    route.run_nextpnr(placer(600))
    with pytest.raises(ToolError, match="stuck"):
        route.run_nextpnr(placer(100_000))


def test_a_failure_names_its_cause():
    with pytest.raises(ToolError, match="no such pin"):
        route.run_nextpnr(["sh", "-c", "echo no such pin >&2; exit 1"])


def test_only_the_rams_are_pinned(tmp_path):
    cells = {kind: {"type": kind, "attributes": {}} for kind in ("LUT4", "DP16KD")}
    netlist = tmp_path / "netlist.json"
    netlist.write_text(json.dumps({"modules": {"a": {"cells": cells}, "b": {"cells": cells}}}))
    route.pin_rams(netlist, ["here", "there"])
    modules = json.loads(netlist.read_text())["modules"].values()
    found = [cell["attributes"] for module in modules for cell in module["cells"].values()]
    assert found == [{}, {"BEL": "here"}, {}, {"BEL": "there"}]
