"""A design that was written against a release still elaborates."""

from tests.promises.released import FOLDER
from tools.hw import run, soc


def test_ports_and_parameters():
    """Verilator fails on a port that is gone, new, turned round or of another width."""
    checks = ["-Wwarn-UNDRIVEN", "--top-module", "released_design"]
    run(["verilator", "--lint-only", *checks, *soc.design("smop2"), FOLDER / "released_design.sv"])
