"""Runs the code blocks of the pages on Python and on formats, in order, in an empty folder."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.code_blocks import code_blocks, shell
from tools import ROOT


@pytest.mark.parametrize("page", ["python.md", "formats.md"])
def test_code_blocks(scratch, monkeypatch, page):
    commands = {
        "saber-kem": [sys.executable, "-m", "saber_kem"],
        "make": [shutil.which("make"), "-C", str(ROOT)],
    }
    for name, line in commands.items():
        Path(name).write_text(f'#!/bin/sh\nexec {shlex.join(line)} "$@"\n')
        Path(name).chmod(0o755)
    monkeypatch.setenv("PATH", str(scratch), prepend=os.pathsep)

    blocks = code_blocks(f"docs/{page}")
    assert {language for language, _ in blocks} == {"python", "sh"}
    names = {}
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        else:
            shell(code)
