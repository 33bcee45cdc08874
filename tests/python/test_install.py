"""The package installs and works outside the checkout; part of it works without installing."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from saber_kem.sets import SETS
from tools import ROOT

pytestmark = pytest.mark.xdist_group("pip")  # groups start first, and these are slow

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]

USE = """
import saber_kem
key = saber_kem.PrivateKey.load("key.pem")
secret: bytes = key.decapsulate(open("ct", "rb").read())
print(secret.hex())
pk: bytes = saber_kem.raw.keygen("saber", bytes(96), profile="tiny")[0]
assert pk == saber_kem.model.keygen("saber", bytes(96))[0]
"""


@pytest.fixture(autouse=True)
def outside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("CMAKE_BUILD_PARALLEL_LEVEL", "1")


def run(*line, **options):
    return subprocess.check_output(line, text=True, **options)


def install_and_use(*requirement):
    venv.create("env")
    run(*PIP, "--python", "env/bin/python", "install", "--no-compile", *requirement)
    command = "env/bin/saber-kem"
    run(command, "keygen", "--key", "key.pem", "--public", "public.pem")
    secret = run(command, "encaps", "--public", "public.pem", "--ciphertext", "ct")
    Path("use.py").write_text(USE)
    assert run("env/bin/python", "use.py") == secret
    [metadata] = Path("env").glob("lib/*/site-packages/saber_kem-*.dist-info")
    assert metadata.stem == run(command, "--version").strip().replace("-", "_").replace(" ", "-")


def build_sdist():
    run(sys.executable, "-m", "build", "--sdist", "--outdir", "dist", ROOT)
    [sdist] = Path("dist").glob("*.tar.gz")
    return sdist


@pytest.mark.long
def test_from_an_sdist():
    install_and_use(build_sdist())


def test_from_a_wheel_of_the_sdist():
    run(*PIP, "wheel", "--no-deps", "--no-cache-dir", "-w", "dist", build_sdist())
    [wheel] = Path("dist").glob("*-abi3-*.whl")
    install_and_use(wheel)
    run(sys.executable, "-m", "mypy", "--strict", "--python-executable", "env/bin/python", "use.py")


def test_from_a_git_url(monkeypatch):
    """A repository of the files as they are now, committed or not. It is built as for a
    free-threaded CPython, without the stable ABI."""
    run("git", "init", "-q", "repository")
    git = ["git", "-C", "repository", f"--work-tree={ROOT}"]
    git += ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["add", "--all"], ["commit", "-qm", "Test", "--no-gpg-sign"]):
        run(*git, *step)
    install_and_use(f"git+{Path('repository').resolve().as_uri()}", "-Cwheel.py-api=")
    assert list(Path("env").glob("lib/*/site-packages/saber_kem/_native.cpython-*"))


def test_the_model_and_the_client_need_only_the_standard_library():
    shutil.copytree(ROOT / "python/saber_kem", "saber_kem", ignore=shutil.ignore_patterns("*.so"))
    code = "from saber_kem import conformance, device, kat, model, sets; print(len(sets.SETS))"
    printed = run(sys.executable, "-S", "-c", code, env={**os.environ, "PYTHONPATH": "."})
    assert printed == f"{len(SETS)}\n"
