import pytest

from tests.sampling import sampled
from tools.hw import BUILD, RTL, proof, sources

pytestmark = pytest.mark.xdist_group("yosys")

LEAKS = {
    "the key ignores the lock": ("saber_host", "{!locked, !sealed}", "{1'b1, !sealed}"),
    "coins can be read": (
        "saber_host",
        "AtCoins: {readable, writable} = 2'b01",
        "AtCoins: {readable, writable} = 2'b11",
    ),
    "the lock can be cleared": ("saber_host", "= locked || control.lock", "= control.lock"),
    "one address has an alias": (
        "saber_memory",
        "<= host_addr_i;",
        "<= host_addr_i == 7 ? 10'h300 : host_addr_i;",
    ),
}


def test_no_read_returns_secret_storage():
    """Every configuration has this same port and memory."""
    assert proof.verdict(BUILD / "smop2/proof", "smop2", sources("smop2")) is proof.Verdict.PROVED


@pytest.mark.parametrize("leak", sampled(LEAKS, "the key ignores the lock"))
def test_the_proof_finds_a_planted_leak(leak, long_run):
    module, right, wrong = LEAKS[leak]
    original, planted = RTL / f"core/{module}.sv", BUILD / f"leak/{module}.sv"
    assert original.read_text().count(right) == 1
    planted.parent.mkdir(parents=True, exist_ok=True)
    planted.write_text(original.read_text().replace(right, wrong))
    files = [planted if path == original else path for path in sources("smop2")]
    expected = proof.Verdict.LEAKS if long_run else proof.Verdict.UNKNOWN
    assert proof.verdict(planted.parent, "smop2", files, search=long_run) is expected
