"""What tools/gen/common derives for every assembly file, held against the emulator and readelf."""

import re
import subprocess
from bisect import bisect_right

import pytest
import unicorn
from elftools.dwarf.callframe import FDE
from elftools.elf.elffile import ELFFile

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.masked import Masked
from tests.library.harness.targets import CORES, LEVELS, distinct_profiles, probe
from tools import ROOT
from tools.gen.common.frames import Walk, declared_frame
from tools.meter.machine import HEAP_BYTES, PAINT, STACK_BYTES, STACK_TOP, Machine, written_part
from tools.package.amalgamation import BACK_END_OF, amalgamate

BOTTOM = STACK_TOP - STACK_BYTES
UNWRITTEN_BYTES = 12  # of a frame: padding, or what only a build for aligned words pushes


def derived_depths(core):
    text = (ROOT / f"src/arch/{BACK_END_OF[core]}/generated/frames.h").read_text()
    return {name: int(size) for name, size in re.findall(r"(saber_\w+)_frame = (\d+)", text)}


def unwind_rows(core, starts):
    """By address, of the routines that begin at those."""
    with probe(core).open("rb") as file:
        entries = ELFFile(file).get_dwarf_info().CFI_entries()
        ours = [e for e in entries if isinstance(e, FDE) and e["initial_location"] in starts]
        return {row["pc"]: row for entry in ours for row in entry.get_decoded().table}


def first_calls(machine, profiles, starts):
    """The registers and the memory with which each routine is first entered."""
    emulator, hooks, calls = machine.emulator, {}, {}

    def record(_, address, *__):
        calls[address] = emulator.context_save(), machine.read(BOTTOM, STACK_BYTES + HEAP_BYTES)
        emulator.hook_del(hooks.pop(address))

    for start in starts:
        hooks[start] = emulator.hook_add(unicorn.UC_HOOK_CODE, record, begin=start, end=start)
    for profile in profiles:
        for set_name in LEVELS if profile == "fast" else LEVELS[:1]:
            Library(machine, profile, set_name).assert_exchange(honest := exchange(set_name))
            if profile == "fast":
                assert Masked(machine, profile, set_name).decaps(honest.sk, honest.ct) == honest.ss
    return calls


def replay(machine, start, call, rows):
    """Unwinds at each instruction, and gives the bytes of stack that were written."""
    core, emulator, read = machine.core, machine.emulator, machine.emulator.reg_read
    emulator.context_restore(call[0])
    machine.write(BOTTOM, call[1])
    if core.thumb:
        by_number = [*range(core.arguments[0], core.arguments[0] + 13), core.sp, core.link]
    else:
        by_number = list(range(core.link - 1, core.link + 31))
    caller = {by_number.index(r): read(r) for r in [*core.preserved, core.link]}
    sp, addresses, seen, wrong = read(core.sp), sorted(rows), set(), []

    def recovered(rule, number):
        if rule and rule.type == "OFFSET":
            return int.from_bytes(machine.read(sp + rule.arg, 4), "little")
        return read(by_number[rule.arg if rule and rule.type == "REGISTER" else number])

    def unwind(_, address, *__):
        if address not in seen:
            seen.add(address)
            row = rows[addresses[bisect_right(addresses, address) - 1]]
            registers = {number: recovered(row.get(number), number) for number in caller}
            if (read(by_number[row["cfa"].reg]) + row["cfa"].offset, registers) != (sp, caller):
                wrong.append(f"{machine.function_at(address)} at {address:#x}")

    machine.write(BOTTOM, PAINT[: sp - BOTTOM])
    hook = emulator.hook_add(unicorn.UC_HOOK_CODE, unwind)
    emulator.ctl_flush_tb()
    emulator.emu_start(start | core.thumb, read(core.link) & ~1)
    emulator.hook_del(hook)
    assert seen and not wrong, f"wrong unwind information in {wrong[:3]}"
    return len(written_part(machine.read(BOTTOM, sp - BOTTOM), PAINT))


