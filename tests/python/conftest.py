import io
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import saber_kem
from tools import ROOT


@pytest.fixture(scope="session", autouse=True)
def extension():
    """Built only once the tests run, so their modules reach it through `saber_kem.NAME`."""
    subprocess.run(["make", "-s", "extension"], cwd=ROOT, check=True)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working directory, in which child processes find the package."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"), prepend=os.pathsep)
    return tmp_path


@pytest.fixture
def key():
    return saber_kem.PrivateKey.from_seed("saber", bytes(range(96)))


class Outcome(NamedTuple):
    status: int
    out: bytes
    err: str

    def ok(self):
        assert (self.status, self.err) == (0, "")
        return self.out.decode()

    def fails(self, status, *phrases):
        """With one line on standard error, and nothing on standard output."""
        assert (self.status, self.out, self.err.count("\n")) == (status, b"", 1), self.err
        for phrase in phrases:
            assert phrase in self.err


@pytest.fixture
def cli(scratch, capfdbinary, monkeypatch):
    """Runs `saber-kem` within this process. A string is split at its spaces."""
    from saber_kem._cli import main

    def run(line, *more, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as exit:
            status = exit.code
        out, err = capfdbinary.readouterr()
        return Outcome(status, out, err.decode())

    return run


@pytest.fixture
def files(scratch, key):
    """Writes key.pem, public.pem and message.ct, and gives the secret as the command prints it."""
    key.save("key.pem")
    key.public_key().save("public.pem")
    secret, ct = saber_kem.raw.encaps("saber", key.public_key().public_bytes_raw(), bytes(32))
    Path("message.ct").write_bytes(ct)
    return secret.hex() + "\n"
