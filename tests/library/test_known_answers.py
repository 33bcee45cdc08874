"""Every set and profile gives the bytes of other people's implementations."""

from functools import partial
from itertools import product

import pytest

from saber_kem import kat, model
from saber_kem.sets import SETS
from tests.digests import DIGESTS
from tests.library.harness.exchanges import exchange
from tests.library.harness.known_answers import assert_known_answers, digest
from tests.library.harness.targets import FOREIGN, MAIN_PROFILES, library, profiles, with_profiles
from tests.sampling import sampled, sets_to_try


@pytest.mark.parametrize("set_name", sampled(SETS, *sets_to_try()))
def test_model(set_name):
    params = SETS[set_name]
    records = list(kat.records(partial(model.keygen, params), partial(model.encaps, params)))
    assert digest(set_name, records) == DIGESTS[set_name]
    assert model.decaps(params, records[0].sk, records[0].ct) == records[0].ss


@pytest.mark.parametrize(
    ("profile", "set_name"),
    sampled(
        list(product(profiles("host"), SETS)),
        *product(profiles("host"), sets_to_try()),
        *product(MAIN_PROFILES, SETS),
    ),
)
def test_host(profile, set_name):
    assert_known_answers(library("host", profile, set_name))


@pytest.mark.parametrize("set_name", ["lightsaber", "saber-plus2", "firesaber"])
@pytest.mark.parametrize("target", FOREIGN)
def test_other_word_sizes_and_byte_orders(target, set_name):
    assert_known_answers(library(target, "fast", set_name))


@pytest.mark.parametrize(("target", "profile"), with_profiles("sanitized", *FOREIGN))
def test_one_exchange_of_every_set(target, profile, long_run):
    """test_memory.py does the same on the emulated cores."""
    for set_name in sets_to_try(long_run or profile == "fast"):
        library(target, profile, set_name).assert_exchange(exchange(set_name))
