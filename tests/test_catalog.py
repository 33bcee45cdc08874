"""A set or a multiplier takes one entry and at most one new file, as the manual says."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from saber_kem import model
from saber_kem.sets import SETS, Matrix
from tests.code_blocks import code_in
from tools import ROOT, catalog

NEW_SET = """
[saber-new]
like = "saber"
oid = "OWN.99"
t_bits = 6
matrix = "indexed"
"""

EXCHANGE = """
#include <saber/profiles.h>
#include <stdio.h>
static saber_work work[SABER_WORK_LEN(naive, saber_new)];
static uint8_t coins[96], pk[SABER_PK_BYTES(saber_new)], sk[SABER_SK_BYTES(saber_new)];
static uint8_t ct[SABER_CT_BYTES(saber_new)], ss[32];
int main(void) {
    saber_ctx ctx = {saber_set_by_name("saber-new"), &saber_profile_naive, work, sizeof work};
    return sizeof work != saber_work_bytes(ctx.set, ctx.profile) ||
           saber_keygen(&ctx, pk, sizeof pk, sk, sizeof sk, coins) ||
           saber_encaps(&ctx, ct, sizeof ct, ss, pk, sizeof pk, coins) ||
           saber_decaps(&ctx, ss, ct, sizeof ct, sk, sizeof sk) || !fwrite(ss, 32, 1, stdout);
}
"""

GENERATE = """
from pathlib import Path
from tools.gen.catalog import builds, library, package, rtl, sizes
for module in builds, library, package, rtl, sizes:
    for name, text in module.generate().items():
        Path(name).write_text(text)
"""


@pytest.fixture
def tree(tmp_path):
    for folder in ["catalog", "cmake", "include", "mk", "python", "rtl", "src", "tools"]:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.so"))
    return tmp_path


def output(tree, *command):
    return subprocess.run(command, cwd=tree, check=True, stdout=subprocess.PIPE).stdout


def add_entries(tree, **entries):
    for name, entry in entries.items():
        file = tree / f"catalog/{name}.toml"
        file.write_text(f"{file.read_text()}\n{entry}")
    output(tree, sys.executable, "-c", GENERATE)


def test_a_set_and_a_multiplier_in_c(tree):
    [source] = [code for code in code_in("docs/architecture.md", "c") if "saber_mul_naive" in code]
    multiplier, profile = code_in("docs/architecture.md", "toml")
    (tree / "src/mul/naive.c").write_text(source)
    (tree / "main.c").write_text(EXCHANGE)
    add_entries(tree, sets=NEW_SET, multipliers=multiplier, profiles=profile)
    output(tree, "gcc", "-Iinclude", "-Isrc", "main.c", *tree.glob("src/**/*.c"))

    params = replace(SETS["saber"], t_bits=6, matrix=Matrix.INDEXED)
    pk, _ = model.keygen(params, bytes(96))
    assert output(tree, "./a.out") == model.encaps(params, pk, bytes(32))[0]


def test_a_multiplier_in_rtl(tree):
    """The new one is the NTT's, in one file and under another name."""
    parts = sorted((ROOT / "rtl/mul/ntt").glob("*.sv"), key=lambda path: "_pkg" not in path.name)
    text = "".join(path.read_text() for path in parts).replace("saber_ntt", "saber_mine")
    (tree / "rtl/mul/mine").mkdir()
    (tree / "rtl/mul/mine/saber_mine.sv").write_text(text)
    [entry] = code_in("docs/multiplier-interface.md", "toml")
    add_entries(tree, coprocessors=entry)

    files = output(tree, sys.executable, "-c", "from tools import hw; print(*hw.sources('mine'))")
    top = ["--top-module", "saber_coprocessor", '-GConfig="mine"']
    output(tree, "verilator", "--lint-only", *top, *files.split())


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('like = "absent"', "boards.toml, new: there is no entry 'absent'"),
        ('title = "New"\ncore = "m4"\nqemu = ""\ncolour = "red"', "boards.toml, new: .*colour"),
        ('title = "New"', "boards.toml, new: .*core"),
    ],
)
def test_a_slip_names_its_entry(tmp_path, entry, message):
    (tmp_path / "boards.toml").write_text(f"[new]\n{entry}")
    with pytest.raises(ValueError, match=message):
        catalog.read(tmp_path / "boards.toml", catalog.Board)


@pytest.mark.parametrize("change", [{"t_bits": 5}, {"mu": 10}, {"secret_bits": 12}, {"rank": 5}])
def test_a_set_that_the_kernels_cannot_serve_is_refused(change):
    with pytest.raises(ValueError, match=f"^{next(iter(change))} is"):
        replace(catalog.SETS["saber"], **change)
