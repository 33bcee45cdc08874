"""Build scripts and designs that were written against a release keep working."""

import re
import subprocess

import pytest

from tests.code_blocks import shell
from tests.promises.released import RELEASED, listed
from tools import ROOT
from tools.meter.images import make

PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(app C)
add_subdirectory("{root}" saber-kem)
get_target_property(library saber::saber ALIASED_TARGET)
get_target_property(type saber TYPE)
get_target_property(soname saber SOVERSION)
get_target_property(options saber COMPILE_OPTIONS)
file(WRITE ${{CMAKE_BINARY_DIR}}/found "${{library}} ${{type}} ${{soname}} ${{options}}")
"""


def test_make_targets_and_their_variables():
    targets = {line.split()[0] for line in shell("make -s help", ROOT).splitlines()}
    rules = "".join(path.read_text() for path in [ROOT / "Makefile", *ROOT.glob("mk/**/*.mk")])
    code = re.sub(r"#.*", "", rules)
    for target, *variables in map(str.split, listed("make")):
        assert target in targets
        assert [name for name in variables if f"$({name})" not in code] == []


@pytest.mark.parametrize("question", RELEASED["choices"])
def test_the_values_of_make_variables(question):
    command = ["make", *f"{question}=unknown".split()]
    refusal = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stderr
    choices = re.findall(r"[\w-]+", refusal.partition("is not one of:")[2])
    assert set(RELEASED["choices"][question].split()) <= set(choices), refusal


def test_cmake_options_and_targets(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PROJECT.format(root=ROOT))
    options = "-DSABER_WERROR=ON -DSABER_INSTALL=ON -DBUILD_SHARED_LIBS=ON"
    shell(f"cmake -G Ninja -B build {options}", tmp_path)
    found = (tmp_path / "build/found").read_text()
    assert found.startswith("saber SHARED_LIBRARY 0 ") and "-Werror" in found
    assert (tmp_path / "build/saber-kem/saber.pc").exists()


@pytest.mark.parametrize("path", listed("toolchains"))
def test_toolchain_files(path):
    shell(f"cmake -P {path}", ROOT)


def test_installed_files(tmp_path):
    make("library-host")
    shell(f"cmake --install build/host --prefix {tmp_path}", ROOT)
    assert [name for name in listed("installed") if not (tmp_path / name).exists()] == []
