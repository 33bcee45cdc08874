"""What docs/multipliers.md says of schoolbook, tmvp and ntt beyond the shared testbench."""

from random import Random

import pytest

from tests.hardware.multiplier_bench import Bench, N, Script, matrix_product, public, secret
from tools.hw import route

CYCLES_A_PRODUCT = {"schoolbook": 5507, "tmvp": 64, "ntt": 128}


@pytest.fixture(
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in CYCLES_A_PRODUCT]
)
def config(request):
    return request.param


def one_sum(terms):
    random, script = Random(terms), Script()
    script.secret(0, secret(random, 3))
    for j in range(terms):
        script.product(public(random), 0, first=j == 0, last=j == terms - 1)
    return script


def test_products_follow_without_a_gap(config):
    with Bench(config) as bench:
        assert bench.check(one_sum(4)) - bench.check(one_sum(1)) == 3 * CYCLES_A_PRODUCT[config]


@pytest.mark.parametrize("stalls", [(0, 0), (0, 98)])
def test_more_results_than_the_queues_hold(config, stalls):
    random, script = Random(7), Script()
    script.secret(1, secret(random))
    for j in range(14):
        script.product(public(random), 1, j % 4)
    with Bench(config) as bench:
        bench.check(script, stalls)


def extreme_sums(sign):
    script = Script()
    script.secret(0, [5 * sign] * N)
    for a in ([4096] * N, [4096] + [4095] * (N - 1)):  # the largest w[255], and the largest w[0]
        for j in range(3):
            script.product(a, 0, first=j == 0, last=j == 2)
    return script


@pytest.mark.parametrize("sign", [1, -1])
def test_sums_whose_magnitudes_reach_15_at_either_end(config, sign):
    with Bench(config) as bench:
        bench.check(extreme_sums(sign))


def test_the_ntt_for_narrow_dsps_gives_the_same_in_the_same_time():
    scripts = [matrix_product(Random(9), 4, transposed=True), extreme_sums(1), extreme_sums(-1)]
    with Bench("ntt") as wide, Bench("ntt", defines=[route.DEFINE]) as narrow:
        assert list(map(narrow.check, scripts)) == list(map(wide.check, scripts))


def test_every_pair_of_neighbouring_secrets(config):
    """TMVP multiplies by their differences, from even to odd, odd to even and across the wrap."""
    pairs = [c for first in range(-5, 6) for second in range(-5, 6) for c in (first, second)]
    random, script = Random(8), Script()
    for index, (head, tail) in enumerate([([5], 5), ([-5, 0], -5)]):
        script.secret(index, head + pairs + [tail] * (N - len(head) - len(pairs)))
        script.product(public(random), index)
    with Bench(config) as bench:
        bench.check(script)
