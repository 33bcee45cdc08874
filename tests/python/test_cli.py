import hashlib
import itertools
import json
import os
import pty
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

import saber_kem
from saber_kem.sets import SETS
from tests.digests import DIGESTS

COMMAND = [sys.executable, "-m", "saber_kem"]
FORMATS = ("pem", "der", "raw", "hex", "c")


@pytest.mark.parametrize(("name", "format"), [*zip(SETS, itertools.cycle(FORMATS))])
def test_exchange(cli, name, format):
    assert cli(f"keygen --set {name} --format {format} --key k --public p").ok() == ""
    given = f"--set {name}" if format in ("raw", "hex") else ""
    secret = cli(f"encaps {given} --public p --ciphertext c").ok()
    assert re.fullmatch("[0-9a-f]{64}\n", secret)
    assert len(Path("c").read_bytes()) == SETS[name].ct_bytes
    assert cli(f"decaps {given} --key k --ciphertext c").ok() == secret


def test_a_seed_gives_its_key(cli, key):
    seed = bytes(range(96)).hex().encode()
    printed = cli("keygen --seed - --key k --public p --json", stdin=seed).ok()
    assert json.loads(printed) == {"set": "saber", "fingerprint": key.fingerprint()}
    assert key.load("k") == key
    cli("keygen --seed - --key a --public b", stdin=seed[2:]).fails(3, "standard input", "95 bytes")


def test_standard_streams_and_json(cli):
    pair = cli("keygen --key - --public -").ok().encode()
    Path("pair").write_bytes(pair)
    sent = cli("encaps --public - --ciphertext -", stdin=pair)
    assert cli("decaps --key pair --ciphertext -", stdin=sent.out).ok() == sent.err

    sent = json.loads(cli("encaps --public pair --ciphertext - --json").ok())
    Path("c").write_text(sent.pop("ciphertext"))
    assert json.loads(cli("decaps --key - --ciphertext c --json", stdin=pair).ok()) == sent

    secret = cli("encaps --public pair --ciphertext c --format hex").ok()
    assert len(Path("c").read_text()) == 2 * 1088 + 1
    assert cli("decaps --key pair --ciphertext c").ok() == secret


@pytest.mark.parametrize(("source", "target"), [*itertools.product(FORMATS, FORMATS)])
def test_convert(cli, key, source, target):
    line = f"convert - - --set saber --format {target}"
    assert cli(line, stdin=key.encode(source)).out == key.encode(target)
    for half in (key, key.public_key()):
        outcome = cli(line, "--public", stdin=half.encode(source))
        assert outcome.out == key.public_key().encode(target)


def test_convert_ciphertexts_and_refusals(cli, files, key):
    printed = cli("convert --set saber message.ct - --format hex").ok()
    assert bytes.fromhex(printed) == Path("message.ct").read_bytes()
    cli("convert --set saber message.ct -").fails(3, "never PEM")
    cli("convert --set saber message.ct - --public").fails(3, "no public key")
    cli("convert --set saber - -", stdin=key.encode("raw")[:-64] + bytes(64)).fails(3, "hash")


def test_inspect(cli, files, key):
    for name, kind, size in (("key.pem", "private key", 2304), ("public.pem", "public key", 992)):
        assert json.loads(cli("inspect --json", name).ok()) == {
            "kind": kind,
            "set": "saber",
            "possible_sets": None,
            "format": "pem",
            "bytes": size,
            "secret_bytes": 32,
            "fingerprint": key.fingerprint(),
            "valid": True,
            "problem": None,
        }
    assert re.search("ciphertext\npossible_sets +saber, saber-", cli("inspect message.ct").ok())
    assert re.search("ciphertext\nset +saber-r1\n", cli("inspect --set saber-r1 message.ct").ok())
    outcome = cli("inspect -", stdin=key.public_key().encode("raw"))
    outcome.fails(3, "a private key of lightsaber-plus1", "a public key of saber,", "--set")


