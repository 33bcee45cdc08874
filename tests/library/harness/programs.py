"""Small programs linked against a core's library, and the disassembly of any build."""

import subprocess

from tests.code_blocks import code_in
from tools import ROOT
from tools.meter.images import make

ARM = dict.fromkeys(["m0", "m3", "m4", "m4f"], "arm-none-eabi-objdump")
OBJDUMPS = {"rv32": "riscv64-unknown-elf-objdump", "aarch64": "aarch64-linux-gnu-objdump", **ARM}


def link(core, source, folder, *others):
    make(f"library-{core}")
    program = folder / "program.elf"
    (folder / "program.c").write_text(source)
    compiler, script = ROOT / "build" / core / "cc", ROOT / "tools/meter/image.ld"
    subprocess.run(
        [compiler, folder / "program.c", *others, "-T", script, "-o", program], check=True
    )
    return program


def run_the_program_in(page, folder):
    """The one block of C in a page of the manual, on the host."""
    make("library-host")
    [program] = code_in(page, "c")
    command = [ROOT / "build/host/cc", "-xc", "-", "-xnone", "-o", folder / "main"]
    subprocess.run(command, input=program, text=True, check=True)
    subprocess.run(folder / "main", check=True)


def lines_of_disassembly(pattern, target, path):
    """Those in which the compiled pattern occurs, relocations included."""
    command = [OBJDUMPS.get(target, "objdump"), "-dr", "--no-show-raw-insn", path]
    listing = subprocess.check_output(command, text=True)
    assert "Disassembly of section" in listing
    return [line for line in listing.splitlines() if pattern.search(line)]


def compiler_says(header, condition, target="host"):
    """Its complaints about a static assertion, if any."""
    make(f"library-{target}")
    program = f'#include <saber/{header}>\n_Static_assert({condition}, "");'
    command = [ROOT / "build" / target / "cc", "-fsyntax-only", "-xc", "-", "-xnone"]
    done = subprocess.run(command, input=program, text=True, capture_output=True, check=False)
    return done.stderr if done.returncode else ""
