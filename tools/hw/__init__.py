"""Tools for the coprocessor: its assembler, generated files, simulators, synthesis and report."""

import fcntl
import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen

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


def run(
    command: Sequence[object], cwd: Path = ROOT, watch: Callable[[str], None] = lambda _: None
) -> str:
    """What a tool prints. Raises ToolError, with the end of that, if the tool fails. `watch` sees
    each line as it comes, and stops the tool by raising."""
    words, printed = [str(word) for word in command], ""
    with Popen(words, cwd=cwd, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, text=True) as tool:
        try:
            for line in tool.stdout or ():
                watch(line)
                printed += line
        except BaseException:
            tool.kill()
            raise
    if tool.returncode:
        raise ToolError(f"{words[0]} failed with status {tool.returncode}:\n{printed[-6000:]}")
    return printed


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
