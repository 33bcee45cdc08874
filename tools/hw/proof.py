"""Runs rtl/formal/saber_lock_proof.sv through Yosys's SAT solver."""

import re
from enum import Enum
from pathlib import Path

from tools.hw import BUILD, RTL, ToolError, sources, yosys

TOP = "saber_core"
SEARCH_DEPTH = 11  # time to set the lock, to make another write, and to read
INDUCTION_DEPTH = 5  # a read's way from its address to its data
READ_BUS = r"\u_memory.word_o"


class Verdict(Enum):
    PROVED = "proved for all time"
    LEAKS = "there is a trace that leaks"
    UNKNOWN = "no short trace leaks, but the induction fails"


def _cut_out_registers(shell: str) -> str:
    """Makes the ports state_i and next_o of every register but the read bus."""
    declared = re.findall(r"^  reg (?:\[(\d+):(\d+)\] )?(\S+?) ?;$", shell, re.M)
    widths = {name: int(high or 0) - int(low or 0) + 1 for high, low, name in declared}
    bits = 0

    def cut(register: re.Match[str]) -> str:
        nonlocal bits
        name, high, low, value = register.groups()
        if name == READ_BUS:
            return register[0]
        width = widths[name] if high is None else int(high) - int(low or high) + 1
        target = name if high is None else f"{name} [{high}:{low or high}]"
        part, bits = f"[{bits}+:{width}]", bits + width
        return f"assign {target} = state_i{part}, next_o{part} = {value};"

    flip_flop = r"always @\(posedge \S+ ?\)\s+(\S+) +(?:\[(\d+)(?::(\d+))?\] )?<= (.*);"
    shell = re.sub(flip_flop, cut, shell)
    ports = f"input [{bits - 1}:0] state_i;\noutput [{bits - 1}:0] next_o;"
    shell = re.sub(r"(module saber_shell\()([^;]*;)", rf"\1state_i, next_o, \2\n{ports}", shell)
    return f"localparam int StateBits = {bits};\n{shell}"


def _cut_out_engines(folder: Path, config: str, files: list[Path], dma: bool) -> Path:
    shell, parts = folder / "saber_shell.v", f"{TOP}/t:*saber*"
    log = yosys.script(
        folder / "shell.log",
        yosys.read(config, files, f"-GDma={dma:d}", top=TOP),
        f"setattr -set keep_hierarchy 1 {parts} c:u_host c:u_memory %u %d c:u_ram",
        f"flatten {TOP}",
        f"expose -evert -sep _ {parts}",
        f"hierarchy -top {TOP}",
        f"cd {TOP}",
        "rename u_memory.u_ram_read_addr_i ram_addr",
        "rename u_memory.u_ram_read_word_o ram_word",
        "delete -output o:u_*",
        "rename u_host.read_data read_data",
        "expose -cut -sep _ w:read_data",
        "cd ..",
        f"rename {TOP} saber_shell",
        "proc",
        "memory -nordff",
        "dffunmap",
        "opt_clean",
        f"write_verilog -noattr {yosys.local(shell)}",
        "portlist saber_shell",
    )
    inputs = re.findall(r"^input (\S+) (?!ram_word|read_data_i)(\w+)$", log, re.M)
    header = "".join(f"input logic {width} {name},\n" for width, name in inputs)
    (folder / "saber_shell_inputs.svh").write_text(header)
    shell.write_text(_cut_out_registers(shell.read_text()))
    return shell


def verdict(
    folder: Path, config: str, files: list[Path], *, dma: bool, search: bool = True
) -> Verdict:
    """Without `search`, a failed induction is not followed by a search for a trace."""
    shell = _cut_out_engines(folder, config, files, dma)
    design = [RTL / "generated/saber_map_pkg.sv", shell, RTL / "formal/saber_lock_proof.sv"]
    files_read = " ".join(["-I", *map(yosys.local, [folder, *design])])
    prepare = [
        f"read_slang -j 1 --single-unit --top saber_lock_proof {files_read}",
        "proc",
        "opt -fast",
        "techmap",
        "opt -fast",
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
    for dma in (False, True):
        folder = BUILD / config / ("proof-dma" if dma else "proof")
        found = verdict(folder, config, sources(config), dma=dma)
        if found is not Verdict.PROVED:
            raise ToolError(f"{config}: {found.value}; see {yosys.local(folder)}")
    return f"{config}: {found.value}, with and without the DMA master"
