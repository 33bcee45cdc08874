"""`make amalgamation` gives files that build alone, and are the library."""

import shutil
import subprocess
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from tests import tolerance
from tests.code_blocks import shell
from tests.library.harness.exchanges import exchange
from tests.library.harness.known_answers import assert_known_answers
from tests.library.harness.library import Library
from tests.library.harness.process import Process
from tests.library.harness.residue import SETS, Watched, found_on_stack, stacks
from tests.library.harness.targets import CORES, LEVELS, MAIN_PROFILES, profiles
from tests.package.outside import (
    COMPILERS,
    FOR_EMULATOR,
    SECTIONS,
    STRICT,
    assert_as_fast_as_our_build,
    assert_no_residue,
)
from tests.sampling import sets_to_try
from tools import ROOT
from tools.meter.images import make
from tools.meter.machine import Machine
from tools.package.clashes import separate
from tools.report.tables import stack_bytes

pytestmark = pytest.mark.xdist_group("amalgamation")

ENCAPSULATE_ONLY = """
#include "saber.h"
static saber_work work[SABER_WORK_LEN(tiny, saber)];
static const saber_ctx ctx = {&saber_set_saber, &saber_profile_tiny, work, sizeof work};
int send(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *coins) {
    return saber_encaps(&ctx, ct, SABER_CT_BYTES(saber), ss, pk, SABER_PK_BYTES(saber), coins);
}
"""


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    """A folder with the objects for a core, and all of them linked as `whole`."""

    @cache
    def build(core):
        folder = tmp_path_factory.mktemp(core)
        make("amalgamation", f"CORE={core}", f"OUT={folder}")
        assert {path.name for path in folder.iterdir()} == {"saber.c", "saber.h", f"saber_{core}.S"}
        shell(f"{COMPILERS[core]} -std=c11 -O2 {STRICT} {SECTIONS} -c *.c *.S", folder)
        shell(f"{COMPILERS[core]} {FOR_EMULATOR} *.o -o whole", folder)
        return folder

    return build


def test_host(tmp_path):
    make("amalgamation", f"OUT={tmp_path}")
    assert {path.name for path in tmp_path.iterdir()} == {"saber.c", "saber.h"}
    shutil.copy(ROOT / "tests/library/harness/agent.c", tmp_path)
    shell(f"clang -std=c11 {STRICT} -fsyntax-only saber.c", tmp_path)
    shell(f"g++ {STRICT} -DSABER_WITH_NIST -fsyntax-only -xc++ saber.h", tmp_path)
    shell(f"gcc -std=c11 -O2 {STRICT} -c saber.c && gcc -no-pie agent.c saber.o", tmp_path)

    process = Process(tmp_path / "a.out")
    for set_name in LEVELS:
        assert_known_answers(Library(process, "fast", set_name))
    for profile, set_name in product(profiles("host"), sets_to_try()):
        Library(process, profile, set_name).assert_exchange(exchange(set_name))
    for profile in MAIN_PROFILES:
        assert not found_on_stack(Watched(process, profile, "saber")), profile


@pytest.mark.parametrize("core", CORES)
def test_known_answers_on_a_core(firmware, core):
    machine = Machine(firmware(core) / "whole", core)
    assert_known_answers(Library(machine, "fast", "lightsaber"))
    for profile in profiles(core):
        Library(machine, profile, "lightsaber").assert_exchange(exchange("lightsaber"))


@pytest.mark.parametrize("core", CORES)
def test_speed_is_kept(firmware, core):
    assert_as_fast_as_our_build(firmware(core) / "whole", core)


@pytest.mark.parametrize("core", CORES)
def test_the_stack_is_still_cleared(firmware, core):
    """Joined files inline otherwise, and the depth to clear is that of separate ones."""
    assert_no_residue(Machine(firmware(core) / "whole", core))


@pytest.mark.parametrize("core", CORES)
def test_the_stack_is_within_the_manuals_allowance(firmware, core):
    machine = Machine(firmware(core) / "whole", core)
    for profile, set_name in product(MAIN_PROFILES, SETS):
        deepest = max(map(len, stacks(Watched(machine, profile, set_name), 0)))
        assert deepest <= stack_bytes(core, profile) + 64 + tolerance.stack(core)


def test_encapsulation_fits_6_kb_on_the_m0(firmware):
    folder, honest = firmware("m0"), exchange("saber")
    (folder / "send.c").write_text(ENCAPSULATE_ONLY)
    shell(f"{COMPILERS['m0']} -O2 {FOR_EMULATOR} -Wl,--gc-sections,-e,send send.c *.o", folder)

    machine = Machine(folder / "a.out", "m0")
    ct, ss = (machine.allocate(bytes(len(output))) for output in (honest.ct, honest.ss))
    inputs = map(machine.allocate, (honest.pk, honest.encaps_coins))
    assert machine.call("send", ct, ss, *inputs) == 0
    assert (machine.read(ct, len(honest.ct)), machine.read(ss, 32)) == (honest.ct, honest.ss)
    text, data = map(int, shell("arm-none-eabi-size a.out", folder).splitlines()[1].split()[:2])
    assert text + data <= 6 * 1024 * (1 + tolerance.share("m0"))


def test_without_its_assembly_a_core_runs_the_portable_code(tmp_path):
    make("amalgamation", f"OUT={tmp_path}")
    shell(f"{COMPILERS['m4']} -Os {STRICT} {FOR_EMULATOR} saber.c", tmp_path)
    machine = Machine(tmp_path / "a.out", "m4")
    for profile in MAIN_PROFILES:
        Library(machine, profile, "lightsaber").assert_exchange(exchange("lightsaber"))
    assert_no_residue(machine)


def test_an_unknown_core_is_refused():
    line = ["make", "amalgamation", "CORE=m7"]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode != 0 and "CORE=m7 is not one of: rv32 m4 m0" in done.stderr


def test_clashing_names_are_kept_apart(tmp_path):
    header = "typedef struct { int step; } saber_pair;\nenum { SHARED = 100 };\n"
    template = """
        #define SCALE {n}
        enum {{ FIRST = SCALE, SECOND }};
        typedef struct box {{ int inside; }} box;
        static const int table[] = {{FIRST, SECOND}}, limit = SHARED;
        static int step(const box *b) {{ return table[b->inside] + limit; }} /* step */
        int saber_f{n}(void) {{
            const saber_pair pair = {{.step = sizeof "step"}};
            return step(&(box){{1}}) + pair.step;
        }}
    """
    sources = {Path(f"src/f{n}.c"): template.format(n=n) for n in (1, 2)}
    joined = "".join(separate(sources, {Path("src/pair.h"): header}).values())
    main = "int main(void) { return saber_f1() != 107 || saber_f2() != 108; }"
    (tmp_path / "joined.c").write_text(header + joined + main)
    shell("gcc -Werror joined.c && ./a.out", tmp_path)
