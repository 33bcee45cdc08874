"""No write loses a key, or leaves half a file."""

import errno
import os
import stat
from pathlib import Path

import pytest

import saber_kem


def snapshot():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


def failing(number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    return fail


def test_private_keys_have_mode_600_whatever_the_umask(cli):
    umask = os.umask(0)
    try:
        Path("old").touch()
        cli("keygen --key new --public public").ok()
        cli("convert new old --format der --force").ok()
    finally:
        os.umask(umask)
    assert [mode(name) for name in ("new", "old", "public")] == [0o600, 0o600, 0o666]


@pytest.mark.parametrize(
    "line",
    [
        "keygen --key key.pem --public new",
        "keygen --key new --public public.pem",
        "convert public.pem key.pem",
        "convert --set saber message.ct key.pem --format hex",
        "encaps --public public.pem --ciphertext key.pem",
        "encaps --public public.pem --ciphertext key.raw",
        "encaps --public public.pem --ciphertext key.hex",
        "encaps --public public.pem --ciphertext key.der",
        "encaps --public public.pem --ciphertext seed",
        "kat --count 1 --output key.pem",
    ],
)
def test_no_key_is_overwritten_without_force(cli, files, key, line):
    for format in ("raw", "hex", "der"):
        key.save(f"key.{format}", format)
    Path("seed").write_bytes(bytes(96))
    before = snapshot()
    cli(line).fails(4, "exists already; --force")
    assert snapshot() == before
    cli(line, "--force").ok()
    assert any(snapshot()[name] != data for name, data in before.items())


def test_a_ciphertext_replaces_a_ciphertext(cli, files):
    secret = cli("encaps --public public.pem --ciphertext message.ct").ok()
    assert cli("decaps --key key.pem --ciphertext message.ct").ok() == secret != files


@pytest.mark.parametrize(
    ("public", "status", "cause"),
    [
        ("nowhere/public", 4, "nowhere/public: No such file"),
        (".", 4, "Is a directory"),
        ("./key.pem", 2, "cannot both be"),
        ("link", 2, "cannot both be"),
    ],
)
def test_a_pair_is_written_whole_or_not_at_all(cli, files, public, status, cause):
    Path("link").symlink_to("key.pem")
    before = snapshot()
    cli("keygen --force --key key.pem --public", public).fails(status, cause)
    assert snapshot() == before


def test_a_full_disk_leaves_the_old_file(cli, files, monkeypatch):
    before = snapshot()
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    cli("keygen --force --key key.pem --public public.pem").fails(4, "key.pem: No space")
    assert snapshot() == before


def test_a_file_that_appears_meanwhile_is_kept(cli, monkeypatch):
    late = iter(["other", "b"])
    monkeypatch.setattr(os, "fsync", lambda _: Path(next(late)).touch())
    cli("keygen --key a --public b").fails(4, "b: exists already")
    assert snapshot() == {"other": b"", "b": b""}


def test_a_file_system_without_links(scratch, key, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    key.save("key.pem")
    assert snapshot() == {"key.pem": key.encode()}
    with pytest.raises(FileExistsError):
        saber_kem.PrivateKey.generate().save("key.pem")


def test_links_and_pipes_are_written_through(cli, files, key):
    Path("link").symlink_to("public.pem")
    cli("convert key.pem link --public --format der --force").ok()
    assert Path("link").is_symlink()
    assert Path("public.pem").read_bytes() == key.public_key().encode("der")

    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        cli("convert key.pem pipe").ok()
        assert pipe.read() == key.encode()
