"""The build works in a copy of a checkout, after an interruption, and without git or root."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tools import ROOT

SMALL_LIBRARY = """
cmake_minimum_required(VERSION 3.18)
project(saber C)
add_executable(answer answer.c)
"""


@pytest.fixture
def checkout(tmp_path):
    """The real build files around a library of one line, without .git, as from a tarball."""
    folder = tmp_path / "original"
    skipped = shutil.ignore_patterns(".*", "build", "dist", "docs", "__pycache__", "*.so")
    shutil.copytree(ROOT, folder, ignore=skipped)
    (folder / "CMakeLists.txt").write_text(SMALL_LIBRARY)
    (folder / "answer.c").write_text("int main(void) { return 1; }")
    return folder


def run(folder, *command, **environment):
    inherited = {k: v for k, v in os.environ.items() if k != "VENV" and not k.startswith("MAKE")}
    options = {"capture_output": True, "text": True, "env": inherited | environment}
    return subprocess.run(command, cwd=folder, check=False, **options)


def built_answer(folder):
    done = run(folder, "make", "-s", "library")
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    return run(folder, "build/host/answer").returncode


def test_a_copy_builds_its_own_sources(checkout):
    assert built_answer(checkout) == 1
    copy = shutil.copytree(checkout, checkout.with_name("a copy"))
    (copy / "answer.c").write_text("int main(void) { return 2; }")
    assert (built_answer(copy), built_answer(checkout)) == (2, 1)


def test_a_changed_toolchain_reaches_an_existing_build(checkout):
    (checkout / "answer.c").write_text("int main(void) { return ANSWER; }")
    for answer in (3, 4):
        (checkout / "cmake/host.cmake").write_text(f"set(CMAKE_C_FLAGS_INIT -DANSWER={answer})")
        assert built_answer(checkout) == answer


def test_a_tarball_is_quiet_and_is_linted_whole(checkout):
    done = run(checkout, "make", "--dry-run", "help", "lint-format")
    assert (done.returncode, done.stderr) == (0, "")
    assert "include/saber/saber.h" in done.stdout


@pytest.mark.parametrize("sudo", [None, "echo 'not in the sudoers file' >&2; exit 1"])
def test_without_root_the_packages_are_named(checkout, tmp_path, sudo):
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("bash", "dirname", "env"):
        (programs / name).symlink_to(shutil.which(name))
    for name, script in {"id": "echo 1000", "apt-get": "exit 100", "sudo": sudo}.items():
        if script:
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
    done = run(checkout, "tools/install.sh", "build", PATH=str(programs))
    assert done.returncode == 1 and "not found" not in done.stderr
    assert done.stderr.endswith("as root, then try again: apt-get install cmake ninja-build\n")


def write_wheel(path):
    files = {
        "where.py": "import sys\ndef main(): print(sys.prefix)",
        "where-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: where\nVersion: 1\n",
        "where-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        "where-1.dist-info/entry_points.txt": "[console_scripts]\nwhere = where:main\n",
        "where-1.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(path, "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)


def assert_has_its_own_environment(folder):
    done = run(folder, "tools/install.sh", "where")
    assert done.returncode == 0, done.stderr
    assert run(folder, "build/venv/bin/where").stdout == f"{folder}/build/venv\n"


@pytest.fixture
def wanting_a_wheel(checkout):
    write_wheel(checkout / "where-1-py3-none-any.whl")
    (checkout / "deps/where.txt").write_text("./where-1-py3-none-any.whl\n")
    return checkout


def test_an_interrupted_environment_is_mended(wanting_a_wheel):
    """As two interruptions leave it: pip and a package each have their metadata, but no code."""
    venv = wanting_a_wheel / "build/venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    [packages] = venv.glob("lib/*/site-packages")
    for name, version in [("pip", 99), ("where", 1)]:
        (packages / f"{name}-{version}.dist-info").mkdir()
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        (packages / f"{name}-{version}.dist-info/METADATA").write_text(metadata)
    (venv / "installing-where.txt").touch()
    assert_has_its_own_environment(wanting_a_wheel)


@pytest.mark.long
def test_a_copy_gets_its_own_environment(wanting_a_wheel, tmp_path):
    assert_has_its_own_environment(wanting_a_wheel)
    copy = shutil.copytree(wanting_a_wheel, tmp_path / "copy", symlinks=True)
    assert_has_its_own_environment(copy)
    assert_has_its_own_environment(wanting_a_wheel)
