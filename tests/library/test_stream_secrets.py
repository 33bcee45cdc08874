"""The streamed calls leave nothing behind, and show no secret to Valgrind or to a callback."""

import pytest
import unicorn

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Status, Tainted
from tests.library.harness.residue import Watched, assert_wiped, pieces_of_secrets
from tests.library.harness.streamed import CALLS, Streamed, expected
from tests.library.harness.targets import EACH_COMPILER, machine, probe, under_valgrind
from tools.catalog import MAIN_CORES
from tools.meter.machine import Machine

CORES = [*MAIN_CORES, "rv32e"]
# Each sampler, each kind of matrix, and each hash.
SETS = ["lightsaber", "saber-plus3", "firesaber-plus1", "ulightsaber-90s"]


class TaintedStream(Tainted, Streamed):
    pass


class WatchedStream(Watched, Streamed):
    pass


def assert_alike(core, kind, observe, set_names=("saber",), failing_call=0):
    """For two exchanges, of which one has an altered ciphertext."""
    for set_name in set_names:
        for name, work in CALLS:
            saber, seen = kind(core, "tiny", set_name, work), []
            for seed in (0, 1):
                honest = exchange(set_name, seed)
                outcome = saber.attempt(name, honest, altered=seed, failing_call=failing_call)
                assert outcome.status == (Status.CALLBACK if failing_call else Status.OK)
                seen.append(observe(saber))
            assert seen[0] and seen[0] == seen[1], (set_name, name, work)


@pytest.mark.parametrize("core", CORES)
def test_cores_leave_equal_stacks(core):
    def stack(saber):
        assert_wiped(saber.stack)
        return saber.stack

    assert_alike(machine(core), WatchedStream, stack, SETS)
    for failing_call in (1, 12, 40):
        assert_alike(machine(core), WatchedStream, stack, failing_call=failing_call)


@pytest.mark.parametrize("core", CORES)
def test_callbacks_inherit_no_secret_in_the_registers_that_they_may_save(core):
    emulated, seen = Machine(probe(core), core), []

    def note(emulator, *_):
        seen.append([*map(emulator.reg_read, emulated.core.preserved)])

    def take(_):
        taken, seen[:] = [*seen], []
        return taken

    for address in Streamed(emulated, "tiny", "saber").callbacks.values():
        emulated.emulator.hook_add(unicorn.UC_HOOK_BLOCK, note, None, address & ~1, address & ~1)
    assert_alike(emulated, Streamed, take)


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_valgrind_finds_no_use_of_a_secret(target, long_run):
    valgrind = under_valgrind(target)
    before = valgrind.complaints()
    for set_name in SETS if long_run else SETS[:1]:
        for name, work in CALLS:
            saber = TaintedStream(valgrind, "tiny", set_name, work, key_in_place=work == "faster")
            honest = exchange(set_name)
            assert saber.attempt(name, honest)[:3] == expected(name, honest)
    assert valgrind.complaints() == before, valgrind.log()


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_no_compiler_leaves_a_secret(target):
    for name, work in CALLS:
        saber, honest = WatchedStream(machine(target), "tiny", "saber", work), exchange("saber")
        saber.attempt(name, honest)
        left = {saber.stack[at : at + 8] for at in range(0, len(saber.stack), 4)}
        assert not left & pieces_of_secrets(saber, honest), (name, work)
