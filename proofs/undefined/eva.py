"""Runs Frama-C's Eva on one case, and reads its alarms and the functions that it went through."""

import fcntl
import hashlib
import os
import re
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import ROOT

# Frama-C preprocesses with this machine's gcc, whose macros would select kernels for x86.
PORTABLE = [
    *("-DSABER_NO_ASM", "-U__x86_64__", "-U__i386__", "-U__SSE2__", "-Iinclude", "-Isrc"),
    "-D_Alignas(bytes)=",  # which Frama-C cannot read; nor does Eva check alignment
    "-Dvolatile=",  # it only keeps stores from the optimiser, but Eva would forget their values
    *("-include", "proofs/undefined/prelude.h"),
]
GCC = ["gcc", "-ffreestanding", "-D_LIBC_LIMITS_H_"]  # the C library would miss those macros
OPTIONS = [
    *("-c11", "-warn-invalid-pointer"),
    "-kernel-warn-key=typing:implicit-conv-void-ptr=inactive,parser:unsupported=inactive",
    *("-eva", "-eva-no-results", "-eva-no-print", "-eva-no-remove-redundant-alarms"),
    "-eva-msg-key=-initial-state,-final-states,-summary",
    "-eva-warn-key=locals-escaping=inactive",  # a dangling pointer is an alarm once it is read
    "-eva-slevel=100000",  # every loop is unrolled
    "-eva-plevel=100000",  # and every array is followed by element
    *("-eva-alloc-builtin=fresh", "-eva-no-alloc-returns-null"),
    *("-metrics", "-metrics-by-function"),  # which names the file of each function
]
# Had a sure alarm cut every path short, Eva would not print this call.
END = "Frama_C_show_each_end"
NO_END = "no path reaches the end"


@dataclass(frozen=True)
class Case:
    checks: tuple[str, ...]  # functions of the sources, called in order
    sources: tuple[str, ...]
    macros: tuple[str, ...] = ()
    by_contract: tuple[str, ...] = ()  # functions whose bodies another case analyses
    copying_undefined: tuple[str, ...] = ()  # functions that may copy such a value, but not use it
    waivers: dict[str, str] = field(default_factory=dict)  # an alarm, and why it is false
    machine: str = "gcc_x86_32"


@dataclass(frozen=True)
class Analysis:
    alarms: set[str]
    reached: set[str]  # as "file:function"


def open_points(case: Case, analysis: Analysis) -> list[str]:
    stale = [f"stale waiver: {alarm}" for alarm in case.waivers if alarm not in analysis.alarms]
    return sorted(analysis.alarms - case.waivers.keys()) + stale


def analyse(case: Case, root: Path = ROOT) -> Analysis:
    """The log is kept under a digest of all that it depends on, for the test of coverage."""
    digest = hashlib.sha256(repr((_command(case), case.checks)).encode())
    digest.update(subprocess.check_output(["frama-c", "-version"]))
    digest.update(_text_of(case, root))
    folder_of_case = root / "build/eva" / digest.hexdigest()[:16]
    folder_of_case.mkdir(parents=True, exist_ok=True)
    log, calls = folder_of_case / "log", folder_of_case / "calls"
    with (folder_of_case / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not log.exists():
            _run(case, root, log, calls)
    text = log.read_text()
    return Analysis(_alarms(text), _reached(text, calls.read_text().split(), case))


def functions_of_the_library() -> set[str]:
    """All that the portable configuration defines, as "file:function"."""
    found = set()
    with TemporaryDirectory() as folder:
        listing = Path(folder, "functions")
        for path in ROOT.glob("src/**/*.c"):
            options = ["-fsyntax-only", "-aux-info", str(listing), str(path.relative_to(ROOT))]
            subprocess.run([*GCC, *PORTABLE, *options], cwd=ROOT, check=True)
            found |= set(re.findall(r"/\* (src/\S+):\d+:NF \*/ .*?(\w+) \(", listing.read_text()))
    return {f"{file}:{name}" for file, name in found}


def _flags(case: Case) -> list[str]:
    return [*PORTABLE, *(f"-D{macro}" for macro in case.macros)]


def _text_of(case: Case, root: Path) -> bytes:
    rules = subprocess.check_output([*GCC, "-MM", *_flags(case), *case.sources], cwd=root)
    paths = sorted(set(re.findall(r"\S+\.[ch]\b", rules.decode())))
    return b"".join((root / path).read_bytes() for path in paths)


def _command(case: Case) -> list[str]:
    flags = shlex.join(_flags(case))
    contracts = [f"-eva-use-spec={name}" for name in case.by_contract]
    copiers = "".join(f",-{name}" for name in case.copying_undefined)
    return [
        *("frama-c", f"-machdep={case.machine}", f"-cpp-extra-args={flags}", *OPTIONS),
        *(*contracts, f"-eva-warn-copy-indeterminate=@all{copiers}", *case.sources),
    ]


def _run(case: Case, root: Path, log: Path, calls: Path) -> None:
    main, stacks = log.with_name("main.c"), log.with_name("stacks")
    names = [*case.checks, END]
    main.write_text(
        "".join(f"void {name}(void);\n" for name in names)
        + f"int main(void) {{ {''.join(f'{name}(); ' for name in names)}}}\n"
    )
    limit = ["prlimit", "--cpu=1800"]  # a loop whose bound Eva has lost would be unrolled for days
    command = [*limit, *_command(case), str(main), f"-eva-flamegraph={stacks}"]
    env = os.environ | {"PWD": str(root)}  # which Frama-C takes for its folder
    done = subprocess.run(command, cwd=root, env=env, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stdout[-3000:] + done.stderr)
    called = set(re.findall(r"(\w+) [\d.]+$", stacks.read_text(), re.MULTILINE))
    calls.write_text("\n".join(sorted(called)))
    stacks.unlink()
    log.with_suffix(".new").write_text(done.stdout)
    log.with_suffix(".new").rename(log)


def _alarms(log: str) -> set[str]:
    """Any warning counts, such as one of a function that has neither a body nor a contract. Each is
    given without its line, so that a waiver outlasts an edit."""
    messages = (" ".join(message.split()) for message in re.split(r"\n(?=\[)", log))
    warnings = (re.fullmatch(r"\[\S+\] (?:(\S+):\d+: )?Warning: (.*)", each) for each in messages)
    alarms = {f"{found[1] or 'Frama-C'}: {found[2]}" for found in warnings if found}
    return alarms if END in log.split("[metrics]")[0] else alarms | {NO_END}


def _reached(log: str, called: list[str], case: Case) -> set[str]:
    """Frama-C numbers the static functions that share a name."""
    return {
        f"{file}:{re.sub(r'_[0-9]+$', '', name)}"
        for file, name in re.findall(r"Stats for function <(\S+)/(\w+)>", log)
        if name in called and name not in case.by_contract
    }
