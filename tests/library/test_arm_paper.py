"""The ARM paper's multipliers: their exactness, the DSP kernel, and the paper's figures."""

from random import Random

import pytest

from tests import tolerance
from tools.gen.papers import toom
from tools.meter import paper


def test_interpolation_keeps_13_bits():
    (rows,) = toom.bounds().values()
    assert max(lost for _, lost, _ in rows) == 3


def replaced(index, *steps):
    return [*toom.STEPS[:index], *steps, *toom.STEPS[index + 1 :]]


# These leave every w as it was over the integers, but halve one that has no bit to spare.
LOSSY = [toom.Step(2, {2: 2, 4: 1}), toom.divide(2, {2: 1, 4: -1}, 2)]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (replaced(12), "do not end at"),
        (replaced(9, toom.STEPS[9]._replace(inverse=43693)), "not exact"),
        ([*toom.STEPS, *LOSSY], "fewer than 13 bits"),
    ],
)
def test_planted_faults_fail_the_proof(steps, cause):
    with pytest.raises(ArithmeticError, match=cause):
        toom.bits_lost(steps)


@pytest.mark.parametrize(
    ("core", "base"), [(c, b) for c in paper.BASES for b in paper.BASES[c].values()]
)
def test_base_products_are_exact_in_16_bits(core, base):
    products, rng = paper.Products(core), Random(3)
    meter, edges = products.meter, [0, 1, 0x7FFF, 0x8000, 0xFFFF]
    cases = [([x] * 16, [y] * 16) for x in edges for y in edges]
    cases += [
        (rng.choices(pool, k=16), rng.choices(pool, k=16)) for pool in 20 * [edges, range(2**16)]
    ]
    for f, g in cases:
        old = rng.choices(range(2**16), k=32)
        for name, kept in zip(products.base_functions(base), (0, 16), strict=True):
            meter.free_all()
            h, *operands = (meter.allocate(paper.coefficients(poly)) for poly in (old, f, g))
            meter.call(name, h, *operands, meter.allocate(bytes(4)))  # and a watermark
            expected = [
                (c + old[i] * (i < kept)) % 2**16 for i, c in enumerate(paper.convolve(f, g))
            ]
            assert meter.read(h, 64) == paper.coefficients(expected)


def test_products_meet_the_paper_and_beat_their_baselines():
    rows = paper.product_rows()
    compared = [row for row in rows if row.paper]
    assert len(compared) == len(paper.PAPER_PRODUCTS)
    assert [
        row for row in compared if row.cycles > row.paper * (1 + tolerance.share(row.core))
    ] == []
    cycles = {row[:4]: row.cycles for row in rows}
    for row in rows:
        better = row.method.replace("horizontal", "vertical").replace(", not unrolled", "")
        assert better == row.method or cycles[(*row[:3], better)] < row.cycles


@pytest.mark.parametrize(("core", "profile", "set_name"), paper.PAPER_SCHEMES)
def test_profiles_meet_the_paper(core, profile, set_name):
    row = paper.scheme_row(core, profile, set_name)
    slack = 1 + tolerance.share(core)
    assert all(
        ours <= slack * theirs for ours, theirs in zip(row.figures, row.paper, strict=True)
    ), row
