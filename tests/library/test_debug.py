"""A debug build traps when a kernel leaves its stated range. Other tests show that none does."""

import pytest

from tests.library.harness.library import Library
from tests.library.harness.process import Process
from tests.library.harness.targets import probe
from tools.meter.machine import Fault


@pytest.mark.parametrize("fault", ["fault_sampler_range", "fault_unpacker_range"])
def test_a_planted_value_out_of_range(fault):
    def generate_a_key(target):
        process = Process(probe(target), [])
        return Library(process, process.call(fault), "saber").keygen(bytes(96))

    assert generate_a_key("host")
    with pytest.raises(Fault):
        generate_a_key("sanitized")
