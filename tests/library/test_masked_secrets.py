"""The masked calls take one path whatever the secrets and the masks, and leave nothing behind."""

from itertools import count
from random import Random

import pytest

from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import Status, Tainted
from tests.library.harness.masked import HEADER, Masked
from tests.library.harness.residue import Watched, assert_wiped
from tests.library.harness.targets import (
    CORES,
    EACH_COMPILER,
    LEVELS,
    machine,
    probe,
    under_valgrind,
)
from tests.library.harness.tracer import Tracer
from tests.sampling import sampled


class WatchedMasked(Watched, Masked):
    pass


class TaintedMasked(Tainted, Masked):
    """The masks are secret to Valgrind too, and all of the key but its header."""

    def key(self, masked_key):
        address = super().key(masked_key)
        self.machine.taint(address + len(HEADER), len(masked_key) - len(HEADER))
        return address


def observations(saber, observe, seed, *, failures=False):
    """The seed decides the key, the masks, and whether the ciphertext is altered.

    With `failures`, each call of the generator fails in turn, until none is left.
    """
    honest, saber.rng = exchange(saber.params.name, seed), Random(seed)
    key, ct = saber.mask_key(honest.sk), flip(honest.ct, 0) if seed else honest.ct
    yield observe()
    for failing_call in count(1) if failures else [0]:
        status, _, key = saber.attempt(key, ct, failing_call)
        yield observe()
        if status != Status.RANDOM:
            break
    assert status == Status.OK and failing_call != 1


def assert_alike(saber, observe, *, failures=False):
    one, other = (list(observations(saber, observe, seed, failures=failures)) for seed in (0, 1))
    assert all(one) and one == other, saber.params.name
    return one


def assert_no_residue(saber, *, failures):
    """After an early failure the deepest frame is the callback's, which need only be no secret."""
    stacks = assert_alike(saber, lambda: saber.stack, failures=failures)
    assert_wiped(stacks[0])
    assert_wiped(stacks[-1])


@pytest.mark.parametrize("core", CORES)
def test_cores_take_one_path(core, long_run):
    tracer = Tracer(probe(core), core)
    for set_name in LEVELS if long_run else ["saber"]:
        assert_alike(Masked(tracer, "fast", set_name), lambda: tracer.trace)


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_valgrind_finds_no_use_of_a_secret_or_a_mask(target, long_run):
    valgrind = under_valgrind(target)
    before = valgrind.complaints()
    for set_name in LEVELS if long_run else LEVELS[:1]:
        honest = exchange(set_name)
        assert TaintedMasked(valgrind, "tiny", set_name).decaps(honest.sk, honest.ct) == honest.ss
    assert valgrind.complaints() == before, valgrind.log()


@pytest.mark.parametrize("core", sampled([*CORES, "rv32e"], *CORES))
def test_cores_leave_equal_stacks(core, long_run):
    for profile, set_name in zip(("small", "fast", "tiny"), LEVELS, strict=True):
        assert_no_residue(
            WatchedMasked(machine(core), profile, set_name),
            failures=long_run or set_name == LEVELS[0],
        )


@pytest.mark.parametrize("target", EACH_COMPILER)
def test_no_compiler_leaves_a_secret_or_a_mask(target):
    assert_no_residue(WatchedMasked(machine(target), "fast", "saber"), failures=True)


@pytest.mark.parametrize("core", sampled(CORES, "m4"))
def test_planted_uses_of_a_mask_show(core):
    tracer = Tracer(probe(core), core)
    saber = WatchedMasked(tracer, "fast", "lightsaber")
    saber.fill = "fault_fill"
    for fault, observe in {
        "fault_secret_branch": lambda: tracer.trace.branches,
        "fault_secret_address": lambda: tracer.trace.addresses,
        "fault_residue": lambda: saber.stack,
    }.items():
        tracer.call(fault)
        one, other = (list(observations(saber, observe, seed)) for seed in (0, 1))
        assert one[-1] != other[-1], fault
