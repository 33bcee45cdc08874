"""What the uSaber and 90s sets add. The other files run these sets as they run all."""

import subprocess
from random import Random

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.exchanges import exchange
from tests.library.harness.targets import CORES, library
from tools.meter.images import build_image

TARGETS = ["sanitized", "powerpc", *CORES]


@pytest.mark.parametrize("target", TARGETS)
def test_sha2_at_every_place_in_a_block(target):
    """No key or ciphertext is of a length that needs a block for the padding alone."""
    saber, data = library(target, "small", "saber-90s"), Random(0).randbytes(8 * 33)
    h, g, _ = model.symmetric(saber.params)
    for kind, function in enumerate([h, g]):
        for lanes in range(1, 34):
            ctx, expected = saber.context(), function(data[: 8 * lanes])
            out, given = saber.output(len(expected)), saber.input(data[: 8 * lanes])
            saber.machine.call("probe_hash", ctx, kind, out, len(expected) // 8, given, lanes)
            assert saber.machine.read(out, len(expected)) == expected, (kind, lanes)


@pytest.mark.parametrize("lanes", [1, 4, 13, 52])
@pytest.mark.parametrize("set_name", ["ulightsaber", "ulightsaber-90s"])
def test_a_doubled_matrix_in_pieces_of_any_size(set_name, lanes):
    saber, seed = library("sanitized", "small", set_name), bytes(range(32))
    entries = [entry for row in model.expand_matrix(saber.params, seed) for entry in row]
    expected = model.pack(13, [[2 * c for c in entry] for entry in entries])
    ctx, out = saber.context(), saber.output(len(expected))
    saber.machine.call("probe_matrix", ctx, out, saber.input(seed), lanes)
    assert saber.machine.read(out, len(expected)) == expected


@pytest.mark.parametrize("set_name", SETS)
def test_the_constant_of_decryption(set_name):
    """An honest ciphertext leaves it a wide margin, and a rejection hides the message."""
    saber, sk, rng = library("host", "small", set_name), exchange(set_name).sk, Random(1)
    s = model.split_secret_key(saber.params, sk)[0]
    for _ in range(16):
        ctx, m, ct = saber.context(), saber.output(32), rng.randbytes(saber.params.ct_bytes)
        saber.machine.call("probe_decrypt", ctx, m, saber.input(ct), saber.input(sk))
        assert saber.machine.read(m, 32) == model.decrypt(saber.params, s, ct)


@pytest.mark.parametrize(
    ("set_name", "wanted"),
    [
        ("saber", {"saber_sha3"}),
        ("usaber", {"saber_sha3", "saber_read_doubled_matrix", "saber_uniform_secret"}),
        ("saber-90s", {"saber_aes_next", "saber_sha2_finish"}),
    ],
)
@pytest.mark.parametrize("core", ["m0"])
def test_a_program_links_only_what_its_set_needs(core, set_name, wanted):
    optional = {"saber_sha3", "saber_aes_next", "saber_sha2_finish"}
    optional |= {"saber_read_doubled_matrix", "saber_uniform_secret"}
    symbols = subprocess.check_output(["nm", build_image(core, "tiny", set_name)], text=True)
    assert optional & {*symbols.split()} == wanted
