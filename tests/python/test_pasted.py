"""Keys and ciphertexts as they are pasted from source code, logs, dumps and JSON."""

import base64
import json
import re
import subprocess
import textwrap
from pathlib import Path
from random import Random

import pytest

import saber_kem
from saber_kem.sets import SETS

SABER = SETS["saber"]


def rows(data, width):
    return [(at, data[at : at + width]) for at in range(0, len(data), width)]


def listed(form, data, separator=", ", width=12):
    lines = (separator.join(form % byte for byte in row) for _, row in rows(data, width))
    return (separator.rstrip() + "\n  ").join(lines)


def signed(data):
    return memoryview(data).cast("b").tolist()


def b64(data):
    return base64.b64encode(data).decode()


def shown(row):
    return re.sub(rb"[^ -~]", b".", row).decode()


def dump(form, width=16):
    return lambda data: "".join(form(at, row) + "\n" for at, row in rows(data, width))


def od(*flags):
    return lambda data: subprocess.check_output(["od", *flags], input=data).decode()


def little_endian(row):
    return " ".join(word[::-1].hex() for _, word in rows(row, 4))


xxd = dump(lambda at, row: f"{at:08x}: {row.hex(' ', -2):39}  {shown(row)}")

FORMS = {
    "base64": lambda d: base64.encodebytes(d).decode(),
    "base64 on one line": b64,
    "base64 in a mail": lambda d: f"Hello,\n\n{textwrap.fill(b64(d), 64)}\n\nThanks\n",
    "base64 quoted": lambda d: textwrap.indent(base64.encodebytes(d).decode(), "> "),
    "base64 echoed": lambda d: " ".join(base64.encodebytes(d).decode().split()),
    "base64 for URLs": lambda d: base64.urlsafe_b64encode(d).decode().rstrip("="),
    "base64 in .env": lambda d: f"PORT=8080\nexport KEY={b64(d)}\nDEBUG=1\n",
    "base64 in YAML": lambda d: (
        "key: |\n" + textwrap.indent(textwrap.fill(b64(d)), "  ") + "\nx: 1"
    ),
    "base64 in PHP's JSON": lambda d: json.dumps({"k": b64(d)}).replace("/", "\\/"),
    "base64 with escaped line ends": lambda d: json.dumps(base64.encodebytes(d).decode()),
    "xxd -i": lambda d: (
        f"unsigned char k_bin[] = {{\n  {listed('0x%02x', d)}\n}};\nunsigned k_len = {len(d)};\n"
    ),
    "C without zeros": lambda d: f"static const uint8_t k[{len(d)}] = {{{listed('0x%X', d)},}};",
    "C in decimal": lambda d: f"#include <stdint.h>\nuint8_t k[] = {{{listed('%3dU', d)}}};",
    "C with comments": lambda d: (
        f"/* old: {{{listed('0x%02x', d[::-1])}}} */\nuint8_t k[] = {{ // it's new (v2)\n"
        + "".join(f"/* {at} */ {listed('0x%02x', row)}, //{at}\n" for at, row in rows(d, 8))
        + "};"
    ),
    "a C macro": lambda d: "#define K { \\\n" + listed("0x%02x", d).replace("\n", " \\\n") + " }",
    "a C string": lambda d: (
        'char k[] = "' + listed(r"\x%02x", d, "").replace("\n  ", '"\n"') + '";'
    ),
    "an array's inside": lambda d: listed("0x%x", d),
    "printf %x": lambda d: listed("%x", d, " ") + " ",
    "printf %x with colons": lambda d: "key " + listed("%x", d, ":", 9999),
    "Rust": lambda d: f"const K: [u8; {len(d)}] = [{listed('0x%02xu8', d)}];",
    "Rust's debug hex": lambda d: f"[{listed('%02x', d, width=9999)}]",
    "Go's Println": lambda d: f"2026/01/02 15:04:05 [{' '.join(map(str, d))}]",
    "Java": lambda d: f"byte[] k = {{{listed('(byte) 0x%02x', d)}}};",
    "Java's toString": lambda d: str(signed(d)),
    "Python's repr": lambda d: f">>> k\n{d!r}\n>>> ",
    "Python in lines": lambda d: "k = (\n" + "".join(f"    {r!r}\n" for _, r in rows(d, 20)) + ")",
    "Python's hexlify": lambda d: repr(d.hex().encode()),
    "joined strings": lambda d: "String k = " + " +\n".join(f'"{r.hex()}"' for _, r in rows(d, 32)),
    "JSON numbers": lambda d: json.dumps({"type": "Buffer", "data": list(d)}, indent=2),
    "JSON hex": lambda d: json.dumps({"id": 7, "sha256": "ab" * 32, "value": d.hex()}),
    "quotes": lambda d: f"'{d.hex()}'",
    "a name": lambda d: f"value = {d.hex().upper()}\ndone\n",
    "a name, folded": lambda d: "\n".join(textwrap.wrap(f"value={d.hex()}", 80)),
    "OpenSSL's text": lambda d: f"Saber:\nvalue:\n  {listed('%02x', d, ':', 15)}\nOID: x\n",
    "a log": lambda d: f"\0\0boot\n12:00:01.5 \x1b[32mINFO\x1b[0m got {d.hex(' ')} ok\nbye\n",
    "a log in lines": dump(lambda at, row: f"I ({at + 95}) main: {row.hex(' ')} "),
    "a log in lines of hex": dump(lambda at, row: f"[{at / 7:8.3f}] tx: {row.hex()}", 30),
    "xxd": lambda d: f"$ xxd k.bin\n{xxd(d)}$ ",
    "xxd from a web page": lambda d: xxd(d).replace(" ", "\u00a0"),
    "xxd -g0 -c 10": dump(lambda at, row: f"{at:08x}: {row.hex():20}  {shown(row)}", 10),
    "od in numbers": od("-An", "-v", "-tu1"),
    "numbers in a log": lambda d: f"key: {listed('%d', d)}\nend",
    "xxd -e": dump(lambda at, row: f"{at:08x}: {little_endian(row):35}  {shown(row)}"),
    "hexdump -C": lambda d: (
        dump(lambda at, r: f"{at:08x}  {r[:8].hex(' ')}  {r[8:].hex(' '):23}  |{shown(r)}|")(d)
        + f"{len(d):08x}\n"
    ),
    "od": od("-tx1"),
    "od in decimal": od("-Ad", "-tx1z"),
    "od without addresses": od("-An", "-v", "-tx1"),
    "gdb": dump(lambda at, r: f"{0x20000F00 + at:#x} <k+{at}>:\t" + listed("0x%02x", r, "\t"), 8),
    "a logger's dump": dump(lambda at, r: f"[ 1.25] k: {at:08x}: {r.hex(' '):47}  {shown(r)}"),
}


