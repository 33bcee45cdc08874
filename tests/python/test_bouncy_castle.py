"""Keys, key files and valid ciphertexts go both ways between this package and Bouncy Castle."""

import subprocess
from pathlib import Path

import pytest

import saber_kem

pytestmark = pytest.mark.xdist_group("bouncy-castle")
LEVELS = ("lightsaber", "saber", "firesaber")


@pytest.fixture(scope="module")
def peer():
    source = Path(__file__).with_name("BouncyCastlePeer.java")
    line = ["java", "-XX:TieredStopAtLevel=1", "-cp", "/usr/share/java/bcprov.jar", source]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as java:

        def ask(*words):
            print(*words, sep="\t", file=java.stdin, flush=True)
            answer = java.stdout.readline()
            assert answer, "Bouncy Castle refused the request"
            return answer

        yield ask


def exchange_both_ways(cli, peer, folder):
    ours = cli("encaps --public public --ciphertext ours").ok()
    assert peer("decaps", folder / "key", folder / "ours") == ours
    theirs = peer("encaps", folder / "public", folder / "theirs")
    assert cli("decaps --key key --ciphertext theirs").ok() == theirs
    return bytes.fromhex(theirs)


@pytest.mark.parametrize("name", LEVELS)
def test_our_keys(cli, peer, scratch, name):
    cli(f"keygen --set {name} --key key --public public").ok()
    assert len(exchange_both_ways(cli, peer, scratch)) == 32


@pytest.mark.parametrize("bits", [128, 192, 256])
@pytest.mark.parametrize("name", LEVELS)
def test_their_keys(cli, peer, scratch, name, bits):
    peer("keygen", f"{name}kem{bits}r3", scratch / "key", scratch / "public")
    assert len(exchange_both_ways(cli, peer, scratch)) == bits // 8

    key = saber_kem.PrivateKey.load("key")
    assert key.set == name
    assert key.encode() == Path("key").read_bytes()
    assert cli("convert key - --public").out == Path("public").read_bytes()
    [(secret, ciphertext)] = key.public_key().encapsulate_batch(1)
    assert key.decapsulate_batch([ciphertext]) == [secret] == [key.decapsulate(ciphertext)]
    if bits < 256:
        cli("convert key - --format hex").fails(2, f"cuts its secrets to {bits // 8} bytes")
