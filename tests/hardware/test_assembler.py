import re

import pytest

from tests.hardware.cases import LIGHT
from tools.hw import asm, generate


@pytest.fixture
def assemble(tmp_path):
    def from_text(text, room=128):
        source = tmp_path / "program.s"
        source.write_bytes(text if isinstance(text, bytes) else text.encode())
        return asm.assemble(source, LIGHT, room)

    return from_text


def test_fields_land_where_the_manual_says(assemble):
    words = assemble("multiply 0x155, 2, 1, 1, 0\ncopy 3, 1023, 63\nend")
    assert words == [
        0x26 << 26 | 0b100110 << 20 | 0x155 << 10,
        0x38 << 26 | 63 << 20 | 3 << 10 | 1023,
        0,
    ]


def test_directives(assemble):
    text = ".set N, L + 1\n.for i, 0, N\n.if i % 2 == 0\nwait i # even\n.end\n.end\nend"
    assert assemble(text) == assemble("wait 0\nwait 2\nend")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(assemble, encoding, newline):
    text = newline.join(["# μ", "", "\tclear  1 ,2 ", "end", ""])
    assert assemble(text.encode(encoding)) == assemble("clear 1, 2\nend")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\njump 3\nend", "program.s:2: cannot make sense of 'jump'"),
        ("\x1b[0m\nend", r"cannot make sense of '\x1b[0m'"),
        ("wait 1\u200b\nend", r"cannot evaluate '1\u200b'"),
        ("sample\nend", "sample takes: secret"),
        ("sample 4\nend", "secret is 4, not from 0 to 3"),
        ("digest 0, 0\nend", "words is 0, not from 1 to 255"),
        ("clear KEY, 1\nend", "unknown name 'KEY'"),
        ("clear 1 +, 1\nend", "cannot evaluate '1 +'"),
        ("clear 1 % 0, 1\nend", "cannot evaluate"),
        ("clear len(L), 1\nend", "cannot evaluate"),
        (".for i, 0, 2\nend", "no .end closes"),
        (".for i, 0, 99999999\n.end\nend", "run too long"),
        (".include missing.inc\nend", "missing.inc"),
        (".include program.s\nend", "recursion"),
        ("sha3_256 0, 1, 0, 1\nend", "no sha3_256 to continue"),
        ("shake128 0, 17, 1, 1\nend", "at most 16 words"),
        ("wait 0", "must be 'end'"),
        ("wait 0\n.resume\nend", "before the first instruction"),
        ("", "must be 'end'"),
        ("wait 0\n" * 128 + "end", "129 instructions, but room for 128"),
        (b"\x80\x81\nend", "program.s"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_mistakes_are_named(assemble, text, message):
    with pytest.raises(asm.AssemblyError, match=re.escape(message)):
        assemble(text)


def test_generated_files_are_current():
    stale = [path.name for path, text in generate.generate().items() if path.read_text() != text]
    assert not stale, "run `make generate`"
