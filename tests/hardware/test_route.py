"""Running nextpnr, whose place a script takes here."""

import pytest

from tools.hw import ToolError, route


def placer(script, calls):
    """Notes its arguments. If `script` does not exit, it is stuck."""
    stuck = 'i=0; while :; do echo "Info: iter=$((i += 1)) steplen=2" >&2; done'
    return ["sh", "-c", f'echo "$*" >>{calls}; {script}; {stuck}', "nextpnr"]


@pytest.mark.parametrize(
    ("script", "seeds"), [("exit", [""]), ('[ "$1" ] && exit', ["", "--seed 2"])]
)
def test_only_a_stuck_placer_gets_another_seed(script, seeds, tmp_path):
    route.run_nextpnr(placer(script, tmp_path / "calls"))
    assert (tmp_path / "calls").read_text().splitlines() == seeds


@pytest.mark.parametrize(
    ("script", "message"),
    [(":", "does not converge with any of 3"), ("echo no such pin >&2; exit 1", "no such pin")],
)
def test_a_failure_names_its_cause(script, message, tmp_path):
    with pytest.raises(ToolError, match=message):
        route.run_nextpnr(placer(script, tmp_path / "calls"))
