"""saber/sha3.h: the public hashes against hashlib's, and a chip's own permutation."""

import hashlib
from random import Random

import pytest

from tests.library.harness.exchanges import exchange
from tests.library.harness.library import DIRT, Library, Status
from tests.library.harness.residue import Watched, deepest_difference
from tests.library.harness.targets import CORES, library, machine

STATE_BYTES = 216
KINDS = {1: "sha3_256", 2: "sha3_512", 3: "shake_128", 4: "shake_256"}


def digest(saber, kind, pieces, size, after_each=lambda: None):
    saber.machine.free_all()
    state, out = saber.machine.allocate(DIRT * STATE_BYTES), saber.output(size)
    saber.run("saber_sha3_start", state, saber.profile, kind)
    for piece in pieces:
        saber.run("saber_sha3_absorb", state, saber.input(piece) if piece else 0, len(piece))
        after_each()
    saber.run("saber_sha3_finish", state, out, size)
    after_each()
    assert saber.machine.read(state, STATE_BYTES) == bytes(STATE_BYTES)
    return saber.machine.read(out, size)


@pytest.mark.parametrize("profile", ["fast", "tiny"])
@pytest.mark.parametrize("target", ["sanitized", "powerpc", *CORES])
def test_any_length_in_any_pieces(target, profile):
    saber, rng = library(target, profile), Random(1)
    for kind, name in KINDS.items():
        rate = hashlib.new(name).block_size
        for length in (0, 1, rate - 1, rate, rate + 9, 3 * rate + 5):
            message, saber.misalignment = rng.randbytes(length), length % 8
            first, second = sorted(rng.choices(range(length + 1), k=2))
            pieces = message[:first], message[first:second], message[second:]
            expected = hashlib.new(name, message)
            expected = expected.digest() if expected.digest_size else expected.digest(length + 1)
            assert digest(saber, kind, pieces, len(expected)) == expected, (name, length)


def test_an_error_lasts_to_the_end_and_leaves_zeros():
    saber = library("sanitized", "small")
    for profile, kind, message, size, statuses in [
        (0, 1, b"a", 32, [Status.NULL] * 3),
        (saber.profile, 0, b"a", 32, [Status.UNSUPPORTED, Status.NULL, Status.NULL]),
        (saber.profile, 5, b"a", 32, [Status.UNSUPPORTED, Status.NULL, Status.NULL]),
        (saber.profile, 1, None, 32, [Status.OK, Status.NULL, Status.NULL]),
        (saber.profile, 2, b"a", 32, [Status.OK, Status.OK, Status.OUTPUT_SIZE]),
    ]:
        saber.machine.free_all()
        state, out = saber.machine.allocate(DIRT * STATE_BYTES), saber.output(size)
        assert statuses == [
            saber.status("saber_sha3_start", state, profile, kind),
            saber.status("saber_sha3_absorb", state, saber.input(message) if message else 0, 1),
            saber.status("saber_sha3_finish", state, out, size),
        ]
        assert not any(saber.machine.read(out, size) + saber.machine.read(state, STATE_BYTES))


@pytest.mark.parametrize("core", CORES)
def test_the_dead_stack_does_not_depend_on_the_message(core):
    saber = library(core, "small")

    def stacks(seed):
        found, pieces = [], [Random(seed).randbytes(size) for size in (3, 16, 200)]
        digest(saber, 4, pieces, 40, lambda: found.append(saber.machine.dead_stack()))
        return found

    assert stacks(0) == stacks(1)


@pytest.mark.parametrize("target", ["host", *CORES])
def test_a_permutation_of_our_own_does_all_the_hashing(target):
    own = machine(target)
    saber = Library(own, own.call("probe_with_own_keccak"), "saber")
    saber.assert_exchange(exchange("saber"))
    assert own.call("probe_own_permutations") & 0xFFFF == 37 + 48 + 39
    assert digest(saber, 1, [b"abc"], 32) == hashlib.sha3_256(b"abc").digest()
    if target in CORES:
        assert deepest_difference(Watched(own, saber.profile, "lightsaber")) == 0
