"""Each profile's kernels, in C or assembly, against the model on extreme and random operands."""

import hashlib
from random import Random

import pytest

from saber_kem import model
from tests.library.harness.library import DIRT
from tests.library.harness.memory import native, read_native, read_words
from tests.library.harness.products import N, inner_products
from tests.library.harness.targets import CORES, WITHOUT_M, library, with_sampled_profiles

CHUNK = 64

pytestmark = pytest.mark.parametrize(
    ("target", "profile"),
    [
        *with_sampled_profiles("host", "sanitized", "powerpc", *CORES),
        ("aarch64", "fast"),
        ("rv32zbb", "fast"),
        *WITHOUT_M,
    ],
)


def nibble_words(values):
    groups = [values[at : at + 8] for at in range(0, len(values), 8)]
    return [sum(value % 16 << 4 * i for i, value in enumerate(group)) for group in groups]


def fields(width, data):
    return model.unpack(width, 4 * data)[0][:CHUNK]


def test_multipliers(target, profile):
    saber = library(target, profile)
    machine = saber.machine
    for multiplier in {machine.call("probe_multiplier", saber.profile, side) for side in (0, 1)}:
        machine.free_all()
        sizes_at = machine.allocate(saber.words(0, 0, 0))
        machine.call("probe_multiplier_sizes", sizes_at, multiplier)
        sizes = read_words(machine, sizes_at, 3)
        for number, (width, a, s, expected) in enumerate(inner_products()):
            machine.free_all()
            buffers = [machine.allocate(DIRT * size) for size in sizes]
            packed = saber.input(model.pack(width, a))
            secrets = saber.input(b"".join(native(machine, "I", nibble_words(poly)) for poly in s))
            arguments = saber.profile, multiplier, *buffers, packed, width, secrets, len(s)
            machine.call("probe_inner_product", *arguments)
            sums, row = [buffers[0]], machine.allocate(DIRT * (sum(sizes) + sizes[1]))
            arguments = saber.profile, multiplier, row, packed, width, secrets, len(s)
            if machine.call("probe_two_at_once", *arguments) & 1:
                sums.append(row + sizes[2])
            for found in (read_native(machine, "H", at, N) for at in sums):
                assert [c % 2**width for c in found] == [c % 2**width for c in expected], number


def test_keccak(target, profile):
    """One permutation of a padded block is SHAKE-128 of that block."""
    saber, rng = library(target, profile), Random(2)
    for offset, message in enumerate([bytes(167), b"\xff" * 167, *map(rng.randbytes, [167] * 6)]):
        saber.machine.free_all()
        saber.misalignment = offset
        out, state = saber.output(200), saber.machine.allocate(DIRT * 200)
        block, expected = message + b"\x9f" + bytes(32), hashlib.shake_128(message).digest(336)
        for half in (expected[:168], expected[168:]):
            saber.machine.call("probe_permute", saber.profile, out, saber.input(block), state)
            block = saber.machine.read(out, 200)
            assert block[:168] == half


def chunks(size):
    """Every bit set and clear, alone and among random ones."""
    rng = Random(size)
    return [bytes(size), b"\xff" * size, b"\x55" * size, *(rng.randbytes(size) for _ in range(8))]


def test_sampler(target, profile):
    saber = library(target, profile)
    for mu in (6, 8, 10):
        half = mu // 2
        every_field = model.pack(
            mu, [[(at + i) % 2**mu for i in range(N)] for at in range(0, 2**mu, N)]
        )
        for at in range(0, len(every_field), 8 * mu):
            saber.machine.free_all()
            data, out = every_field[at : at + 8 * mu], saber.output(CHUNK // 2)
            saber.machine.call("probe_sample", saber.profile, out, saber.input(data), mu)
            s = [(f % 2**half).bit_count() - (f >> half).bit_count() for f in fields(mu, data)]
            assert read_native(saber.machine, "I", out, CHUNK // 8) == nibble_words(s)
            place = saber.machine.allocate(data)
            saber.machine.call("probe_sample", saber.profile, place, place, mu)
            assert read_native(saber.machine, "I", place, CHUNK // 8) == nibble_words(s)


def test_packing(target, profile):
    saber = library(target, profile)
    uses = [(10, 3, 4), (3, 7, 4), (4, 6, 4), (4, 6, 0), (6, 4, 4)]
    for width, shift, addend in uses:
        for data in chunks(2 * CHUNK):
            saber.machine.free_all()
            values = fields(16, data)
            place = saber.machine.allocate(native(saber.machine, "H", values))
            expected = model.pack(width, [[value + addend >> shift for value in values]])
            for out in (saber.output(8 * width), place):
                saber.machine.call("probe_pack", saber.profile, out, place, width, shift, addend)
                assert saber.machine.read(out, 8 * width) == expected[: 8 * width]


def test_unpacking(target, profile):
    saber = library(target, profile)
    for width in (10, 13):
        for data in chunks(8 * width):
            saber.machine.free_all()
            out = saber.output(2 * CHUNK)
            saber.machine.call("probe_unpack", saber.profile, out, saber.input(data), width)
            expected = model.centre(width, fields(width, data))
            assert read_native(saber.machine, "h", out, CHUNK) == expected
