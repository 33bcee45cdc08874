"""The code in the manual, for the tests that run it."""

import re
import subprocess

from tools import ROOT


def code_blocks(page):
    """The language and the code of each, in order."""
    return re.findall(r"```(\w*)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def code_in(page, language):
    return [code for found, code in code_blocks(page) if found == language]


def shell(script, folder="."):
    """Gives its output. Every command must succeed."""
    line = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(line, cwd=folder, capture_output=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
