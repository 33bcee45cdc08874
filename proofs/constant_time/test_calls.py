"""No data decides a branch, an address or an instruction's time in any call of the library.

Every buffer is secret, public keys and ciphertexts too, so each run stands for all that they could
hold. Each run must also give the model's answer, which checks the translation of the instructions.
"""

import hashlib
from functools import cache
from itertools import product

import pytest

from proofs.constant_time.machine import CORES, MULTIPLIES, Leak, Public, TaintMachine
from saber_kem.sets import SETS
from tests.library.harness.bulk import LABEL_BYTES, Bulk
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library, Status
from tests.library.harness.masked import HEADER, Masked
from tests.library.harness.streamed import CALLS, Streamed, expected
from tests.library.harness.targets import (
    LEVELS,
    MAIN_PROFILES,
    WITHOUT_M,
    distinct_profiles,
    probe,
)
from tests.library.harness.tracer import Tracer
from tools.catalog import MAIN_CORES
from tools.meter.images import profiles

# These bytes at the head of a key are declassified (OnShares has the one other case). Each says
# what kind of key it is, or, by being zero, that making it failed, as the status did. Nothing is
# declassified during a call: even the verdict on a key's range only masks the outputs and status.
EXPANDED_LABEL = LABEL_BYTES  # the set, the profile and the size
PREPARED_HEADER = 32  # a magic word, and the set's name
MASKED_HEADER = len(HEADER)  # a magic word

# Each rank, sampler, kind of matrix, form of secret key and family of hashes.
KINDS_OF_SET = [*LEVELS, "saber-plus3", "firesaber-plus1", "ulightsaber-90s"]


@cache
def machine(core, *also_variable):
    return TaintMachine(probe(core), core, also_variable)


def by_core(cases, *always):
    """One worker takes all the cases of a core, and translates its code once."""

    def grouped(case):
        marks = [
            pytest.mark.xdist_group(f"taint-{case[0]}"),
            *[pytest.mark.long] * (case not in always),
        ]
        return pytest.param(*case, marks=marks)

    return [*map(grouped, cases)]


class Plain(Library):
    """Only structures of pointers and sizes are public. A call's buffers lie at these offsets."""

    offsets = (0, 0, 0, 0)

    def words(self, *values):
        return Public(super().words(*values))

    def context(self):
        self._offsets = iter(self.offsets)
        return super().context()

    def input(self, data):
        self.misalignment = next(self._offsets)
        return super().input(data)

    def output(self, size):
        self.misalignment = next(self._offsets)
        return super().output(size)

    def declassified(self, address, size):
        self.machine.set_taint(address, size, secret=False)
        return address

    def prove(self, honest):
        self.assert_exchange(honest)
        assert self.check_secret_key(honest.sk) == Status.OK


class Prepared(Plain):
    def prove(self, honest):
        size = self.machine.call("saber_prepared_pk_bytes", self.set)
        ctx, key = self.context(), self.output(size)
        self.run("saber_prepare_pk", ctx, key, size, self.input(honest.pk), len(honest.pk))
        prepared = self.machine.read(key, size)
        ctx, ct, ss = self.context(), self.output(len(honest.ct)), self.output(32)
        key, coins = self.input(prepared), self.input(honest.encaps_coins)
        self.declassified(key, PREPARED_HEADER)
        self.run("saber_encaps_prepared", ctx, ct, len(honest.ct), ss, key, size, coins)
        assert self.machine.read(ss, 32) == honest.ss


class Expanded(Plain, Bulk):
    def key(self, expanded):
        return self.declassified(super().key(expanded), EXPANDED_LABEL)

    def prove(self, honest):
        pk, sk = self.make(self.expand_pk(honest.pk)), self.make(self.expand_sk(honest.sk))
        assert self.make(self.encaps_expanded(pk, honest.encaps_coins)) == (honest.ct, honest.ss)
        assert self.make(self.decaps_expanded(sk, honest.ct)) == honest.ss


class Batched(Expanded):
    def prove(self, honest):
        two = type(honest)(*([part] * 2 for part in honest))
        assert self.make(self.keygen_batch(two.keygen_coins)) == (honest.pk * 2, honest.sk * 2)
        for pk in two.pk, self.make(self.expand_pk(honest.pk)):
            assert self.make(self.encaps_batch(pk, two.encaps_coins))[1] == honest.ss * 2
        for sk in two.sk, self.make(self.expand_sk(honest.sk)):
            assert self.make(self.decaps_batch(sk, two.ct)) == honest.ss * 2


class InPieces(Plain, Streamed):
    def prove(self, honest):
        for (name, work), in_place in product(CALLS, (False, True)):
            Streamed.__init__(
                self, self.machine, self.profile, self.params.name, work, key_in_place=in_place
            )
            assert self.attempt(name, honest)[:3] == expected(name, honest)


