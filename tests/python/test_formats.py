"""Key, ciphertext and .rsp files: the stored bytes, what is forgiven, and what is refused."""

import base64
import hashlib
import re
import textwrap
from functools import partial
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519

import saber_kem
from saber_kem.sets import SETS

FORMATS = ("pem", "der", "raw", "hex", "c")


@pytest.mark.parametrize("name", SETS)
def test_every_format_round_trips(name):
    key = saber_kem.PrivateKey.from_seed(name, bytes(96))
    for half in (key, key.public_key()):
        assert half.decode(half.encode().decode()) == half.decode(half.encode("der")) == half
        assert all(half.decode(half.encode(format), name) == half for format in FORMATS)


@pytest.mark.parametrize(
    ("names", "digest"),
    [
        (list(SETS)[:14], "c34712cb5b97c786151216d71ca2cc79e389ade6d7b3f1a1e09ff7e4ee71967c"),
        (list(SETS)[14:23], "89c2d47919cb7c5ebde6fb43b32f460e7a64566439c5caec0e6b928bf5c96ebb"),
    ],
    ids=["first release", "uSaber and 90s"],
)
def test_stored_files_never_change(names, digest):
    keys = [saber_kem.PrivateKey.from_seed(name, bytes(96)) for name in sorted(names)]
    stored = b"".join(key.encode() + key.public_key().encode() for key in keys)
    assert hashlib.sha256(stored).hexdigest() == digest


def rewrap(width, text):
    return re.sub(
        r"[\w+/=]{64,}(\n[\w+/=]+(?=\n))*",
        lambda run: "\n".join(textwrap.wrap(run[0].replace("\n", ""), width)),
        text,
    )


def regroup(separator, text, prefix=""):
    return re.sub(
        "[0-9a-fA-F]{64,}",
        lambda run: separator.join(prefix + pair for pair in re.findall("..", run[0])),
        text,
    )


ANY_TEXT = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE without a mark": lambda text: f"# 上\n{text}".encode("utf-16-be"),
    "DOS's end mark": lambda text: text + "\x1a",
    "captured from a reset": lambda text: "\0\0" + text,
    "UTF-32": lambda text: text.encode("utf-32"),
    "indented": lambda text: textwrap.indent(text, " \t "),
    "trailing spaces": lambda text: text.replace("\n", " \u00a0\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last line end": str.rstrip,
    "a comment in Latin-1": lambda text: f"# clé de Zoë\n{text}".encode("latin-1"),
    "a long comment in Greek": lambda text: f"# {'κλειδί ' * 200}\n{text}",
    "narrow": partial(rewrap, 37),
    "wide": partial(rewrap, 10000),
}
TITLE = {"a title": lambda text: f"Bag Attributes\n    friendlyName: sensor = 7\n{text}"}
PEM = {
    "text below": lambda text: text + "Regards,\nAda\n",
    "one line": lambda text: text.replace("\n", " "),
    "escaped line ends": lambda text: 'KEY="' + text.replace("\n", "\\n") + '"',
    "quoted in a mail": lambda text: textwrap.indent(text, "> "),
    "UTF-16 without a mark, under Greek": lambda text: f"κλειδί\n{text}".encode("utf-16-le"),
    "twice": lambda text: text + text,
}
HEX = {
    "upper case": str.upper,
    "lower case": str.lower,
    "spaces": partial(regroup, " "),
    "colons": partial(regroup, ":"),
    "dashes": partial(regroup, "-"),
    "a C array": partial(regroup, ", ", prefix="0x"),
}


def each(changes):
    return pytest.mark.parametrize("change", changes.values(), ids=changes.keys())


def resave(name, change):
    changed = change(Path(name).read_text())
    Path(name).write_bytes(changed.encode() if isinstance(changed, str) else changed)


@each(ANY_TEXT | TITLE | PEM)
def test_pem_as_people_save_it(cli, files, key, change):
    resave("key.pem", change)
    resave("public.pem", change)
    assert cli("decaps --key key.pem --ciphertext message.ct").ok() == files
    assert saber_kem.PublicKey.load("public.pem") == key.public_key()


@each(ANY_TEXT | HEX)
def test_hex_as_people_save_it(cli, files, key, change):
    key.save("key.hex", "hex")
    Path("ct.hex").write_text(Path("message.ct").read_bytes().hex() + "\n")
    resave("key.hex", change)
    resave("ct.hex", change)
    assert cli("decaps --set saber --key key.hex --ciphertext ct.hex").ok() == files


@each(ANY_TEXT | TITLE | HEX)
def test_rsp_as_people_save_it(cli, change):
    cli("kat --set lightsaber+ --count 2 --output a.rsp").ok()
    resave("a.rsp", change)
    assert cli("kat --check a.rsp").ok() == "all 2 records are right for lightsaber-plus2\n"


def test_a_file_with_both_halves_serves_as_either(key):
    both = key.public_key().encode() + key.encode()
    assert key.decode(both) == key.decode(armoured("PUBLIC KEY", b"RSA") + key.encode()) == key
    assert saber_kem.PublicKey.decode(both) == key.public_key()
    with pytest.raises(ValueError, match="different pairs"):
        saber_kem.PublicKey.decode(key.generate().public_key().encode() + key.encode())


def test_pkcs8_may_have_attributes_and_a_public_key(key):
    content = key.encode("der")[4:] + bytes.fromhex("a0023000 81020000")
    assert key.decode(b"\x30\x82" + len(content).to_bytes(2, "big") + content) == key


