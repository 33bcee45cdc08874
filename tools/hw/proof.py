"""Runs rtl/formal/saber_lock_proof.sv through Yosys's SAT solver."""

import re
from enum import Enum
from pathlib import Path

from tools.hw import BUILD, RTL, TOP, ToolError, sources, yosys

SEARCH_DEPTH = 22  # time to set the lock, to make another write, and to read
INDUCTION_DEPTH = 7  # a read's way from its address to its data


class Verdict(Enum):
    PROVED = "proved for all time"
    LEAKS = "there is a trace that leaks"
    UNKNOWN = "no short trace leaks, but the induction fails"


def _cut_out_engines(folder: Path, config: str, files: list[Path]) -> Path:
    shell, parts = folder / "saber_shell.v", f"{TOP}/t:*saber*"
    log = yosys.script(
        folder / "shell.log",
        yosys.read(config, files),
        f"setattr -set keep_hierarchy 1 {parts} c:u_host c:u_memory %u %d c:u_ram",
        f"flatten {TOP}",
        f"expose -evert -sep _ {parts}",
        f"hierarchy -top {TOP}",
        f"cd {TOP}",
        "rename u_memory.u_ram_read_addr_i ram_addr",
        "rename u_memory.u_ram_read_word_o ram_word",
        "delete -output o:u_*",
        "cd ..",
        f"rename {TOP} saber_shell",
        "proc",
        "opt_clean",
        f"write_verilog -noattr {yosys.local(shell)}",
        "portlist saber_shell",
    )
    inputs = re.findall(r"^input (\S+) (?!ram_word)(\w+)$", log, re.M)
    header = "".join(f"input logic {width} {name},\n" for width, name in inputs)
    (folder / "saber_shell_inputs.svh").write_text(header)
    return shell


def verdict(folder: Path, config: str, files: list[Path], *, search: bool = True) -> Verdict:
    """Without `search`, a failed induction is not followed by a search for a trace."""
    shell = _cut_out_engines(folder, config, files)
    design = [RTL / "generated/saber_map_pkg.sv", shell, RTL / "formal/saber_lock_proof.sv"]
    files_read = " ".join(map(yosys.local, design))
    prepare = [
        f"read_slang -j 1 --top saber_lock_proof -I {yosys.local(folder)} {files_read}",
        "proc",
        "memory",
        "opt -fast",
        "techmap",
        "opt -fast",
        "abc -g AND,XOR,MUX",
        "opt_clean",
    ]
    sat = "sat -set assumed_o 1 -prove claim_o 1"
    steps = f"-initsteps {INDUCTION_DEPTH - 1} -maxsteps {INDUCTION_DEPTH}"
    induction = f"{sat} -prove invariant_o 1 -tempinduct {steps}"
    if "Induction step proven: SUCCESS!" in yosys.script(folder / "proof.log", *prepare, induction):
        return Verdict.PROVED
    if not search:
        return Verdict.UNKNOWN
    traces = f"{sat} -show-inputs -tempinduct-baseonly -maxsteps {SEARCH_DEPTH}"
    log = yosys.script(folder / "search.log", *prepare, traces)
    return Verdict.LEAKS if "model found for base case: FAIL!" in log else Verdict.UNKNOWN


def describe(config: str) -> str:
    folder = BUILD / config / "proof"
    found = verdict(folder, config, sources(config))
    if found is not Verdict.PROVED:
        raise ToolError(f"{config}: {found.value}; see {yosys.local(folder)}")
    return f"{config}: {found.value}"
