"""saber/yield.h: any profile calls back before each product, and gives the same bytes."""

import pytest

from tests.library.harness.exchanges import exchange
from tests.library.harness.residue import Watched, deepest_difference
from tests.library.harness.targets import CORES, MAIN_PROFILES, machine, profiles

STORAGE_WORDS = 28


class Yielding(Watched):
    """Makes its profile anew for each call, since all buffers are freed between two."""

    def context(self):
        super().context()
        word = self.machine.pointer_bytes
        self.count = self.machine.allocate(bytes(word))
        self.storage = self.output(STORAGE_WORDS * word)
        self.derived = self.derive(self.profile)
        needed = self.machine.call("saber_work_bytes", self.set, self.derived)
        assert 0 < needed <= self.work_bytes
        self.machine.write(self.work + needed, bytes(self.work_bytes - needed))
        return self.machine.allocate(self.words(self.set, self.derived, self.work, self.work_bytes))

    def derive(self, base):
        callback = self.machine.symbol("port_count")
        return self.machine.call(
            "saber_profile_with_yield", self.storage, base, callback, self.count
        )

    def has_yielded(self, times):
        return self.machine.read(self.count, self.machine.pointer_bytes) == self.words(times)


@pytest.mark.parametrize(
    ("target", "profile"),
    [
        *(("host", profile) for profile in profiles("host")),
        *((core, profile) for core in CORES for profile in MAIN_PROFILES),
    ],
)
def test_one_yield_for_each_product(target, profile):
    for set_name in ("saber", "saber-r1"):  # which go by rows and by columns in turn
        saber, honest = Yielding(machine(target), profile, set_name), exchange(set_name)
        assert saber.keygen(honest.keygen_coins) == (honest.pk, honest.sk) and saber.has_yielded(9)
        assert saber.encaps(honest.pk, honest.encaps_coins) == (honest.ss, honest.ct)
        assert saber.has_yielded(12)
        assert saber.decaps(honest.sk, honest.ct) == honest.ss and saber.has_yielded(15)


@pytest.mark.parametrize("core", CORES)
def test_no_secret_is_left(core):
    assert deepest_difference(Yielding(machine(core), "small", "saber")) == 0


def test_bad_arguments():
    saber = Yielding(machine("host"), "small", "saber")
    saber.context()
    good = [saber.storage, saber.profile, saber.machine.symbol("port_count"), 0]
    for index in range(3):
        arguments = [value * (at != index) for at, value in enumerate(good)]
        assert saber.machine.call("saber_profile_with_yield", *arguments) == 0
    assert saber.derive(saber.derived) == 0