def test_der_in_hex_names_its_set(key):
    assert key.decode(key.encode("der").hex()) == key


@pytest.mark.parametrize(
    "start",
    [b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"#", b"\x30\x82", b"\n", b"#" + bytes(991)],
)
def test_raw_bytes_that_begin_like_something_else(key, start):
    pk = start + key.public_key().public_bytes_raw()[len(start) :]
    assert saber_kem.PublicKey.decode(pk, "saber").public_bytes_raw() == pk


@pytest.mark.parametrize("format", FORMATS)
def test_no_cut_file_is_read(key, format):
    """Even where what is left has the length of a raw key."""
    for half in (key, key.public_key()):
        whole = half.encode(format).removesuffix(b"\n" if format in ("pem", "hex") else b"")
        whole = whole[:-2] if format == "c" else whole
        for length in {
            *range(0, len(whole), 352 if format == "c" else 32),
            *range(40),
            len(whole) - 1,
        }:
            with pytest.raises(ValueError, match=r"empty|cut short|wrong length|neither|no number"):
                half.decode(whole[:length], "saber")


def armoured(label, der):
    return (
        f"-----BEGIN {label}-----\n{base64.b64encode(der).decode()}\n-----END {label}-----".encode()
    )


def foreign(key, encoding=serialization.Encoding.PEM, password=None):
    cipher = serialization.BestAvailableEncryption(password) if password else None
    pkcs8 = serialization.PrivateFormat.PKCS8
    return key.private_bytes(encoding, pkcs8, cipher or serialization.NoEncryption())


def spliced(data, at, new):
    return data[:at] + new + data[at + len(new) :]


BAD_KEYS = {
    "the file is empty": lambda key: b" \n",
    "a public key, where a private key belongs": lambda key: key.public_key().encode(),
    "of a ciphertext, where a private key belongs": lambda key: bytes(1088),
    "no line END PRIVATE KEY": lambda key: key.encode()[:-40],
    "no whole BEGIN line": lambda key: key.encode()[40:],
    "base64 is damaged": lambda key: spliced(key.encode(), 100, b"!"),
    "cut short: 2286 of 2334": lambda key: key.encode()[:93] + key.encode()[158:],
    "cut short: 1000 of 2334": lambda key: key.encode("der")[:1000],
    "ends after 2334 of 2335": lambda key: key.encode("der") + b"\n",
    "DER is damaged": lambda key: spliced(key.encode("der"), 26, b"\5"),
    "version 9": lambda key: spliced(key.encode("der"), 6, b"\x09"),
    "in firesaber a private key has 3040": lambda key: spliced(key.encode("der"), 21, b"\x09"),
    "out of range": lambda key: spliced(key.encode("der"), 30, b"\7"),
    "hash does not match": lambda key: spliced(key.encode("der"), 2280, b"abc"),
    "labelled PRIVATE KEY, but holds a public": lambda key: armoured(
        "PRIVATE KEY", key.public_key().encode("der")
    ),
    "2 different private keys": lambda key: key.encode() + key.generate().encode(),
    "are of different pairs": lambda key: key.encode() + key.generate().public_key().encode(),
    "the PEM holds CERTIFICATE": lambda key: armoured("CERTIFICATE", b"abc"),
    "algorithm is 1.2.840.10045.2.1": lambda key: foreign(ec.generate_private_key(ec.SECP256R1())),
    "algorithm is 1.3.101.112": lambda key: foreign(
        ed25519.Ed25519PrivateKey.generate(), serialization.Encoding.DER
    ),
    "encrypted": lambda key: foreign(ed25519.Ed25519PrivateKey.generate(), password=b"pw"),
    "a private key of saber, saber-r1, saber-sharp, saber-90s (use --set)": lambda key: key.encode(
        "raw"
    ),
    "line 1 has 'O'": lambda key: spliced(key.encode("hex"), 9, b"O"),
    "odd number of hex digits": lambda key: key.encode("hex")[1:],
    "over 1 MiB": lambda key: key.encode() + b" " * 2**20,
}


@pytest.mark.parametrize("cause", BAD_KEYS)
def test_a_bad_key_gives_one_line(cli, files, key, cause):
    Path("bad.key").write_bytes(BAD_KEYS[cause](key))
    cli("decaps --key bad.key --ciphertext message.ct").fails(3, "bad.key: ", cause)
    with pytest.raises(ValueError, match=r"^bad\.key: "):
        key.load("bad.key")


BAD_CIPHERTEXTS = {
    "1087 bytes, but in saber a ciphertext has 1088": lambda ct: ct[1:],
    "736 bytes, but in saber": lambda ct: ct[:736],
    "544 bytes": lambda ct: ct.hex().encode()[:1088],  # half of the hex: as long as the raw bytes
    "a public key, where a ciphertext belongs": lambda ct: Path("public.pem").read_bytes(),
    "over 1 MiB": lambda ct: ct * 1000,
}


@pytest.mark.parametrize("cause", BAD_CIPHERTEXTS)
def test_a_bad_ciphertext_gives_one_line(cli, files, cause):
    Path("bad.ct").write_bytes(BAD_CIPHERTEXTS[cause](Path("message.ct").read_bytes()))
    cli("decaps --key key.pem --ciphertext bad.ct").fails(3, "bad.ct: ", cause)


def test_a_named_set_must_agree_with_the_file(cli, files):
    outcome = cli("encaps --set saber+ --public public.pem --ciphertext x")
    outcome.fails(3, "public.pem: a key of saber, not of saber-plus3")
