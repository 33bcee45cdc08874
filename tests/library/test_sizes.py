"""The constants that callers compile in are the sizes that the library needs."""

import pytest

from saber_kem.sets import SETS
from tests.library.harness.memory import read_native
from tests.library.harness.targets import CORES, library, machine, with_profiles


def constants(target, name, count):
    found = machine(target)
    return read_native(found, "I", found.symbol(name), count)


@pytest.mark.parametrize(("target", "profile"), with_profiles("host", "powerpc", *CORES))
def test_workspace(target, profile):
    needed = [library(target, profile, set_name).work_bytes for set_name in SETS]
    name = "probe_work_" + profile.replace("-", "_")
    assert constants(target, name, len(SETS) + 1) == [*needed, max(needed)]


def test_keys_and_ciphertexts():
    expected = [(params.pk_bytes, params.sk_bytes, params.ct_bytes) for params in SETS.values()]
    for set_name, sizes in zip(SETS, expected, strict=True):
        saber = library("host", "fast", set_name)
        functions = [f"saber_{kind}_bytes" for kind in ("pk", "sk", "ct")]
        assert tuple(saber.machine.call(name, saber.set) for name in functions) == sizes
    expected.append(tuple(map(max, *expected)))
    flat = [size for sizes in expected for size in sizes]
    assert constants("host", "probe_wire_sizes", len(flat)) == flat