def check_routines(core, build, profiles, depths):
    """Gives the names of those that no profile called."""
    machine = Machine(probe(build), core)
    names = {machine.symbol(name) & ~1: name for name in depths}
    rows = unwind_rows(build, names)
    called = [start for start in names if rows[start]["cfa"].offset == 0]  # not a shared tail
    calls = first_calls(machine, profiles, called)
    for start, call in calls.items():
        unwritten = depths[names[start]] - replay(machine, start, call, rows)
        assert 0 <= unwritten <= UNWRITTEN_BYTES, names[start]
    start = max(calls, key=lambda start: depths[names[start]])
    with pytest.raises(AssertionError, match="wrong unwind"):  # if it knew only the first row
        replay(machine, start, calls[start], {start: rows[start]})
    return [names[start] for start in called if start not in calls]


@pytest.mark.parametrize("core", CORES)
def test_each_routine_has_its_derived_depth_and_unwinds(core):
    depths = derived_depths(core)
    left = check_routines(core, core, distinct_profiles(core), depths)
    if core == "m4":  # Armv8-M shares the back end, and has a `tiny` of its own
        left = check_routines(core, "m33", ["tiny"], {name: depths[name] for name in left})
    assert left == []


@pytest.mark.parametrize("move", ["1:\npush {r0}\nbne 1b", "sub sp, r1"])
def test_a_depth_that_text_cannot_tell_must_be_declared(move):
    text = "f:\n{}\npush {{r4, lr}}\n{}\npop {{r4, pc}}\n.size f, . - f\n"
    with pytest.raises(ValueError, match="f moves sp"):
        Walk(text.format("", move))
    walk = Walk(text.format(declared_frame(72), move))
    assert walk.depths == {"f": 72} and ".cfi_undefined lr" in walk.text


def test_a_depth_includes_the_routines_that_are_called():
    caller = "f:\npush {r4, lr}\nbl g\npop {r4, pc}\n.size f, . - f\n"
    callee = "g:\nsub sp, #24\nadd sp, #24\nbx lr\n.size g, . - g\n"
    assert Walk(caller + callee).depths == {"f": 32, "g": 24}


def sections(compiler, source, folder):
    command = [*compiler.split(), f"-I{ROOT}/include", f"-I{ROOT}/src", "-c", source, "-o", "a.o"]
    subprocess.run(command, cwd=folder, check=True)
    with (folder / "a.o").open("rb") as file:
        return {section.name: section["sh_size"] for section in ELFFile(file).iter_sections()}


def test_on_another_core_a_file_holds_only_notes(tmp_path):
    joined = tmp_path / "saber_m4.S"
    joined.write_text(amalgamate("m4")[joined.name])
    for source in [joined, *ROOT.glob("src/**/*.S")]:
        found = sections("gcc", source, tmp_path)
        assert ".note.GNU-stack" in found, source
        assert not any(size for name, size in found.items() if name.startswith(".text")), source
    assert sections("clang --target=aarch64-linux-gnu", joined, tmp_path)[".note.gnu.property"]


@pytest.mark.parametrize(
    ("core", "compiler"),
    [
        ("m4", "clang --target=thumbv7em-none-eabi"),
        ("m0", "clang --target=thumbv6m-none-eabi"),
        ("rv32", "clang --target=riscv32 -march=rv32imac"),
        ("rv32", "clang --target=riscv32 -march=rv32imac_zbkb"),
        ("rv32", "riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32"),
    ],
)
def test_the_amalgamation_unwinds_without_flash(core, compiler, tmp_path):
    joined = tmp_path / f"saber_{core}.S"
    joined.write_text(amalgamate(core)[joined.name])
    found = sections(compiler, joined, tmp_path)
    assert found[".debug_frame"] and ".note.GNU-stack" in found and ".eh_frame" not in found
