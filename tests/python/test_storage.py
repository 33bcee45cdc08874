"""No write loses a key, or leaves half a file."""

import base64
import errno
import itertools
import os
import signal
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import saber_kem


def snapshot():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


def is_pair(private, public):
    return saber_kem.PrivateKey.load(private).public_key() == saber_kem.PublicKey.load(public)


def failing(number):
    def fail(*arguments, **options):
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
        "encaps --public public.pem --ciphertext key.c",
        "encaps --public public.pem --ciphertext key.b64",
        "encaps --public public.pem --ciphertext foreign.der",
        "encaps --public public.pem --ciphertext notes",
        "encaps --public public.pem --ciphertext annotated.ct",
        "convert public.pem message.ct",
        "kat --count 1 --output message.ct",
        "kat --count 1 --output annotated.rsp",
        "kat --count 1 --output key.pem",
    ],
)
def test_no_key_is_overwritten_without_force(cli, files, key, line):
    for format in ("raw", "hex", "der", "c"):
        key.save(f"key.{format}", format)
    Path("seed").write_bytes(bytes(96))
    Path("key.b64").write_bytes(base64.encodebytes(key.encode("der")))
    Path("foreign.der").write_bytes(b"\x30\x82\x04\x3c" + Path("message.ct").read_bytes()[4:])
    Path("notes").write_text("Not a ciphertext" * 68)
    Path("annotated.ct").write_text(f"# keep\n{Path('message.ct').read_bytes().hex()}")
    Path("annotated.rsp").write_text(cli("kat --count 1").ok() + "# keep")
    before = snapshot()
    cli(line).fails(4, "exists already; --force")
    assert snapshot() == before
    cli(line, "--force").ok()
    assert any(snapshot()[name] != data for name, data in before.items())


def test_a_ciphertext_replaces_a_ciphertext(cli, files):
    secret = cli("encaps --public public.pem --ciphertext message.ct").ok()
    assert cli("decaps --key key.pem --ciphertext message.ct").ok() == secret != files
    for flags in ("--format hex", "--format c", ""):
        cli(f"encaps --public public.pem --ciphertext message.ct {flags}").ok()


def test_an_empty_file_and_earlier_answers_are_replaced(cli):
    for name in "kpa":
        Path(name).touch()
    cli("keygen --key k --public p").ok()
    assert mode("k") == 0o600 and is_pair("k", "p")
    for flags in ("--set saber+ --count 2", "--count 1"):
        cli(f"kat --output a {flags}").ok()
        assert Path("a").read_text() == cli(f"kat {flags}").ok()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert key.pem key.pem --public", "would lose the private key"),
        ("convert key.pem hard --public", "would lose the private key"),
        ("convert soft ./key.pem --public", "would lose the private key"),
        ("convert - key.pem --public", "would lose the private key"),
        ("convert key.pem key.pem --format raw", "would lose the name of its set"),
        ("convert annotated annotated --format der", "would lose its other text"),
        ("encaps --public annotated --ciphertext annotated", "cannot both be"),
        ("encaps --public hard --ciphertext soft", "cannot both be"),
        ("keygen --seed key.pem --key k --public hard", "cannot both be"),
        ("kat --request key.pem --output soft", "cannot both be"),
    ],
)
def test_no_flag_makes_an_input_its_own_lossy_output(cli, files, key, line, cause):
    Path("soft").symlink_to("key.pem")
    Path("hard").hardlink_to("key.pem")
    Path("annotated").write_bytes(b"The passphrase is sesame.\n" + key.encode())
    before = snapshot()
    cli(line, "--force", stdin=key.encode()).fails(2, cause)
    assert snapshot() == before


def test_a_file_may_be_converted_in_place_without_loss(cli, files, key):
    for format in ("der", "c", "pem"):
        cli(f"convert key.pem key.pem --force --format {format}").ok()
        assert Path("key.pem").read_bytes() == key.encode(format)


def test_an_input_may_be_appended_to(cli, files, key):
    with Path("key.pem").open("ab") as file:
        cli("convert key.pem --public", f"/dev/fd/{file.fileno()}").ok()
    assert Path("key.pem").read_bytes() == key.encode() + key.public_key().encode()


def test_a_descriptor_is_written_to_and_never_replaced(cli, files, key):
    Path("log").write_text("earlier\n")
    with Path("log").open("ab") as log, Path("new").open("wb") as new:
        Path("link").symlink_to(f"/proc/self/fd/{log.fileno()}")
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log) as other:
            for name in (f"/dev/fd/{log.fileno()}", "link", f"/proc/{other.pid}/fd/1"):
                cli("convert public.pem --force", name).ok()
        cli("convert key.pem", f"/dev/fd/{new.fileno()}").ok()
    assert Path("log").read_bytes() == b"earlier\n" + 3 * key.public_key().encode()
    assert (Path("new").read_bytes(), mode("new")) == (key.encode(), 0o600)
    cli("convert key.pem /dev/fd/999").fails(4, "Bad file descriptor")


