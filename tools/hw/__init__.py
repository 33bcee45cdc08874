"""Tools for the coprocessor: its assembler, generated files, simulators, synthesis and report."""

import fcntl
import hashlib
import re
import subprocess
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tools import ROOT
from tools.catalog import COPROCESSORS

RTL = ROOT / "rtl"
BUILD = ROOT / "build/hw"
TOP = "saber_coprocessor"
[VERSION] = re.findall(r'SABER_VERSION "(.*)"', (ROOT / "include/saber/saber.h").read_text())


class ToolError(Exception):
    pass


def sources(config: str | None = None) -> list[Path]:
    """The files of one configuration or of all, packages first."""
    multiplier = COPROCESSORS[config].multiplier if config else "*"
    patterns = ("generated/*.sv", "core/*.sv", "*.sv", f"mul/{multiplier}/*.sv")
    found = [path for pattern in patterns for path in sorted(RTL.glob(pattern))]
    return sorted(found, key=lambda path: not path.stem.endswith("_pkg"))


def run(command: Sequence[object], cwd: Path = ROOT) -> str:
    """What a tool prints. Raises ToolError, with the end of that, if the tool fails."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        raise ToolError(f"{words[0]} failed:\n{done.stdout[-6000:]}")
    return done.stdout


def cached(target: Path, inputs: Iterable[Path | str], make: Callable[[], object]) -> Path:
    """Calls make unless the target was made from these very inputs. Safe in parallel tests."""
    parts = (part.read_bytes() if isinstance(part, Path) else part.encode() for part in inputs)
    digest = hashlib.sha256(b"\0".join(parts)).hexdigest()
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.with_name(f"{target.name}.stamp").open("a+") as stamp:
        fcntl.flock(stamp, fcntl.LOCK_EX)
        stamp.seek(0)
        if stamp.read() != digest or not target.exists():
            stamp.truncate(0)
            make()
            stamp.write(digest)
    return target
