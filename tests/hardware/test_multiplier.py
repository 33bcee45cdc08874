"""The one testbench that every multiplier must pass."""

from random import Random

import pytest

from tests.hardware.multiplier_bench import Bench, N, Script, matrix_product, public, secret

STALLS = [(0, 0), (50, 50), (90, 0), (0, 97)]  # percent of the cycles, on inputs and on results


@pytest.fixture
def bench(config):
    with Bench(config) as opened:
        yield opened


@pytest.mark.parametrize("stalls", STALLS)
@pytest.mark.parametrize(("rank", "transposed"), [(2, False), (3, False), (4, True)])
def test_matrix_products(bench, rank, transposed, stalls):
    bench.check(matrix_product(Random(rank), rank, transposed=transposed), stalls)


@pytest.mark.parametrize("stalls", STALLS)
def test_secrets_arrive_between_products_and_are_replaced(bench, stalls):
    random, script = Random(5), Script()
    for _ in range(2):
        for j in range(4):
            script.secret(j, secret(random, 3))
            script.product(public(random), j, 3, first=j == 0, last=j == 3)
    bench.check(script, stalls)


@pytest.mark.parametrize("stalls", STALLS)
def test_an_accumulator_starts_anew_beside_an_open_sum(bench, stalls):
    random, script = Random(6), Script()
    script.secret(2, secret(random))
    script.product(public(random), 2, 0, last=False)
    for _ in range(4):
        script.product(public(random), 2, 1)
    script.product(public(random), 2, 0, first=False)
    bench.check(script, stalls)


@pytest.mark.parametrize(("rank", "bound"), [(1, 5), (2, 5), (3, 4), (4, 3)])
def test_extreme_operands(bench, rank, bound):
    """The largest sums of each level, whether A is read as signed or as unsigned."""
    for s in (bound, -bound):
        script = Script()
        script.secret(0, [s] * N)
        for a in (4095, 4096, 8191):
            for j in range(rank):
                script.product([a] * N, 0, first=j == 0, last=j == rank - 1)
        bench.check(script)


def test_single_terms_and_alternating_signs(bench):
    script = Script()
    script.secret(0, [0] * (N - 1) + [-5])
    script.secret(1, [5, -5] * (N // 2))
    script.secret(2, [0] * N)
    for index in range(3):
        script.product([0] * (N - 1) + [1], index)
        script.product([4096, 4095] * (N // 2), index)
    bench.check(script)


def test_time_does_not_depend_on_the_operands(config):
    counts = set()
    for seed in (1, 2, 3):
        with Bench(config, seed) as bench:
            counts.add(bench.check(matrix_product(Random(seed), 2, transposed=True)))
    assert len(counts) == 1


def test_zeroize_at_any_time_leaves_nothing(bench):
    scripts = [matrix_product(Random(seed), 4, transposed=True) for seed in (1, 2)]
    start = bench.state()
    whole = bench.check(scripts[0])
    for limit in (whole, *Random(0).sample(range(40, whole), 4), 300, 40):
        before, after = set(), set()
        for script in scripts:
            bench.restore(start)
            bench.play(script, limit=limit)
            before.add(bench.state())
            bench.zeroize()
            after.add(bench.state())
        assert (len(before), len(after)) == (2, 1), f"after {limit} cycles"
    bench.check(matrix_product(Random(3), 2, transposed=False))
