"""With any core, compiler and flags, the library is right, constant time, and leaves no secret."""

import re
from functools import cache
from random import Random

import pytest

from saber_kem import model
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import Status, Tainted
from tests.library.harness.machines import start
from tests.library.harness.matrix import CORES, DEFAULTS, DRAWN, NO_ASM, NO_CMAKE, Build, run
from tests.library.harness.memory import text_at
from tests.library.harness.process import VALGRIND, Process
from tests.library.harness.residue import SETS, Watched, found_on_stack
from tests.library.harness.targets import MAIN_PROFILES
from tests.sampling import sampled
from tools import ROOT, catalog

# Flags and levels that are always tried, whatever the seed draws.
NAMED = [
    Build("m4", flags="-fno-omit-frame-pointer"),
    Build("m4", level="-Og"),
    Build("m4", flags="-flto"),
    Build("m4", flags="-ffixed-r9"),
    Build("m4", flags="-mpure-code"),
    Build("m4", flags=NO_CMAKE),
    Build("m0", flags="-DSABER_DEBUG"),
    Build("m0", level="-Os", flags=NO_ASM),
    Build("m0", "clang", "-Oz", NO_CMAKE),
    Build("rv32", level="-Os"),
    Build("rv32", "clang"),
    Build("host", flags="-masm=intel"),
    Build("host", flags=NO_ASM),
]
BUILDS = [*dict.fromkeys(DEFAULTS + NAMED + DRAWN)]

# Other tests build these too, and try the main cores' defaults in full.
SAMPLE = [Build(core) for core in ("m3", "m4f", "m23", "m33", "rv32i", "rv32e", "rv64")]
SAMPLE += [
    Random(kind).choice([build for build in DRAWN if re.match(kind + ".O[^0]", str(build))])
    for kind in ["(m0|m23).clang", "(m4|m33).gcc", "m55.gcc", "rv32.clang"]
]
# Here gcc looks hardest for a multiply to put in the place of shifts and adds.
SAMPLE += [build for build in DRAWN if str(build).startswith("arm7+gcc+Os")]

LIGHT_SETS = ["lightsaber", "lightsaber-plus1", "lightsaber-plus3", "ulightsaber-90s"]
# No secret is an argument of these.
HARMLESS = re.compile(
    r"saber_.*|_GLOBAL_OFFSET_TABLE_|__stack_chk_.*|__aeabi_unwind_.*|__riscv_(save|restore)_.*"
)

decapsulated = cache(model.decaps)


def observed(saber, seed):
    """The stack and the trace of each call. With one seed, decapsulation rejects."""
    honest = exchange(saber.params.name, seed)
    ct = flip(honest.ct, 0) if seed else honest.ct
    for call, answer in [
        (lambda: saber.keygen(honest.keygen_coins), (honest.pk, honest.sk)),
        (lambda: saber.encaps(honest.pk, honest.encaps_coins), (honest.ss, honest.ct)),
        (lambda: saber.decaps(honest.sk, ct), decapsulated(saber.params, honest.sk, ct)),
        (lambda: saber.check_secret_key(honest.sk), Status.OK),
    ]:
        assert call() == answer
        yield saber.stack, getattr(saber.machine, "trace", None)


def stack_of_checked_calls(build, machine, profile, set_name):
    saber = Watched(machine, profile, set_name)
    first, second = list(observed(saber, 0)), list(observed(saber, 1))
    for (stack, trace), (other_stack, other_trace) in zip(first, second, strict=True):
        assert trace == other_trace, f"{profile} {set_name}: the traces differ"
        if build.is_bare:
            left = sum(a != b for a, b in zip(stack, other_stack, strict=True))
            assert not left, f"{profile} {set_name}: {left} bytes depend on secrets"
    if not build.is_bare:  # where the C library leaves other things in saved registers
        assert not found_on_stack(saber), f"{profile} {set_name}: a secret is on the stack"
    return max(len(stack) for stack, _ in first)


def assert_valgrind_is_content(program, cases):
    valgrind = Process(program, VALGRIND)
    for profile, set_name in cases:
        Tainted(valgrind, profile, set_name).assert_exchange(exchange(set_name))
        assert not valgrind.complaints(), f"{profile} {set_name}: {valgrind.log()}"


