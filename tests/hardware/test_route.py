"""Running nextpnr, whose place a script takes here."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tools.hw import ToolError, route, run, yosys


def placer(steps):
    return ["sh", "-c", f'for i in $(seq {steps}); do echo "Info: iter=$i steplen=2" >&2; done']


def test_only_a_stuck_placer_is_stopped():
    run(placer(600), watch=route.stop_if_stuck)
    with pytest.raises(ToolError, match="stuck"):
        run(placer(100_000), watch=route.stop_if_stuck)


def test_a_failure_names_its_cause():
    with pytest.raises(ToolError, match="status 1:\nno such pin"):
        run(["sh", "-c", "echo no such pin >&2; exit 1"])


def test_tools_that_start_together_compile_themselves_once(monkeypatch, tmp_path):
    program = tmp_path / "yowasp-nextpnr"
    program.write_text("#!/bin/sh\n[ -e $0.code ] || { echo >>$0.log; sleep 0.2; touch $0.code; }")
    program.chmod(0o755)
    monkeypatch.setattr(yosys, "TOOLS", tmp_path)
    monkeypatch.setattr(yosys, "BUILD", tmp_path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: run([yosys.tool(name)]), ["nextpnr"] * 4))
    assert program.with_suffix(".log").read_text() == "\n"


def test_only_the_rams_are_pinned(tmp_path):
    cells = {kind: {"type": kind, "attributes": {}} for kind in ("LUT4", "DP16KD")}
    netlist = tmp_path / "netlist.json"
    netlist.write_text(json.dumps({"modules": {"a": {"cells": cells}, "b": {"cells": cells}}}))
    route.pin_rams(netlist, ["here", "there"])
    modules = json.loads(netlist.read_text())["modules"].values()
    found = [cell["attributes"] for module in modules for cell in module["cells"].values()]
    assert found == [{}, {"BEL": "here"}, {}, {"BEL": "there"}]