def test_inspect_describes_an_invalid_key(cli, key):
    outcome = cli("inspect --set saber -", stdin=b"\7" + key.encode("raw")[1:])
    assert outcome.status == 3
    assert re.search(f"{key.fingerprint()}\nvalid +no\n", outcome.out.decode())
    assert re.fullmatch("saber-kem: standard input: .*out of range\n", outcome.err)


def test_sets(cli):
    listed = json.loads(cli("sets --json").ok())
    assert [entry["name"] for entry in listed] == list(SETS)
    assert len({entry["oid"] for entry in listed}) == len(SETS)
    assert re.search(r"\nsaber-plus3 +3 +992 +1440 +1088 +saber\+\n", cli("sets").ok())


@pytest.mark.parametrize("name", SETS)
def test_kat_writes_the_known_file_and_recognises_it(cli, name):
    written = cli("kat --set", name).ok().encode()
    assert hashlib.sha256(written).hexdigest() == DIGESTS[name]
    result = json.loads(cli("kat --check - --json", stdin=written).ok())
    assert result == {"set": name, "records": 100, "ok": True, "difference": None}


@pytest.mark.parametrize("field", ["seed", "pk", "sk", "ct", "ss"])
@pytest.mark.parametrize("record", [0, 2])
def test_kat_names_the_first_difference(cli, record, field):
    text = cli("kat --set saber# --count 4").ok()
    for found in list(re.finditer(f"\n{field} = ......", text))[record:][::3]:
        at = found.end()
        text = text[:at] + ("1" if text[at] == "0" else "0") + text[at + 1 :]
    Path("a.rsp").write_text(text)
    cause = f"a.rsp: record {record}: {field} differs first at byte 3"
    cli("kat --check a.rsp").fails(1, cause, "saber-sharp")
    difference = json.loads(cli("kat --check a.rsp --json").out)["difference"]
    assert (difference["record"], difference["field"]) == (record, field)


BAD_RSP = {
    "no line `count = 0`": lambda text: "# Saber\n",
    "record 1 has no ss": lambda text: text[:-100],
    "record 1, field ss: an odd number": lambda text: text[:-3],
    "line 10: expected `count = 1`": lambda text: text.replace("count = 1", "count = 2"),
    "line 11: expected `count = 1` before seed": lambda text: text.replace("count = 1", ""),
    "line 7: not a field": lambda text: text.replace("ct =", "cx ="),
    "record 0, field pk: line 5 has 'Z'": lambda text: text.replace("pk = ", "pk = Z"),
    "record 0, field seed: 49 bytes": lambda text: text.replace("seed = ", "seed = 00"),
    "1 records, not 2": lambda text: text[: text.index("count = 1")],
}


@pytest.mark.parametrize("cause", BAD_RSP)
def test_kat_refuses_a_malformed_file(cli, cause):
    Path("a.rsp").write_text(BAD_RSP[cause](cli("kat --count 2").ok()))
    cli("kat --count 2 --check a.rsp").fails(3, "a.rsp: ", cause)


def test_kat_answers_a_request_file(cli):
    answers = cli("kat --set saber+ --count 3").ok()
    Path("a.req").write_text(re.sub("(?m)^(#.*|((pk|sk|ct|ss) =).*)", r"\2", answers))
    cli("kat --check a.req").fails(3, "a.req: a request file", "--request")
    assert cli("kat --set saber+ --request a.req").ok() == answers
    cli("kat --request a.req --count 4").fails(3, "3 records, not 4")

    own = f"count = 0\nseed = {'07' * 48}\n".encode()
    answers = cli("kat --request -", stdin=own).ok()
    assert own.decode() in answers and cli("kat --check -", stdin=answers.encode()).ok()
    cli("kat --request -", stdin=own + b"count = 1\nseed = 07").fails(3, "record 1, field seed")


def test_kat_says_when_no_set_fits(cli):
    text = re.sub("(pk|sk|ct|ss) = ....", r"\1 = 0000", cli("kat --set firesaber --count 2").ok())
    cli("kat --check -", stdin=text.encode()).fails(1, "no supported set fits", "firesaber")
    assert json.loads(cli("kat --check - --json", stdin=text.encode()).out)["set"] is None


