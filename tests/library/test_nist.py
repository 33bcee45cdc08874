"""The crypto_kem shim draws its coins as NIST's harness expects, and heeds a failing generator."""

import subprocess

import pytest

from tests.library.harness.exchanges import exchange
from tools.meter.images import ROOT, make

RANDOM_FAILED = 7


@pytest.fixture(
    params=[("saber", []), ("firesaber-plus1", ["SET=firesaber_plus1", "PROFILE=tiny"])]
)
def shim(request, tmp_path):
    """The honest exchange, and a function from all that the generator can give to the results."""
    set_name, choices = request.param
    make("library-host")
    flags = [f"-DSABER_NIST_{choice}" for choice in choices]
    source, program = ROOT / "tests/library/harness/nist.c", tmp_path / "nist"
    subprocess.run([ROOT / "build/host/cc", *flags, source, "-o", program], check=True)

    def run(coins):
        lines = subprocess.run(program, input=coins, capture_output=True, check=True).stdout.split()
        return [int(line) for line in lines[:3]], [
            bytes.fromhex(line.decode()) for line in lines[3:]
        ]

    return exchange(set_name), run


def test_exchange(shim):
    honest, run = shim
    outputs = [honest.pk, honest.sk, honest.ct, honest.ss, honest.ss]
    assert run(honest.keygen_coins + honest.encaps_coins) == ([0, 0, 0], outputs)


def test_a_failing_generator_gives_an_error_and_zeros(shim):
    honest, run = shim
    for draws in range(4):
        statuses, outputs = run(honest.keygen_coins[: 32 * draws])
        assert statuses[:2] == [RANDOM_FAILED if draws < 3 else 0, RANDOM_FAILED]
        assert not any(b"".join(outputs[0 if draws < 3 else 2 : 4]))
