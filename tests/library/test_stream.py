"""saber/stream.h gives the bytes of the plain calls, and stops cleanly when it cannot."""

import subprocess

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests import tolerance
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import DIRT, Status
from tests.library.harness.programs import compiler_says, run_the_program_in
from tests.library.harness.streamed import CALLS, WORK_BYTES, Streamed, expected, inputs
from tests.library.harness.targets import FOREIGN, LEVELS, machine, profiles
from tests.sampling import sampled
from tools.catalog import MAIN_CORES
from tools.meter import streamed
from tools.meter.images import build_image
from tools.meter.machine import Machine
from tools.report.streamed import ram, time

PROFILES = ["tiny", "portable-tiny", "nomul"]
CORES = [*MAIN_CORES, "rv32e"]
SERVED = [name for name in SETS if name != "saber-r1"]
PIECE_BYTES = 128
each_call = pytest.mark.parametrize(("name", "work"), CALLS)


def assert_answers(target, profile, set_name, *, key_in_place=False, misalignment=0):
    honest = exchange(set_name)
    for name, work in CALLS:
        saber = Streamed(machine(target), profile, set_name, work, key_in_place=key_in_place)
        saber.misalignment = misalignment
        outcome = saber.attempt(name, honest)
        assert outcome[:3] == expected(name, honest), (name, work)
        assert outcome.largest <= PIECE_BYTES and outcome.dirt == 0
        assert saber.machine.read(saber.work, saber.work_bytes) == bytes(saber.work_bytes)


@pytest.mark.parametrize("set_name", SERVED)
@pytest.mark.parametrize("target", ["host", "sanitized"])
def test_every_set(target, set_name):
    assert_answers(target, "tiny", set_name)
    assert_answers(target, "tiny", set_name, key_in_place=True, misalignment=1)


@pytest.mark.parametrize(
    ("core", "profile", "set_name"),
    sampled(
        [(core, profile, name) for core in CORES for profile in PROFILES for name in SERVED],
        *((core, "tiny", name) for core in CORES for name in [*LEVELS, "saber-plus2"]),
    ),
)
def test_on_cores(core, profile, set_name):
    assert_answers(core, profile, set_name, key_in_place=set_name == "saber", misalignment=3)


@pytest.mark.parametrize("target", FOREIGN)
def test_on_other_processors(target):
    assert_answers(target, "tiny", "saber")


@each_call
@pytest.mark.parametrize("set_name", sampled(SERVED, "lightsaber", "saber"))
def test_a_callback_fails_at_each_of_its_calls(set_name, name, work):
    saber, honest = Streamed(machine("host"), "tiny", set_name, work), exchange(set_name)
    whole = saber.attempt(name, honest)
    for failing_call in range(1, whole.calls + 1):
        outcome = saber.attempt(name, honest, failing_call=failing_call)
        assert (outcome.status, outcome.calls) == (Status.CALLBACK, failing_call)
        assert not any(outcome.ss) and whole.wire.startswith(outcome.wire)
        assert saber.machine.read(saber.work, saber.work_bytes) == bytes(saber.work_bytes)


@each_call
def test_callbacks_that_are_not_needed_may_be_null(name, work):
    needed, honest = "receive" if "decaps" in name else "send", exchange("saber")
    saber = Streamed(machine("host"), "tiny", "saber", work, key_in_place=True)
    saber.callbacks = {key: address * (key == needed) for key, address in saber.callbacks.items()}
    assert saber.attempt(name, honest)[:3] == expected(name, honest)


def assert_refused(saber, name, status, change=lambda arguments: arguments):
    honest = exchange(saber.params.name)
    arguments = change(saber.arguments(name, *inputs(name, honest, honest.ct)))
    outcome = saber.finish(name, arguments)
    assert (outcome.status, outcome.calls) == (status, 0)
    assert not any(outcome.ss) or saber.ss not in arguments
    assert saber.machine.read(saber.work, saber.work_bytes) == DIRT * saber.work_bytes


def replacing(index, value):
    return lambda arguments: [*arguments[:index], value, *arguments[index + 1 :]]


