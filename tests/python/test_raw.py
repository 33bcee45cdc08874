import sys
import tracemalloc
from random import Random

import pytest

import saber_kem
from saber_kem import kat, model
from saber_kem.sets import ALIASES, SETS


def altered(data, at=-1):
    copy = bytearray(data)
    copy[at] ^= 1
    return bytes(copy)


@pytest.fixture
def raw():
    return saber_kem.raw


@pytest.mark.parametrize("name", SETS)
def test_equals_the_model(raw, name):
    random = Random(name)
    for_keygen, for_encaps = random.randbytes(96), random.randbytes(32)
    pk, sk = model.keygen(name, for_keygen)
    ss, ct = model.encaps(name, pk, for_encaps)
    for profile in ("fast", "small", "tiny"):
        assert raw.keygen(name, for_keygen, profile=profile) == (pk, sk)
        assert raw.encaps(name, pk, for_encaps, profile=profile) == (ss, ct)
        assert raw.decaps(name, sk, ct, profile=profile) == ss
        assert raw.decaps(name, sk, altered(ct), profile) == model.rejection_key(
            sk, altered(ct), name
        )


@pytest.mark.parametrize("name", ["lightsaber", "saber-plus3", "firesaber"])
@pytest.mark.parametrize("count", [0, 1, 4, 7, 259])
def test_batches_equal_single_calls(raw, name, count):
    random = Random(count)
    seeds = [random.randbytes(96) for _ in range(count)]
    pairs = raw.keygen_batch(name, iter(seeds))
    assert pairs == [raw.keygen(name, seed) for seed in seeds]
    pks, sks = [pk for pk, _ in pairs], [sk for _, sk in pairs]
    coins = [random.randbytes(32) for _ in range(count)]
    sent = raw.encaps_batch(name, iter(pks), iter(coins))
    assert sent == [raw.encaps(name, *inputs) for inputs in zip(pks, coins, strict=True)]
    cts = [altered(ct) if i % 2 else ct for i, (_, ct) in enumerate(sent)]
    expected = [raw.decaps(name, *inputs) for inputs in zip(sks, cts, strict=True)]
    assert raw.decaps_batch(name, sks, cts, profile="small") == expected
    assert raw.decaps_batch(name, iter(sks), iter(cts)) == expected


def test_names_aliases_and_buffers(raw):
    coins = bytes(range(96))
    for alias, name in {**ALIASES, "FireSaber": "firesaber"}.items():
        assert raw.keygen(alias.upper(), coins) == raw.keygen(SETS[name], coins)
    for buffer in (bytearray(coins), memoryview(b"x" + coins)[1:]):
        assert raw.keygen("saber", buffer) == raw.keygen("saber", coins)
    assert {"fast", "small", "tiny", "strategy1-ntt5"} < set(raw.PROFILES)


PK, SK = model.keygen("saber", bytes(96))
CT = bytes(1088)


@pytest.mark.parametrize(
    ("call", "arguments", "error", "cause"),
    [
        ("keygen", ("darksaber", bytes(96)), ValueError, "unknown set 'darksaber'.*lightsaber"),
        ("keygen", (3, bytes(96)), TypeError, "a set is a name"),
        ("keygen", ("saber", bytes(96), "slow"), ValueError, "unknown profile 'slow'"),
        ("keygen", ("saber", bytes(96), "fast\0"), ValueError, "unknown profile"),
        ("keygen", ("saber", bytes(96), None), ValueError, "unknown profile None"),
        ("keygen", ("saber", bytes(95)), ValueError, "coins: 95 bytes, but saber needs 96"),
        ("keygen", ("saber", "0" * 96), TypeError, "coins must be bytes"),
        ("keygen", ("saber", memoryview(bytes(192))[::2]), BufferError, "contiguous"),
        ("encaps", ("saber", SK, bytes(32)), ValueError, "public key: 2304 bytes"),
        ("encaps", ("saber", PK, b""), ValueError, "coins: 0 bytes"),
        ("decaps", ("saber", PK, CT), ValueError, "secret key: 992 bytes"),
        ("decaps", ("saber", SK, CT + b"\0"), ValueError, "ciphertext: 1089 bytes"),
        ("decaps", ("saber", b"\7" + SK[1:], CT), ValueError, "out of range"),
        ("check_secret_key", ("saber", altered(SK, -40)), ValueError, "hash does not match"),
        ("keygen_batch", ("saber", bytes(96)), TypeError, "coins must be a list"),
        ("keygen_batch", ("saber", [bytes(97), bytes(95)]), ValueError, r"coins\[0\]: 97 bytes"),
        ("encaps_batch", ("saber", [PK], []), ValueError, "differ in length"),
        ("decaps_batch", ("saber", [SK, b"\7" + SK[1:]], [CT, CT]), ValueError, "out of range"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(raw, call, arguments, error, cause):
    with pytest.raises(error, match=cause):
        getattr(raw, call)(*arguments)


def test_calls_leak_nothing_even_when_they_fail(raw):
    sk = bytearray(SK)

    def work():
        raw.encaps("saber", PK, bytes(32))
        saber_kem.PrivateKey.from_bytes("saber", sk).public_key().encapsulate_batch(1)
        for inputs in ((sk, b""), (b"\7" + SK[1:], CT)):
            try:
                raw.decaps("saber", *inputs)
            except ValueError:
                continue
            pytest.fail("accepted")

    work()
    references, rounds = sys.getrefcount(sk), 1000
    tracemalloc.start()
    for _ in range(rounds):
        work()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 32 * rounds  # less than one shared secret a round
    assert sys.getrefcount(sk) == references
    sk.clear()  # fails while a buffer is still borrowed


def test_the_model_gives_intermediate_values():
    for_keygen, for_encaps = kat.coins(kat.seeds(1)[0])
    values = model.trace("saber", for_keygen, for_encaps)
    assert values.seed_a.hex().startswith("e9f2ac32")
    assert values.A[0][1][:3] == [2245, 7896, 3061]
    assert values.s[2][:6] == [1, -2, -2, -2, 0, 0]
    assert values.m.hex().startswith("f9fb22c0")
    assert values.b == model.rounded_product(values.A, values.s, transposed=True)
    assert values.b_prime == model.rounded_product(values.A, values.s_prime, transposed=False)
    assert model.pack(10, values.b_prime) + model.pack(4, [values.cm]) == values.ct
    assert values.ss.hex().startswith("15653353")
    with pytest.raises(ValueError, match="coins must be 96 bytes"):
        model.trace("saber", for_encaps, for_encaps)