class OnShares(Plain, Masked):
    """With no multiplier, public coefficients index tables: there pk and ct are declassified."""

    @property
    def has_tables(self):
        return "saber_table_shares" in self.machine.symbols

    def key(self, masked_key):
        self.misalignment = next(self._offsets)
        key = self.declassified(super().key(masked_key), MASKED_HEADER)
        if self.has_tables:  # the key ends with pk and its hash
            self.declassified(
                key + len(masked_key) - 32 - self.params.pk_bytes, self.params.pk_bytes
            )
        return key

    def prove(self, honest):
        masked_key = self.mask_key(honest.sk)
        ct = Public(honest.ct) if self.has_tables else honest.ct
        status, shares, _ = self.attempt(masked_key, ct)
        self.context()
        self.machine.call("saber_join_shares", ss := self.output(32), self.input(shares))
        assert (status, self.machine.read(ss, 32)) == (Status.OK, honest.ss)


class Hashing(Plain):
    def prove(self, honest):
        """Pieces that end within a lane, and an output of more than a block."""
        self.context()
        state, out, shake_256 = self.machine.allocate(bytes(216)), self.output(200), 4
        self.run("saber_sha3_start", state, self.profile, shake_256)
        for piece in honest.sk[:3], honest.sk[3:]:
            self.run("saber_sha3_absorb", state, self.input(piece), len(piece))
        self.run("saber_sha3_finish", state, out, 200)
        assert self.machine.read(out, 200) == hashlib.shake_256(honest.sk).digest(200)


# Each further kind of call, with its profiles and its sets.
OTHER_CALLS = {
    "prepared": (Prepared, MAIN_PROFILES, KINDS_OF_SET),
    "expanded": (Expanded, MAIN_PROFILES, KINDS_OF_SET),
    "batched": (Batched, ["fast"], ["saber"]),
    "streamed": (InPieces, ["tiny", "portable-tiny", "nomul"], KINDS_OF_SET),
    "masked": (OnShares, MAIN_PROFILES, LEVELS),
    "sha3": (Hashing, MAIN_PROFILES, ["saber"]),
}


def prove(calls, core, profile, set_name, offsets=Plain.offsets):
    saber = calls(machine(core, *MULTIPLIES if profile == "nomul" else ()), profile, set_name)
    saber.offsets = offsets
    try:
        saber.prove(exchange(set_name))
    except Exception as error:
        error.add_note(f"with {profile} and {set_name}, at offsets {offsets}")
        raise


PLAIN_SAMPLE = [
    *((core, profile) for core in MAIN_CORES for profile in distinct_profiles(core)),
    *WITHOUT_M,
    ("rv32zbb", "fast"),
]


@pytest.mark.parametrize(("core", "profile"), by_core(product(CORES, profiles()), *PLAIN_SAMPLE))
def test_plain_calls(core, profile, long_run):
    if long_run:
        sets = SETS if core in MAIN_CORES or profile in MAIN_PROFILES else ["saber"]
    else:
        sets = KINDS_OF_SET if core in MAIN_CORES and profile == "fast" else ["lightsaber-plus3"]
    for set_name in sets:
        prove(Plain, core, profile, set_name)


@pytest.mark.parametrize(
    ("core", "kind"), by_core(product(CORES, OTHER_CALLS), *product(MAIN_CORES, OTHER_CALLS))
)
def test_other_calls(core, kind, long_run):
    calls, its_profiles, sets = OTHER_CALLS[kind]
    cases = [*product(its_profiles, sets if core in MAIN_CORES else ["saber"])]
    for profile, set_name in cases if long_run else cases[:1]:
        prove(calls, core, profile, set_name)


UNALIGNED = [*product(MAIN_CORES, ["plain", "prepared", "streamed", "masked"])]


@pytest.mark.parametrize(("core", "kind"), by_core(UNALIGNED, *product(MAIN_CORES, ["plain"])))
def test_unaligned_buffers(core, kind, long_run):
    """The code asks of each buffer whether it is aligned to a word: here are all the answers."""
    calls, its_profiles, _ = OTHER_CALLS.get(kind, (Plain, MAIN_PROFILES, None))
    mixtures = product((1, 4), (2, 0), (3, 4), (7, 0))
    cases = [*product(its_profiles if kind == "plain" else its_profiles[:1], mixtures)]
    for profile, offsets in cases if long_run else cases[:1]:
        prove(calls, core, profile, "lightsaber", offsets)


FINDINGS = {
    "fault_rare_branch": "branch: .* in sample_and_branch_rarely",
    "fault_secret_address": "address: .* in index_by",
    "fault_secret_division": r"division: .* in divide_by|branch: .* in \w*div",
}


@pytest.mark.parametrize(
    ("core", "fault"), by_core(product(CORES, FINDINGS), *product(MAIN_CORES, FINDINGS))
)
def test_planted_leaks_are_found(core, fault):
    saber = Plain(machine(core), machine(core).call(fault), "lightsaber")
    with pytest.raises(Leak, match=FINDINGS[fault]):
        saber.keygen(bytes(96))


def test_equal_traces_miss_the_rare_branch():
    tracer, traces = Tracer(probe("rv32"), "rv32"), set()
    for seed in range(4):
        Library(tracer, tracer.call("fault_rare_branch"), "lightsaber").keygen(bytes([seed]) * 96)
        traces.add(tracer.trace)
    assert len(traces) == 1


def test_tiny_would_leak_through_a_multiplier_whose_time_varies():
    with pytest.raises(Leak, match="multiply"):
        Plain(machine("rv32", *MULTIPLIES), "tiny", "lightsaber").keygen(bytes(96))
