"""WAVES= on `make serve`."""

import re

import pytest

from tests.firmware.harness import make
from tests.sampling import sampled

REQUEST = b"keygen lightsaber " + b"00" * 96 + b"\n"


@pytest.mark.parametrize("target", sampled(["smop8", "soc"], "smop8"))
def test_a_vcd_shows_the_operation(tmp_path, target):
    waves = tmp_path / "a run.vcd"
    done = make("serve", f"TARGET={target}", f"WAVES={waves}", script=REQUEST)
    cycles = int(re.findall(rb"cycles=(\d+)", done.stdout)[0])
    text = waves.read_text()
    clock, valid = (re.search(rf" (\S+) {name} ", text)[1] for name in ("clk_i", "s_axi_rvalid"))
    assert text.count(f"\n1{clock}\n") > cycles and text.count(f"\n1{valid}\n") > 1


@pytest.mark.long
def test_an_fst_is_finished(tmp_path):
    waves = tmp_path / "run.fst"
    done = make("serve", "TARGET=smop8", f"WAVES={waves}", script=REQUEST)
    cycles = int(re.findall(rb"cycles=(\d+)", done.stdout)[0])
    end_time = int.from_bytes(waves.read_bytes()[17:25])  # which the header gets last of all
    assert end_time > 10 * cycles and list(tmp_path.iterdir()) == [waves]


@pytest.mark.parametrize(
    ("target", "name", "message"),
    [
        ("smop8", "run.txt", b"must end in .vcd or .fst"),
        ("smop8", "nowhere/run.vcd", b"cannot be written: No such file"),
        ("fe310", "run.vcd", b"TARGET=fe310 runs no RTL"),
    ],
)
def test_waves_that_cannot_be_had_are_refused(tmp_path, target, name, message):
    done = make("serve", f"TARGET={target}", f"WAVES={tmp_path / name}", check=False)
    assert done.returncode and message in done.stderr and not list(tmp_path.iterdir())