def assert_the_code_suits(build, library):
    tools = build.core.tools
    if "-flto" in build.flags:
        return  # no code yet; but a bare program will link without libgcc
    undefined = run(f"{tools}nm", "--undefined-only", "--format=just-symbols", *library).split()
    helpers = {name for name in undefined if not HARMLESS.fullmatch(name)}
    assert helpers <= ({"__mulsi3"} if build.may_call_multiply else set()), helpers
    if str(build).startswith("aarch64+clang+O0"):
        return  # it divides even by 2, as docs/targets.md warns
    forbidden = [r"\t([isu]?div[a-z]*|remu?w?)\s"]
    forbidden += [r"\t[su](mull|mlal)"] * (build.core_name == "m3")
    forbidden += [r"\t.*\br9\b"] * ("-ffixed-r9" in build.flags)
    forbidden += [r"\t.*\bs2\b"] * ("-ffixed-x18" in build.flags)
    forbidden += [r"\[pc\b|\t\.word"] * ("-mpure-code" in build.flags)
    options = ["-Mreg-names-std"] * tools.startswith("arm")
    options += ["-marmv8.1-m.main"] * (build.core_name == "m55")  # or it misreads clang's vectors
    listing = run(f"{tools}objdump", "-d", "--no-show-raw-insn", *options, *library)
    assert "saber_keygen" in listing
    found = re.search("|".join(forbidden), re.sub(r"<.*>", "", listing))
    assert not found, found


def profiles_that_fit(machine):
    """By name, each held against the constants that the program compiled in."""
    sets = [machine.symbol(f"saber_set_{name.replace('-', '_')}") for name in catalog.SETS]
    for index in range(len(catalog.PROFILES)):
        if profile := machine.call("saber_profile_by_index", index):
            needed = [machine.call("saber_work_bytes", each, profile) for each in sets]
            assert needed[1] <= machine.call("program_work_bytes", index, False)
            assert max(needed) <= machine.call("program_work_bytes", index, True)
            yield text_at(machine, machine.call("saber_profile_name", profile))


def documented(core):
    """The kernels; and the stack by default, with any flags that optimise, and at -O0."""
    page = (ROOT / "docs/targets.md").read_text()
    [row] = re.findall(rf"^\| `{core}` \|.*", page, re.MULTILINE)
    _, _, kernels, _, *stacks = (cell.strip(" `") for cell in row.strip("|").split("|"))
    return kernels, [int(stack.replace(",", "")) for stack in stacks]


@pytest.mark.parametrize("core", CORES)
def test_the_manual_names_the_kernels_of_every_core(core):
    kernels, (stack, *_) = documented(core)
    assert kernels.startswith(Build(core).kernels)
    assert Build(core).core.stack_bytes in (0, stack)  # which `fit` counts on


@pytest.mark.parametrize(
    ("core", "build"),
    sampled([(b.core_name, b) for b in BUILDS], *((b.core_name, b) for b in SAMPLE)),
    ids=str,
)
def test_build(core, build, long_run):
    library = build.library()
    assert_the_code_suits(build, library)
    program = build.link(library)
    machine = start(build, program)
    kernels = text_at(machine, machine.call("saber_kernels_name"))
    assert kernels.replace("avx512", "avx2") == build.kernels

    rng = Random(str(build))
    others = [name for name in profiles_that_fit(machine) if name not in MAIN_PROFILES]
    others = [name for name in others if not catalog.PROFILES[name].needs_vectors]
    sets = SETS if long_run else [rng.choice(LIGHT_SETS)]
    main = [(name, set_name) for name in MAIN_PROFILES for set_name in sets]
    more = [(name, rng.choice(SETS)) for name in others if long_run]
    stack = max(stack_of_checked_calls(build, machine, *case) for case in main)
    for case in more:
        stack_of_checked_calls(build, machine, *case)
    if core == "host":
        assert_valgrind_is_content(program, main + more)

    print(f"{build}: {stack} bytes of stack")
    default, optimised, unoptimised = documented(core)[1]
    limit = default if build.is_default else unoptimised if build.level == "-O0" else optimised
    assert 0 < stack <= limit
