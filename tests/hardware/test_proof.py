import pytest

from tests.sampling import sampled
from tools.hw import BUILD, RTL, proof, sources

pytestmark = pytest.mark.xdist_group("yosys")

GUARD = """saber_guard u_guard (
      .access_i   (access_q),
      .target_i   (target_q),
      .locked_i   """
LEAKS = {
    "the DMA master ignores the lock": (
        "saber_host",
        ".locked_i   (locked)",
        ".locked_i   (locked && !by_dma_q)",
    ),
    "the key ignores the lock": ("saber_guard", "{!locked_i, !sealed}", "{1'b1, !sealed}"),
    "coins can be read": (
        "saber_guard",
        "AtCoins: {readable, writable} = 2'b01",
        "AtCoins: {readable, writable} = 2'b11",
    ),
    "the lock can be cleared": (
        "saber_registers",
        "core_d.control.lock = locked_o",
        "core_d.control.lock = control_i ? control.lock : locked_o",
    ),
    "the lock comes a cycle late": (
        "saber_host",
        f"{GUARD}(locked)",
        f"logic late_q; always_ff @(posedge clk_i) late_q <= locked; {GUARD}(late_q)",
    ),
    "one address has an alias": (
        "saber_memory",
        "<= host_addr_i;",
        "<= host_addr_i == 7 ? 10'h300 : host_addr_i;",
    ),
}


@pytest.mark.parametrize("master", sampled(["with", "without"], "with"))
def test_nothing_gives_out_secret_storage(master):
    """Every configuration has this same port, DMA master and memory."""
    found = proof.verdict(BUILD / "smop2/proof", "smop2", sources("smop2"), dma=master == "with")
    assert found is proof.Verdict.PROVED


@pytest.mark.parametrize("leak", sampled(LEAKS, "the DMA master ignores the lock"))
def test_the_proof_finds_a_planted_leak(leak, long_run):
    module, right, wrong = LEAKS[leak]
    original, planted = RTL / f"core/{module}.sv", BUILD / f"leak/{module}.sv"
    assert original.read_text().count(right) == 1
    planted.parent.mkdir(parents=True, exist_ok=True)
    planted.write_text(original.read_text().replace(right, wrong))
    files = [planted if path == original else path for path in sources("smop2")]
    expected = proof.Verdict.LEAKS if long_run else proof.Verdict.UNKNOWN
    found = proof.verdict(planted.parent, "smop2", files, dma="DMA" in leak, search=long_run)
    assert found is expected
