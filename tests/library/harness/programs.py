"""Small programs linked against a core's library, and the disassembly of any build."""

import subprocess

from tools.meter.images import ROOT, make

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


def lines_of_disassembly(pattern, target, path):
    """Those in which the compiled pattern occurs, relocations included."""
    command = [OBJDUMPS.get(target, "objdump"), "-dr", "--no-show-raw-insn", path]
    listing = subprocess.check_output(command, text=True)
    assert "Disassembly of section" in listing
    return [line for line in listing.splitlines() if pattern.search(line)]