@each_call
def test_bad_arguments(name, work):
    def fresh():
        return Streamed(machine("host"), "tiny", "saber", work)

    pointers = {"stream_encaps": [0, 1, 2, 5], "seed_public_key": [0, 1]}.get(name, [0, 1, 2])
    for index in pointers:
        assert_refused(fresh(), name, Status.NULL, replacing(index, 0))
    for callback in ("read_key", "receive" if "decaps" in name else "send"):
        saber = fresh()
        saber.callbacks[callback] = 0
        assert_refused(saber, name, Status.NULL)
    if work != "seed":
        size = len(inputs(name, exchange("saber"), b"")[0])
        for length in (0, size - 1, size + 1):
            assert_refused(fresh(), name, Status.INPUT_LENGTH, replacing(4, length))
    if work != "faster":
        saber = fresh()
        saber.work_bytes -= 1
        assert_refused(saber, name, Status.WORKSPACE)


@each_call
def test_other_sets_and_profiles_are_refused(name, work):
    others = [(profile, "saber") for profile in profiles("host") if profile not in PROFILES]
    for profile, set_name in [*others, *(("tiny", other) for other in SETS.keys() - SERVED)]:
        saber = Streamed(machine("host"), profile, set_name, work)
        assert saber.work_bytes == 0
        saber.work_bytes = 1 << 14
        assert_refused(saber, name, Status.UNSUPPORTED)


@pytest.mark.parametrize("work", ["least", "faster"])
def test_a_key_out_of_range(work):
    saber, honest = Streamed(machine("host"), "tiny", "saber", work), exchange("saber")
    for at in range(3):
        sk = honest.sk[: 416 * at] + model.pack(13, [[5] * 256]) + honest.sk[416 * (at + 1) :]
        outcome = saber.attempt("stream_decaps", honest._replace(sk=sk))
        assert outcome[:3] == (Status.KEY_RANGE, bytes(32), honest.ct)


@pytest.mark.parametrize("target", ["host", *CORES])
def test_the_constants_are_the_sizes(target):
    conditions = []
    for work, function in WORK_BYTES.items():
        macro = function.upper().replace("BYTES", "LEN")
        for profile in PROFILES:
            sizes = {s: Streamed(machine(target), profile, s, work).work_bytes for s in SERVED}
            for set_name, size in [*sizes.items(), ("any", max(sizes.values()))]:
                conditions += [f"8 * {macro}({profile}, {set_name}) == {size}".replace("-", "_")]
    assert compiler_says("stream.h", " && ".join(conditions), target) == ""


def test_constants_that_are_not_served_do_not_compile():
    assert "saber_r1_is_not" in compiler_says("stream.h", "SABER_STREAM_WORK_LEN(tiny, saber_r1)")
    assert "SABER_SEED_WORK_fast_" in compiler_says("stream.h", "SABER_SEED_WORK_LEN(fast, saber)")


def test_programs_link_only_their_own_kind():
    def links(kind, word):
        symbols = Machine(build_image("m0", "tiny", "saber", kind=kind), "m0").symbols
        return any(word in symbol for symbol in symbols)

    assert links("stream", "saber_yield") and not links("", "saber_yield")
    assert links("seed", "saber_seed_kem") and not links("stream", "saber_seed_kem")
    assert links("", "saber_row") and not links("stream", "saber_row")


def test_an_unknown_kind_of_image_is_an_error(capfd):
    with pytest.raises(subprocess.CalledProcessError):
        build_image("m0", "tiny", "saber", kind="streamed")
    assert "KIND=streamed is not one of" in capfd.readouterr().err


def test_the_manuals_program(tmp_path):
    run_the_program_in("docs/streaming.md", tmp_path)


@pytest.mark.parametrize(("kind", "limit"), [("stream", 1920), ("seed", 2560)])
@pytest.mark.parametrize("core", MAIN_CORES)
def test_ram_with_every_buffer_counted(core, kind, limit):
    row = streamed.row(core, kind, "saber")
    assert ram(row) <= limit + tolerance.stack(core)
    assert 8 * max(row["between_yields"]) < max(time(row))
