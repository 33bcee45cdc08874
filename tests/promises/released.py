"""What the releases so far have promised."""

import re
import tomllib
from pathlib import Path

FOLDER = Path(__file__).parent
RELEASED = tomllib.loads((FOLDER / "released.toml").read_text())


def _spelled_out(line):
    """The line `a.b|c d` stands for `a.b d` and `a.c d`."""
    choice = re.search(r"[\w-]+(\|[\w-]+)+", line)
    if not choice:
        return [line]
    head, tail = line[: choice.start()], line[choice.end() :]
    return [found for one in choice[0].split("|") for found in _spelled_out(head + one + tail)]


def listed(section):
    return [found for line in RELEASED[section].strip().split("\n") for found in _spelled_out(line)]