def test_kat_keeps_one_record_at_a_time(cli):
    cli("kat --count 1 --output short").ok()
    Path("lines").write_text("count = 0\npk = 00\n" + "00\n" * 2_000_000)
    Path("line").write_text("count = 0\npk = " + "00 " * 2_000_000)
    tracemalloc.start()
    try:
        cli("kat --count 300 --output long").ok()
        cli("kat --check long").ok()
        cli("kat --check line").fails(3, "line 2: over 256 KiB")
        assert tracemalloc.get_traced_memory()[1] < Path("long").stat().st_size / 2
        cli("kat --check lines").fails(3, "over 256 KiB")
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


def test_a_lack_of_memory_gives_one_line(cli, monkeypatch):
    monkeypatch.setattr("saber_kem.kat.seeds", lambda count: bytes(1 << 62))
    cli("kat").fails(4, "out of memory")


def test_kat_holds_a_file_to_a_named_set(cli):
    written = cli("kat --set saber-plus1 --count 1").out
    cli("kat --set saber-plus2 --check -", stdin=written).fails(1, "record 0: ct differs")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("", 2, "COMMAND"),
        ("keygen --key k", 2, "--public"),
        ("keygen --key= --public p", 2, "name is empty"),
        ("keygen --set darksaber --key k --public p", 2, "choose from lightsaber"),
        ("keygen --format der --key - --public -", 2, "cannot both be -"),
        ("keygen --json --key - --public p", 2, "standard output"),
        ("encaps --public public.pem --ciphertext public.pem", 2, "cannot both be"),
        ("decaps --key - --ciphertext -", 2, "cannot both be -"),
        ("kat --count 0", 2, "from 1 to 2000"),
        ("kat --json", 2, "needs --output"),
        ("kat --check a --output b", 2, "not both"),
        ("check", 2, "--port --command"),
        ("check --command true --timeout nan", 2, "seconds"),
        ("encaps --public key.pem --ciphertext c", 3, "key.pem: a private key, where a public"),
        ("inspect missing", 4, "missing: No such file"),
        ("inspect .", 4, ".: Is a directory"),
        ("inspect /dev/zero", 3, "/dev/zero: too large"),
        ("kat --check /dev/zero", 3, "/dev/zero: too large"),
    ],
)
def test_errors(cli, files, line, status, cause):
    cli(line).fails(status, cause)


def test_help_and_version(cli):
    assert cli("--version").ok() == f"saber-kem {saber_kem.__version__}\n"
    overview = cli("--help").ok()
    commands = re.findall(r"^    (\w+) ", overview, re.MULTILINE)
    assert "exit codes" in overview and "keygen" in commands
    for command in commands:
        assert f"examples:\n  saber-kem {command}" in cli(command, "--help").ok()


def test_endless_standard_input_is_refused(scratch):
    with subprocess.Popen(["yes", "00"], stdout=subprocess.PIPE) as source:
        done = subprocess.run([*COMMAND, "inspect", "-"], stdin=source.stdout, capture_output=True)
    assert done.returncode == 3
    assert done.stderr == b"saber-kem: standard input: too large: over 1 MiB\n"


def test_troubled_standard_output(files):
    def run(descriptor):
        line = [*COMMAND, "convert", "public.pem", "-", "--format", "der"]
        done = subprocess.run(line, stdout=descriptor, stderr=subprocess.PIPE, text=True)
        os.close(descriptor)
        return done.returncode, done.stderr

    reader, writer = os.pipe()
    os.close(reader)
    assert run(writer) == (141, "")
    full = os.open("/dev/full", os.O_WRONLY)
    assert run(full) == (4, "saber-kem: standard output: No space left on device\n")
    screen, terminal = pty.openpty()
    status, message = run(terminal)
    os.close(screen)
    assert status == 2 and "terminal" in message
