import copy
import hashlib
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import saber_kem
from saber_kem import model
from saber_kem.sets import SETS


@pytest.mark.parametrize("name", SETS)
def test_exchange_equals_the_plain_calls(name, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        os, "urandom", lambda n, real=os.urandom: drawn.append(real(n)) or drawn[-1]
    )
    key = saber_kem.PrivateKey.generate(name)
    pk, sk = saber_kem.raw.keygen(name, drawn[0])
    assert (key.set, key.private_bytes_raw(), key.public_key().public_bytes_raw()) == (name, sk, pk)

    sent = [key.public_key().encapsulate(), *key.public_key().encapsulate_batch(5)]
    coins = b"".join(drawn[1:])
    assert sent == [saber_kem.raw.encaps(name, pk, coins[at : at + 32]) for at in range(0, 192, 32)]

    sent.insert(2, (model.rejection_key(sk, sent[0][1][::-1], name), sent[0][1][::-1]))
    secrets, cts = map(list, zip(*sent, strict=True))
    assert [key.decapsulate(ct) for ct in cts] == key.decapsulate_batch(cts) == secrets


def test_a_batch_takes_any_iterable_and_any_integer(key):
    class Count:  # as NumPy's integers, which are no `int`
        def __index__(self):
            return 515

    sent = key.public_key().encapsulate_batch(Count())
    secrets = [key.decapsulate(ct) for _, ct in sent]
    assert key.decapsulate_batch(ct for _, ct in sent) == [ss for ss, _ in sent] == secrets
    assert len(set(secrets)) == 515
    with pytest.raises(TypeError, match="integer"):
        key.public_key().encapsulate_batch(4.0)


def test_ctrl_c_stops_every_batch_early(key, monkeypatch):
    raw, pk, sk = saber_kem.raw, key.public_key().public_bytes_raw(), key.private_bytes_raw()
    many, counts = 5000, []
    cts = [bytes(1088)] * many

    def interrupt(*arguments):
        counts.append(arguments[-1])
        raise KeyboardInterrupt

    for name, batch in {
        "keygen": lambda: raw.keygen_batch("saber", [bytes(96)] * many),
        "encaps": lambda: raw.encaps_batch("saber", [pk] * many, [bytes(32)] * many),
        "decaps": lambda: raw.decaps_batch("saber", [sk] * many, cts),
        "encaps_expanded": lambda: key.public_key().encapsulate_batch(many),
        "decaps_expanded": lambda: key.decapsulate_batch(cts),
    }.items():
        monkeypatch.setattr(f"saber_kem._native.{name}_batch", interrupt)
        with pytest.raises(KeyboardInterrupt):
            batch()
    assert counts == [256] * 5


def test_a_failing_generator_is_an_error(key, monkeypatch):
    def fail(length):
        raise OSError("no entropy")

    monkeypatch.setattr(os, "urandom", fail)
    for call in (saber_kem.PrivateKey.generate, key.public_key().encapsulate):
        with pytest.raises(OSError, match="no entropy"):
            call()


def test_bad_input(key):
    sk = key.private_bytes_raw()
    for cause, call in {
        "out of range": lambda: key.from_bytes("saber", b"\7" + sk[1:]),
        "hash does not match": lambda: key.from_bytes("saber", sk[:-64] + bytes(64)),
        "secret key: 2303 bytes": lambda: key.from_bytes("saber", sk[1:]),
        "public key: 2304 bytes": lambda: saber_kem.PublicKey.from_bytes("saber", sk),
        "coins: 32 bytes": lambda: key.from_seed("saber", bytes(32)),
        "ciphertext: 0 bytes": lambda: key.decapsulate(b""),
        r"ciphertexts\[1\]: 3 bytes": lambda: key.decapsulate_batch([bytes(1088), b"abc"]),
        "negative": lambda: key.public_key().encapsulate_batch(-1),
        "unknown format": lambda: key.encode("jwk"),
    }.items():
        with pytest.raises(ValueError, match=cause):
            call()
    with pytest.raises(TypeError):
        saber_kem.PublicKey.from_bytes("saber", 992)  # bytes(992) would be a key of zeros


def test_a_key_keeps_its_own_copy(key):
    buffer = bytearray(key.private_bytes_raw())
    twin = key.from_bytes("saber", buffer)
    buffer[:] = bytes(len(buffer))
    assert twin == key


def test_repr_shows_only_what_is_public(key):
    digest = hashlib.sha3_256(key.public_key().public_bytes_raw()).hexdigest()
    assert key.fingerprint() == key.public_key().fingerprint() == digest
    assert repr(key) == str(key) == f"<PrivateKey saber {digest[:16]}>"


def test_equality_copies_and_pickles(key):
    public = key.public_key()
    assert len({key, key.decode(key.encode()), public, pickle.loads(pickle.dumps(public))}) == 2
    assert key != key.from_bytes("saber-sharp", key.private_bytes_raw())
    assert key != key.from_seed("saber", bytes(range(64)) + bytes(32))  # only z differs
    assert copy.copy(key) == copy.deepcopy(key) == key
    with pytest.raises(TypeError, match="not pickled"):
        pickle.dumps(key)


def test_threads_share_a_key(key):
    def exchange(_):
        sent = [key.public_key().encapsulate() for _ in range(200)]
        assert all(key.decapsulate(ct) == secret for secret, ct in sent)
        return sent

    with ThreadPoolExecutor(4) as pool:
        assert len({pair for sent in pool.map(exchange, range(8)) for pair in sent}) == 1600


def test_other_threads_run_during_a_call(key):
    """With switching by time all but off, only a release of the GIL lets the other thread in."""
    ciphertexts, go, ran = [bytes(1088)] * 100, threading.Event(), []
    thread = threading.Thread(target=lambda: ran.append(go.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        go.set()
        assert any(key.decapsulate_batch(ciphertexts) and ran for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        thread.join()
