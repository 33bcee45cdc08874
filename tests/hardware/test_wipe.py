"""Two runs from one state, with different secrets, must be in the same state after a wipe. The
scan covers every variable of the simulated design."""

from random import Random

import pytest

from saber_kem.sets import SETS
from tests.hardware.cases import LIGHT, case
from tools.catalog import COPROCESSORS
from tools.hw import regmap
from tools.hw.core import OPERATIONS, Core


def abort(core):
    core.start("wipe")
    core.wait()


def reset(core):
    core.reset()
    core.wait()


def begin(core, params, operation):
    """The states just after the command: for two sets of operands, one of them rejected."""
    fresh, states = core.state(), []
    for seed in (0, 1):
        core.restore(fresh)
        core.send(**case(params, seed).inputs[operation])
        first = core.read("CIPHERTEXT")  # the same traffic in both: the port's queues count it
        core.write("CIPHERTEXT", 0 if seed else first)
        core.start(operation, params)
        states.append(core.state())
    return states


def scan(core, states, moments):
    now = 0
    for index, moment in enumerate(moments):
        stop, wiped = (abort, reset)[index % 2], set()
        for run, state in enumerate(states):
            core.restore(state)
            core.tick(moment - now)
            states[run] = core.state()
            stop(core)
            wiped.add(core.state())
        assert states[0] != states[1]
        assert len(wiped) == 1, f"{stop.__name__} at cycle {moment}"
        now = moment


@pytest.mark.parametrize("operation", OPERATIONS)
def test_abort_and_reset_leave_no_secret(core, operation, long_run):
    whole = core.run(operation, LIGHT)
    random, count = Random(0), 100 if long_run else 3
    # Hashing and sampling happen at the two ends, which are short.
    spans = range(400), range(400, whole - 200), range(whole - 200, whole)
    moments = sorted(at for span in spans for at in random.sample(span, min(count, len(span))))
    scan(core, begin(core, LIGHT, operation), [*moments, whole + 10, whole + 20])
    case().run(core, operation)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_wipe_covers_the_largest_level(core, operation):
    fresh, wiped = core.state(), set()
    for seed in (0, 1):
        core.restore(fresh)
        case(SETS["firesaber"], seed).run(core, operation)
        abort(core)
        wiped.add(core.state())
    assert len(wiped) == 1


@pytest.mark.xdist_group("smop8")
def test_a_stop_at_any_cycle(long_run):
    with Core("smop8") as core:
        whole = core.run("decaps", LIGHT)
        moments = range(0, whole + 2, 1 if long_run else 97)
        scan(core, begin(core, LIGHT, "decaps"), moments)


@pytest.mark.xdist_group("nano")
def test_a_stop_at_any_step_of_the_serial_keccak(long_run):
    """Key generation has absorbed a block, permuted it and squeezed it after 3,100 cycles."""
    with Core("nano") as core:
        scan(core, begin(core, LIGHT, "keygen"), range(0, 3300, 1 if long_run else 37))


def test_a_wipe_takes_what_the_catalogue_says(core, config):
    core.write("CONTROL", regmap.encode("CONTROL", irq_enable=1))
    core.start("wipe")
    core.tick(COPROCESSORS[config].wipe_cycles - 1)
    assert not core.irq
    core.tick(1)
    assert core.irq


def test_a_wipe_leaves_nothing_of_what_was_read_or_written(core):
    fresh, wiped = core.state(), set()
    for seed in (0, 1):
        core.restore(fresh)
        for window in ("PEER_KEY", "CIPHERTEXT", "KEY_PUBLIC", "KEY_S"):
            data = Random(seed).randbytes(len(regmap.addresses()[window]))
            core.send(**{window: data})
            assert core.fetch(window) == data
        abort(core)
        wiped.add(core.state())
    assert len(wiped) == 1


def test_an_abort_is_reported_and_can_be_repeated(core):
    case().start(core, "keygen")
    core.tick(300)
    core.start("wipe")
    assert core.error() == "ABORTED"
    core.tick(1000)
    abort(core)
    assert core.read("STATUS") == regmap.encode("STATUS", done=1)
    assert not any(core.fetch("KEY_S"))
    case().run(core, "keygen")


@pytest.mark.parametrize("operation", ["keygen", "encaps"])
def test_coins_serve_only_once(core, operation):
    case().run(core, operation)
    window = "KEY_Z" if operation == "keygen" else "SHARED_SECRET"
    first = core.fetch(window)
    core.run(operation, LIGHT)
    assert core.fetch(window) != first
