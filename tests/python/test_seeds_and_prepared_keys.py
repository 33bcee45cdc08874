"""A private key stored as its seed, and a public key prepared for flash."""

import json
from pathlib import Path

import pytest

import saber_kem
from saber_kem.sets import SETS

SEED = bytes(range(96))


@pytest.mark.parametrize("format", ["pem", "der"])
@pytest.mark.parametrize("set_name", SETS)
def test_a_seed_file_gives_the_whole_key(set_name, format):
    key = saber_kem.PrivateKey.from_seed(set_name, SEED)
    stored = key.encode(format, as_seed=True)
    again = saber_kem.PrivateKey.decode(stored)
    assert len(stored) < 256 and again == key and again.seed() == SEED
    assert again.encode(format) == key.encode(format)


def test_the_layout_of_a_seed_file_never_changes(key):
    oid = bytes.fromhex("060b2b0601040181b01a050308")
    body = b"\2\1\0\x30\x0d" + oid + b"\x04\x62\x80\x60" + SEED
    assert key.encode("der", as_seed=True) == bytes([0x30, len(body)]) + body


def test_a_key_that_was_read_in_full_has_no_seed(key, scratch):
    full = saber_kem.PrivateKey.decode(key.encode())
    with pytest.raises(ValueError, match="seed cannot be found"):
        full.save("seed.pem", as_seed=True)
    assert not Path("seed.pem").exists()


def test_no_cut_or_retagged_seed_file_is_read(key):
    der = key.encode("der", as_seed=True)
    for damaged in [*(der[:n] for n in range(len(der))), der.replace(b"\x80\x60", b"\x04\x60")]:
        with pytest.raises(ValueError):
            saber_kem.PrivateKey.decode(damaged)
    with pytest.raises(ValueError, match="cut short: 100 of 120"):
        saber_kem.PrivateKey.decode(der[:100])


def test_the_commands_take_a_seed_file(cli, files, key):
    Path("coins").write_bytes(SEED)
    cli("keygen --seed coins --as-seed --key seed.pem --public other.pem").ok()
    assert Path("seed.pem").stat().st_mode & 0o777 == 0o600
    assert cli("decaps --key seed.pem --ciphertext message.ct").ok() == files
    facts = json.loads(cli("inspect --json seed.pem").ok())
    assert (facts["seed"], facts["bytes"], facts["fingerprint"]) == (True, 96, key.fingerprint())
    assert cli("convert seed.pem - --format hex").ok() == SEED.hex() + "\n"
    assert cli("convert seed.pem - --full").ok() == key.encode().decode()
    assert cli("convert seed.pem - --public").ok() == key.public_key().encode().decode()
    cli("convert seed.pem seed.pem --full --force").fails(2, "would lose the seed")


def test_a_bare_seed_is_read_by_keygen_alone(cli, files, key):
    key.save("seed.c", "c", as_seed=True)
    cli("decaps --key seed.c --ciphertext message.ct").fails(3, "as of a seed", "keygen --seed")
    cli("keygen --seed seed.c --key again.pem --public other.pem").ok()
    assert Path("again.pem").read_bytes() == key.encode()


def test_prepare(cli, files, key):
    cli("prepare --public public.pem --prepared flash.bin").ok()
    prepared = Path("flash.bin").read_bytes()
    assert prepared == key.public_key().prepared_bytes()
    secret, ct = saber_kem.raw.encaps_prepared("saber", prepared, bytes(32), "tiny")
    assert (secret.hex() + "\n", ct) == (files, Path("message.ct").read_bytes())
    with pytest.raises(ValueError, match="not prepared for this set"):
        saber_kem.raw.encaps_prepared("saber-sharp", prepared, bytes(32))
    text = cli("prepare --public public.pem --prepared - --format c").ok()
    assert "const uint8_t saber_prepared_key[4800] = {\n    0x53, 0x61," in text


def test_prepare_loses_nothing(cli, files):
    cli("prepare --public public.pem --prepared key.pem").fails(4, "exists already")
    cli("prepare --public public.pem --prepared public.pem --force").fails(2, "cannot both be")
    cli("prepare --public key.pem --prepared flash.bin").fails(3, "a private key, where")