@pytest.mark.parametrize(
    ("ending", "status", "length"),
    [
        ("/dev/stdout >> out 2> secret", 0, 1 + 1088),
        ("/dev/fd/3 >> out 3>&1 2> secret", 0, 1 + 1088),
        ("- >> out 2>&-", 4, 1),
        ("- >> out 2>&1", 2, None),
        ("out --force >> out", 2, 1),
        ("out --force > /dev/full", 4, 1),
    ],
)
def test_a_secret_never_joins_the_ciphertext(files, key, ending, status, length):
    Path("out").write_text("x")
    line = f"{sys.executable} -m saber_kem encaps --public public.pem --ciphertext {ending}"
    assert subprocess.run(line, shell=True, capture_output=True).returncode == status
    out = Path("out").read_bytes()
    assert len(out) == length if length else out.startswith(b"xsaber-kem: the secret would join")
    if not status:
        assert Path("secret").read_text().strip() == key.decapsulate(out[1:]).hex()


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


KEYGEN = "keygen --force --key key.pem --public public.pem"
STEPS = ("open", "write", "fsync", "link", "replace", "unlink")


def at_step(patch, number, action):
    """Runs `action` before that call of the system, and gives the calls so far."""
    calls = []

    def wrap(name, call):
        def wrapped(*arguments, **options):
            calls.append(name)
            if len(calls) == number:
                action()
            return call(*arguments, **options)

        return wrapped

    for name in STEPS:
        patch.setattr(os, name, wrap(name, getattr(os, name)))
    return calls


@pytest.fixture(params=["nameless files", "named files", "no links"])
def file_system(request, monkeypatch):
    if request.param != "nameless files":
        monkeypatch.setattr(os, "O_TMPFILE", 0)  # with which the call fails
    if request.param == "no links":
        monkeypatch.setattr(os, "link", failing(errno.EPERM))


@pytest.mark.parametrize("old", [True, False], ids=["over a pair", "anew"])
@pytest.mark.parametrize("mishap", ["error", "SIGINT", "SIGTERM"])
def test_a_mishap_at_any_step_leaves_the_old_pair_or_the_new(cli, file_system, mishap, old):
    main, moments = threading.get_ident(), []

    def happen():
        if mishap == "error":
            failing(errno.EIO)()
        signal.pthread_kill(main, getattr(signal, mishap))

    def die(*_):  # by default nothing would run after SIGTERM, so this is what it would leave
        moments.append(snapshot())
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGTERM, die)
    try:
        for number in itertools.count(1):
            for name in snapshot():
                Path(name).unlink()
            if old:
                cli(KEYGEN).ok()
            before = snapshot()
            with pytest.MonkeyPatch.context() as patch:
                calls = at_step(patch, number, happen)
                status = cli(KEYGEN).status
            after = snapshot()
            assert not moments or moments.pop() == after
            if after == before:
                assert status, calls
            else:
                assert set(after) == {"key.pem", "public.pem"}, calls[:number]
                assert is_pair("key.pem", "public.pem") and (mishap != "error" or not status)
            if len(calls) < number:
                break
    finally:
        signal.signal(signal.SIGTERM, usual)
    assert number > 10


def test_nothing_has_a_name_while_the_disk_is_awaited(cli, monkeypatch):
    """So that even SIGKILL leaves no copy of the key."""
    try:
        os.close(os.open(".", os.O_TMPFILE | os.O_RDWR))
    except OSError:
        pytest.skip("this file system has no nameless files")
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(snapshot()))
    cli(KEYGEN).ok()
    assert seen[:2] == [{}, {}]


def test_a_rival_at_any_step_leaves_one_pair(cli, files, monkeypatch):
    """The rival either runs through, or is found waiting for its turn."""
    from saber_kem._cli import main

    paused = threading.Event()
    monkeypatch.setattr("saber_kem._storage.time.sleep", lambda _: paused.set())

    def overtake():
        rival.start()
        paused.wait()

    for number in itertools.count(1):
        paused.clear()
        rival = threading.Thread(target=lambda: (main(KEYGEN.split()), paused.set()))
        with pytest.MonkeyPatch.context() as patch:
            calls = at_step(patch, number, overtake)
            assert main(KEYGEN.split()) == 0
            if len(calls) < number:
                break
            rival.join()
        assert len(snapshot()) == 3 and is_pair("key.pem", "public.pem"), number
    assert number > 10


def test_a_failing_stream_takes_the_other_half_back(cli, files):
    before = snapshot()
    cli("keygen --force --key key.pem --public /dev/full").fails(4, "/dev/full: No space")
    cli("keygen --force --key /dev/full --public public.pem").fails(4, "/dev/full: No space")
    cli("keygen --key - --public public.pem").fails(4, "exists already")
    assert snapshot() == before


def test_a_file_that_appears_meanwhile_is_kept(cli, monkeypatch):
    def link(source, target, real=os.link, **options):
        if Path(target).name == "b":
            Path("b").write_text("another's")
        real(source, target, **options)

    monkeypatch.setattr(os, "link", link)
    cli("keygen --key a --public b").fails(4, "b: exists already")
    assert snapshot() == {"b": b"another's"}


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