def each(forms):
    return pytest.mark.parametrize("form", forms.values(), ids=forms.keys())


def read(text, kind=None, params=SABER):
    from saber_kem import _contents, _formats  # they need the extension

    return _formats.decode(text.encode(), kind and _contents.Kind[kind], params).data


@each(FORMS)
def test_every_kind_is_read(key, form):
    from saber_kem._bare import decode_seed

    sk, pk = key.private_bytes_raw(), key.public_key().public_bytes_raw()
    assert read(form(sk), "PRIVATE") == sk
    assert read(form(pk).replace("\n", "\r\n")) == pk
    assert read(form(key.encode("der")), params=None) == sk
    seed = Random(0).randbytes(96)
    assert decode_seed(form(seed).encode()) == seed
    for number in range(5):
        ct = Random(number).randbytes(1088)
        assert read(form(ct), "CIPHERTEXT") == ct


@each(FORMS)
def test_a_text_that_has_lost_a_part_is_never_misread(form, long_run):
    """Above all a private key, whose parts can have the lengths of the other kinds."""
    data = Random(1).randbytes(SABER.sk_bytes - 1) + b"\1"  # nothing shows a cut in a last number
    text, random = form(data), Random(2)
    lines = text.splitlines(keepends=True)
    damaged = [text[:-cut] for cut in range(1, 7)]
    for at in random.choices(range(len(lines)), k=100 if long_run else 2):
        damaged.append("".join(lines[:at] + lines[at + 1 :]))
    for at in range(len(lines) * 42 // 100, len(lines) * 44 // 100 + 2)[: None if long_run else 3]:
        damaged.append("".join([*lines[:at], "watchdog fed\n", *lines[at:]]))
    for text in damaged:
        try:
            assert read(text) == data
        except ValueError as error:
            assert str(error).isprintable()


def test_a_dump_may_leave_out_repeated_rows():
    ct = bytes(400) + Random(0).randbytes(288) + b"\xff" * 400
    assert "*" in od("-tx1")(ct) and read(od("-tx1")(ct)) == ct
    assert read(od("-Ax", "-tx1")(bytes(1088))) == bytes(1088)


def test_one_record_or_reply_serves_as_every_kind(cli, files):
    record = cli("kat --count 1").ok()
    Path("record").write_text(record)
    secret = re.search(r"ss = (\w+)", record)[1].lower() + "\n"
    assert cli("decaps --set saber --key record --ciphertext record").ok() == secret
    pk, sk = (re.search(rf"{name} = (\w+)", record)[1].lower() for name in ("pk", "sk"))
    reply = f"ok {pk} {sk} cycles=5"
    assert [read(reply, kind).hex() for kind in ("PUBLIC", "PRIVATE", None)] == [pk, sk, sk]

    sent = cli("encaps --public public.pem --ciphertext - --json").ok()
    printed = cli("decaps --key key.pem --ciphertext -", stdin=sent.encode()).ok()
    assert printed.strip() == json.loads(sent)["secret"]


def swap_lines(text):
    first, second, third, *rest = text.splitlines(keepends=True)
    return "".join([first, third, second, *rest])


AMBIGUOUS = {
    "words of 2 bytes, whose byte order": od("-x"),
    "words of 4 bytes, whose byte order": lambda d: ", ".join(
        f"0x{w.hex()}" for _, w in rows(d, 4)
    ),
    "array holds words": lambda d: str(memoryview(d).cast("I").tolist()),
    "may be octal, decimal or hex": lambda d: f"{{{listed('%03o', d)}}}",
    "may be decimal or hex": lambda d: " ".join(str(byte % 100) for byte in d),
    "holds '...', which is no number": lambda d: f"[{listed('%d', d[:100])}, ...]",
    "array has no end": lambda d: f"{{{listed('%d', d)}",
    "line 2: the dump's address": lambda d: swap_lines(xxd(d)),
    "odd number of hex digits": lambda d: listed("0x%02x", d)[:-1],
    "odd number of hex digits (1983)": lambda d: d.hex(" ")[:300] + d.hex(" ")[301:],
    "line 2 has 'l'": lambda d: f"pk:\n{d.hex()[:99]}l{d.hex()[100:]}",
    "line 1 has '?'": lambda d: f"{d[:500].hex(' ')} ?? {d[501:].hex(' ')}",
    "2 different public keys in one file, as on lines 1 and 2": lambda d: (
        f"old = {d.hex()}\nnew = {d[::-1].hex()}"
    ),
    "of different pairs": lambda d: f"pk = {d.hex()}\nsk = {Random(0).randbytes(2304).hex()}",
    "calls it a private key, where a public": lambda d: f'"secretKey": "{d.hex()}"',
    "says that its set is saber-r1, not saber": lambda d: json.dumps(
        {"set": "saber-r1", "k": d.hex()}
    ),
    "line 3 begins another value": lambda d: f"key {d.hex()}\nwatchdog fed\n{(d + d[:320]).hex()}",
    "of 2 values, none fits; from line 2: wrong length: 991": lambda d: (
        f"sk = {(d * 3).hex()}\npk = {d[1:].hex()}"
    ),
    "no hex, base64 or array": lambda d: "404 Not Found",
    "over 1000 values": lambda d: f"x {d.hex()[:32]};\n" * 1001,
}


@pytest.mark.parametrize("cause", AMBIGUOUS)
def test_an_unclear_text_is_refused_with_its_cause(key, cause):
    text = AMBIGUOUS[cause](key.public_key().public_bytes_raw())
    with pytest.raises(ValueError, match=re.escape(cause)):
        saber_kem.PublicKey.decode(text, "saber")


def test_the_c_that_is_written_compiles_to_the_bytes(cli, key):
    key = key.from_seed("saber+", bytes(96))
    cli("convert - public.c --public --format c", stdin=key.encode()).ok()
    assert saber_kem.PublicKey.load("public.c") == key.public_key()
    Path("main.c").write_text(
        '#include <stdio.h>\n#include "public.c"\nint main(void) {\n'
        "    return !fwrite(saber_plus3_public_key, sizeof saber_plus3_public_key, 1, stdout);\n}\n"
    )
    subprocess.run(["cc", "-std=c99", "-Wall", "-pedantic", "-Werror", "main.c"], check=True)
    assert subprocess.check_output("./a.out") == key.public_key().public_bytes_raw()
