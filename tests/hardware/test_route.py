"""Running nextpnr, whose place a script takes here."""

import pytest

from tools.hw import ToolError, route

STUCK = 'i=0; while [ "$2" = static ]; do echo "Info: iter=$((i += 1)) steplen=2" >&2; done'


def placers_tried(script, calls):
    route.run_nextpnr(["sh", "-c", f'echo "$2" >>{calls}; {script}', "sh", "--placer", "static"])
    return calls.read_text().split()


def test_only_a_stuck_placer_is_replaced(tmp_path):
    assert placers_tried("exit", tmp_path / "sound") == ["static"]
    assert placers_tried(STUCK, tmp_path / "stuck") == ["static", "heap"]


@pytest.mark.parametrize("before", [":", STUCK], ids=["at once", "after that"])
def test_a_failure_names_its_cause(before, tmp_path):
    with pytest.raises(ToolError, match="no such pin"):
        placers_tried(f"{before}; echo no such pin >&2; exit 1", tmp_path / "calls")
