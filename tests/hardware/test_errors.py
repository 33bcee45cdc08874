"""Each misuse of the bus port has its error, changes nothing, and lets the next operation work."""

import pytest

from saber_kem import model
from saber_kem.sets import ROUND_3
from tests.hardware.cases import LIGHT, case
from tests.sampling import sampled
from tools.catalog import COPROCESSORS
from tools.hw import regmap
from tools.hw.core import DECERR, OKAY, SLVERR, key_windows

WINDOWS = [name for name, span in regmap.addresses().items() if len(span) > 4]
LOCK = regmap.encode("CONTROL", lock=1)
ACKNOWLEDGE = regmap.encode("STATUS", done=1)


@pytest.fixture(params=sampled(COPROCESSORS, "smop2", "tmvp", "ntt"))
def config(request):
    """All have the same port. These three have every width of stream and number of feeds."""
    return request.param


def assert_refused(core, error, response=SLVERR):
    assert (core.response, core.error()) == (response, error)
    core.write("STATUS", ACKNOWLEDGE)
    assert core.error() == "NONE"


def test_the_state_after_reset(core):
    assert core.read("ID").to_bytes(4, "big") == b"SABR"
    assert (core.read("STATUS"), core.read("CONTROL"), core.read("CYCLES")) == (0, 0, 0)
    for window in ("PEER_KEY", "CIPHERTEXT", "SHARED_SECRET", *case().outputs["keygen"]):
        assert not any(core.fetch(window))
        assert core.response == OKAY


def test_the_version_names_the_configuration(core, config):
    released = ["smop2", "smop4", "smop8", "schoolbook", "tmvp", "ntt", "nano"]
    assert [COPROCESSORS[name].number for name in released] == list(range(1, 8))
    assert len({each.number for each in COPROCESSORS.values()}) == len(COPROCESSORS)
    version = regmap.decode("VERSION", core.read("VERSION"))
    assert version["configuration"] == COPROCESSORS[config].number


def test_unknown_operations_and_levels_start_nothing(core):
    operations, levels = regmap.codes("operation"), regmap.codes("level").values()
    for operation in set(range(16)) - {operations["WIPE"]}:
        for level in range(16):
            if operation not in operations.values() or level not in levels:
                core.write("COMMAND", regmap.encode("COMMAND", operation=operation, level=level))
                assert_refused(core, "LEVEL" if operation in operations.values() else "COMMAND")
                assert core.read("STATUS") == 0
    core.write("COMMAND", 0)
    case().run(core, "keygen")


def test_every_unmapped_address(core):
    present = (span for name, span in regmap.addresses().items() if not name.startswith("DMA"))
    mapped = {address for span in present for address in span}
    case().run(core, "keygen")
    for address in sorted(set(range(0, 2**14, 4)) - mapped):
        assert core.read(address) == 0
        assert core.response == DECERR
        core.write(address, 2**32 - 1)
        assert core.response == DECERR
    assert core.error() == "ADDRESS"
    case().check(core, "keygen")
    case().run(core, "encaps")


def test_the_wrong_direction(core):
    core.send(COINS=case().key_coins, PROGRAM=bytes(range(8)))
    for name in ("COMMAND", "COINS", "PROGRAM"):
        for address in regmap.addresses()[name][::4]:
            assert core.read(address) == 0
            assert_refused(core, "DENIED")
    for name in ("ID", "CYCLES", "VERSION", "SHARED_SECRET"):
        before = core.read(name)
        core.write(name, 0x12345678)
        assert_refused(core, "DENIED")
        assert core.read(name) == before
    core.start("keygen", LIGHT)
    case().check(core, "keygen")


def test_access_while_busy_changes_neither_result_nor_time(core):
    undisturbed = case().run(core, "decaps")
    core.start("decaps", LIGHT)
    for window in WINDOWS:
        assert core.read(window) == 0
        assert_refused(core, "DENIED" if window in ("COINS", "PROGRAM") else "BUSY")
        core.write(window, 2**32 - 1)
        assert_refused(core, "DENIED" if window == "SHARED_SECRET" else "BUSY")
    core.start("keygen", ROUND_3[2])
    assert_refused(core, "BUSY")
    case().check(core, "decaps")
    assert core.read("CYCLES") == undisturbed


@pytest.mark.parametrize("params", ROUND_3, ids=lambda params: params.name)
def test_a_key_out_of_range(core, config, params):
    given, bound, last = case(params), params.mu // 2, params.rank * model.N - 1
    valid = given.run(core, "decaps")
    edits = [(last, -bound - 1), (0, bound + 1)]
    if config == "ntt":  # the check is the same in all, so the quickest tries the rest
        edits += [(1 + bit, 2**bit) for bit in range(3, 13)]
        edits += [(257 + bit, ~(2**bit)) for bit in range(3, 13)] + [(2, -8), (3, 7)]
    for index, value in edits:
        core.send(**key_windows(params, given.key_with(index, value)))
        assert core.run("decaps", params) == valid
        assert (core.error(), core.fetch("SHARED_SECRET")) == ("KEY", bytes(32))
    for value in (bound, -bound) if config == "ntt" else (-bound,):
        sk = given.key_with(last, value)
        core.send(**key_windows(params, sk))
        core.run("decaps", params)
        assert core.error() == "NONE"
        assert core.fetch("SHARED_SECRET") == model.decaps(params, sk, given.ct)


def test_the_lock_hides_the_key_and_holds_until_reset(core):
    case().run(core, "keygen")
    core.write("CONTROL", LOCK)
    core.write("CONTROL", 0)
    for window in ("KEY_S", "KEY_Z"):
        assert not any(core.fetch(window))
        assert_refused(core, "DENIED")
    for window in ("PROGRAM", *case().outputs["keygen"]):
        core.write(window, 0)
        assert_refused(core, "DENIED")
    assert core.fetch("KEY_PUBLIC", LIGHT.pk_bytes) == case().pk
    core.send(CIPHERTEXT=case().ct)
    core.start("decaps", LIGHT)
    case().check(core, "decaps")

    core.run("wipe")
    assert core.read("CONTROL") == LOCK
    case(seed=1).run(core, "decaps")  # after a wipe, a new key may come in
    core.reset()
    core.wait()
    assert core.read("CONTROL") == 0
    assert not any(core.fetch("KEY_S"))


def test_the_interrupt_follows_done_and_error(core):
    core.run("wipe")
    assert not core.irq
    core.write("CONTROL", regmap.encode("CONTROL", irq_enable=1))
    assert core.irq
    core.start("keygen", LIGHT)
    assert not core.irq
    core.wait()
    assert core.irq
    core.write("STATUS", ACKNOWLEDGE)
    assert not core.irq
    core.read("COINS")
    assert core.irq


def test_the_cycle_count_is_true(core):
    cycles = core.run("keygen", LIGHT)
    core.write("CONTROL", regmap.encode("CONTROL", irq_enable=1))
    core.start("keygen", LIGHT)
    core.tick(cycles - 2)
    assert not core.irq
    core.tick(2)
    assert core.irq
