import json
import re
import subprocess

import pytest

from saber_kem import _figures
from tools import ROOT
from tools.catalog import CORES
from tools.meter.images import make


def fit(cli, flags):
    outcome = cli(f"fit --json {flags}")
    result = json.loads(outcome.out)
    assert outcome.status == (0 if result["fits"] else 1)
    return result


def assert_compiles(lines):
    make("library-m4")
    command = [ROOT / "build/m4/cc", "-fsyntax-only", "-xc", "-", "-xnone"]
    subprocess.run(command, input=lines + "const saber_ctx *used = &ctx;\n", text=True, check=True)


@pytest.mark.parametrize("core", ["rv32", "m4", "m0"])
def test_each_budget_gets_the_fastest_profile_within_it(cli, core):
    rows = _figures.rows(core, "saber")
    assert fit(cli, f"--core {core} --ram 1M")["profile"] == "fast"
    assert fit(cli, f"--core {core} --ram 2k")["profile"] == "tiny"
    for ram in {row.ram() for row in rows}:
        result = fit(cli, f"--core {core} --ram {ram}")
        assert result["ram"] <= ram
        assert sum(result["cycles"].values()) == min(sum(r.time()) for r in rows if r.ram() <= ram)


def test_nothing_fits(cli):
    tiny = _figures.row("m0", "tiny", "firesaber")
    flags = f"--core m0 --set FireSaber --ram {tiny.ram() - 1}"
    assert fit(cli, flags)["missing"] == {"ram": 1}
    outcome = cli(f"fit {flags} --flash {tiny.flash - 1000}")
    assert outcome.status == 1
    assert b"RAM: 1 more" in outcome.out and b"flash: 1,000 more" in outcome.out


def test_fewer_operations_need_less_flash(cli):
    flags = "--core m0 --ram 2k --flash 6k"
    assert not fit(cli, flags)["fits"]
    result = fit(cli, f"{flags} --only encaps --mhz 48")
    cycles = _figures.row("m0", "tiny", "saber").time()[1]
    assert (result["profile"], result["cycles"]) == ("tiny", {"encaps": cycles})
    assert result["milliseconds"] == {"encaps": pytest.approx(cycles / 48_000, abs=0.05)}


@pytest.mark.parametrize(
    ("role", "buffers"),
    [
        ("encaps", 32 + 1088 + 32),
        ("encaps-received", 992 + 32 + 1088 + 32),
        ("decaps", 1088 + 32),
        ("keygen", 96 + 992 + 2304),
        ("seed", 96 + 992 + 2304 + 1088 + 32),
        ("all", 96 + 992 + 2304 + 32 + 1088 + 32),
    ],
)
def test_every_buffer_is_counted_asked_or_not(cli, role, buffers):
    for flags in (f"--role {role}", ""):
        result = fit(cli, f"--core m4 --ram 1M {flags}")
        assert result["ram_with_buffers"][role] == result["ram"] + buffers
    exact = fit(cli, f"--core m4 --ram 1M --role {role}")["ram_with_buffers"][role]
    assert fit(cli, f"--core m4 --ram {exact} --role {role}")["profile"] == "fast"
    assert fit(cli, f"--core m4 --ram {exact - 1} --role {role}")["profile"] != "fast"


def test_an_answer_without_a_role_tells_what_the_buffers_exceed(cli):
    assert re.search(r"encaps: [\d,]+ too many", cli("fit --core m0 --ram 2k --only encaps").ok())


@pytest.mark.parametrize(
    ("flags", "calls", "macro"),
    [
        ("--ram 1920 --role encaps", "stream", "SABER_STREAM_WORK_LEN"),
        ("--ram 2500 --role decaps", "faster", "SABER_STREAM_FASTER_WORK_LEN"),
        ("--ram 2560 --role seed", "seed", "SABER_SEED_WORK_LEN"),
    ],
)
def test_a_role_may_stream(cli, flags, calls, macro):
    result = fit(cli, f"--core m0 {flags}")
    assert (result["fits"], result["calls"]) == (True, calls) and macro in result["c"]
    assert_compiles(result["c"])
    assert not fit(cli, "--core m0 --ram 2560 --role all")["fits"]


@pytest.mark.parametrize("core", CORES)
def test_every_core_of_the_catalogue(cli, core):
    for set_name in ("saber", "saber-plus3"):
        most = fit(cli, f"--core {core} --set {set_name} --ram 1M")
        least = fit(cli, f"--core {core} --set {set_name} --ram 1")
        assert most["fits"] and 1024 < least["ram"] < most["ram"]


def test_another_model(cli):
    slow, quick = (fit(cli, f"--core m0 --ram 2k --model {name}") for name in ("m0-slowmul", "m0"))
    assert slow["cycles"]["encaps"] > quick["cycles"]["encaps"]


def test_the_lines_of_c_compile(cli):
    text = cli("fit --core m4 --set saber+ --ram 4096 --mhz 168").ok()
    assert "ms at 168 MHz" in text
    assert_compiles(text[text.index("#include") :])


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [
        ("--core m7 --ram 4k", "m7"),
        ("--core m0", "--ram"),
        ("--core m0 --ram 4k --role encaps --only encaps", "not allowed"),
        ("--core rv64 --ram 4k --mhz 48", "only RAM is recorded"),
        ("--core m0 --ram lots", "no size"),
        ("--core m0 --ram 4k --mhz 0", "no frequency"),
        ("--core m0 --ram 4k --mhz nan", "no frequency"),
        ("--core m0 --ram 4k --set kyber", "kyber"),
        ("--core m4 --ram 4k --model e31", "models of m4"),
    ],
)
def test_bad_flags(cli, flags, phrase):
    cli(f"fit {flags}").fails(2, phrase)


@pytest.mark.parametrize("core", ["rv32", "m4", "m0"])
def test_the_masked_role_counts_the_key(cli, core):
    result = fit(cli, f"--core {core} --ram 16k --role masked")
    assert (result["fits"], result["profile"], result["calls"]) == (True, "fast", "masked")
    key = result["ram_with_buffers"]["masked"] - result["ram"] - 1088 - 64
    assert_compiles(f'{result["c"]}_Static_assert(SABER_MASKED_KEY_BYTES(saber) == {key}, "");')
    assert not fit(cli, f"--core {core} --ram {result['ram']} --role masked")["fits"]


@pytest.mark.parametrize(("core", "name"), [("m4", "saber-90s"), ("rv32e", "saber")])
def test_what_is_not_masked_is_refused_by_name(cli, core, name):
    outcome = cli(f"fit --core {core} --set {name} --ram 1M --role masked")
    assert outcome.status == 2 and f"of {name} is recorded on {core}" in outcome.err
