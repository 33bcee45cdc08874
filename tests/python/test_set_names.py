"""Other people's names for the sets, and the sets that only a hash tells apart."""

import pytest

import saber_kem
from saber_kem.sets import SETS, find


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("LightSaber-KEM", "lightsaber"),
        ("Saber-KEM", "saber"),
        ("FIRESABER-KEM", "firesaber"),
        ("lightsaberkem256r3", "lightsaber"),
        ("usaberkemr3", "usaber"),
        ("firesaberkem90sr3", "firesaber-90s"),
        ("ulightsaberkem90sr3", "ulightsaber-90s"),
        ("uSaber-90s", "usaber-90s"),
    ],
)
def test_the_names_of_liboqs_and_bouncy_castle(cli, theirs, ours):
    assert find(theirs) is SETS[ours]
    cli(f"keygen --set {theirs} --key key --public public").ok()
    assert saber_kem.PrivateKey.load("key").set == ours


def test_a_name_that_cuts_the_secret_is_not_taken_for_the_whole(cli):
    cli("keygen --set saberkem192r3 --key key --public public").fails(2, "the first 24 bytes")


@pytest.mark.parametrize(("made", "given"), [("saber-90s", "saber"), ("usaber", "usaber-90s")])
def test_a_key_of_the_twin_set_is_named(made, given):
    _, sk = saber_kem.raw.keygen(made, bytes(96))
    with pytest.raises(ValueError, match=f"hash.*a key of {made}, not of {given}$"):
        saber_kem.PrivateKey.from_bytes(given, sk)
