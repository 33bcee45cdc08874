"""Running nextpnr, whose place a script takes here."""

import json

import pytest

from tools.hw import ToolError, route, run


def placer(steps):
    return ["sh", "-c", f'for i in $(seq {steps}); do echo "Info: iter=$i steplen=2" >&2; done']


def test_only_a_stuck_placer_is_stopped():
    run(placer(600), watch=route.stop_if_stuck)
    with pytest.raises(ToolError, match="stuck"):
        run(placer(100_000), watch=route.stop_if_stuck)


def test_a_failure_names_its_cause():
    with pytest.raises(ToolError, match="no such pin"):
        run(["sh", "-c", "echo no such pin >&2; exit 1"])


def test_only_the_rams_are_pinned(tmp_path):
    cells = {kind: {"type": kind, "attributes": {}} for kind in ("LUT4", "DP16KD")}
    netlist = tmp_path / "netlist.json"
    netlist.write_text(json.dumps({"modules": {"a": {"cells": cells}, "b": {"cells": cells}}}))
    route.pin_rams(netlist, ["here", "there"])
    modules = json.loads(netlist.read_text())["modules"].values()
    found = [cell["attributes"] for module in modules for cell in module["cells"].values()]
    assert found == [{}, {"BEL": "here"}, {}, {"BEL": "there"}]
