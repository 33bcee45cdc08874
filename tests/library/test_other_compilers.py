"""The library is standard C: every source, with no flag of ours, under compilers that are not GNU's
or that build for Windows."""

import os
import subprocess

import pytest

from saber_kem import kat, model
from saber_kem.sets import SETS
from tests.digests import DIGESTS
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.known_answers import all_coins, digest
from tests.library.harness.targets import MAIN_PROFILES, profiles
from tests.sampling import sets_to_try
from tools import ROOT

pytestmark = pytest.mark.xdist_group("other compilers")

SOURCES = [f"-I{ROOT}/include", f"-I{ROOT}/src", *ROOT.glob("src/**/*.c")]
PROGRAM = ROOT / "tests/library/exchanges.c"


def exchanges(command, set_name, profile, coins, **options):
    """(pk, sk, ct, ss) for each pair of coins. The rejection of an altered ct is checked here."""
    text = "".join((for_keygen + for_encaps).hex() for for_keygen, for_encaps in coins)
    output = subprocess.check_output(
        [*command, set_name, profile], input=text, text=True, **options
    )
    fields = map(bytes.fromhex, output.split())
    for pk, sk, ct, ss, rejected in zip(*[fields] * 5, strict=True):
        assert rejected == model.rejection_key(sk, flip(ct, 0), set_name)
        yield pk, sk, ct, ss


def assert_known_answers(command, set_name, profile, **options):
    found = exchanges(command, set_name, profile, all_coins().values(), **options)
    records = [kat.Record(seed, *each) for seed, each in zip(all_coins(), found, strict=True)]
    assert digest(set_name, records) == DIGESTS[set_name], (set_name, profile)


def test_a_compiler_that_is_not_gnu(tmp_path):
    assert "__GNUC__" not in subprocess.check_output(["tcc", "-dM", "-E", "-"], input="", text=True)
    program = tmp_path / "exchanges"
    subprocess.run(["tcc", "-std=c11", "-Werror", *SOURCES, PROGRAM, "-o", program], check=True)
    assert_known_answers([program], "saber", "fast")
    cases = [(name, "small") for name in SETS] + [("lightsaber", p) for p in profiles("powerpc")]
    for set_name, profile in cases:
        honest = exchange(set_name)
        [found] = exchanges(
            [program], set_name, profile, [(honest.keygen_coins, honest.encaps_coins)]
        )
        assert found == (honest.pk, honest.sk, honest.ct, honest.ss), (set_name, profile)


def test_no_extension_and_no_array_of_variable_length_as_clang_imitates_msvc():
    flags = ["--target=x86_64-pc-windows-msvc", "-std=c11", "-ffreestanding", "-fsyntax-only"]
    strict = ["-Wall", "-Wpedantic", "-Wgnu", "-Wvla", "-Werror"]
    subprocess.run(["clang", *flags, *strict, *SOURCES], check=True)


@pytest.mark.long
def test_the_known_answers_as_a_windows_program(tmp_path):
    subprocess.run([ROOT / "tools/install.sh", "windows"], check=True)
    program = tmp_path / "exchanges.exe"
    compiler = ["x86_64-w64-mingw32-gcc", "-O2", "-Wall", "-Wextra", "-Werror"]
    subprocess.run([*compiler, *SOURCES, PROGRAM, "-o", program], check=True)
    # Without these two libraries, wine does not offer to download Mono and Gecko.
    wine = {"WINEPREFIX": str(ROOT / "build/wine"), "WINEDLLOVERRIDES": "mscoree,mshtml="}
    (ROOT / "build").mkdir(exist_ok=True)
    environment = os.environ | wine | {"WINEDEBUG": "-all"}
    for set_name, profile in [(n, "fast") for n in sets_to_try()] + [
        ("saber", p) for p in MAIN_PROFILES
    ]:
        assert_known_answers(["wine", program], set_name, profile, env=environment)
