"""PEM armour (RFC 7468), read leniently."""

import base64
import re

from saber_kem._text import FormatError

_BEGIN = re.compile(r"-----\s?BEGIN\s([A-Z0-9\s]{1,60})-----")
_END = re.compile(r"-----\s?END\s([A-Z0-9\s]{1,60})-----")
# White space, a mail's quotation marks, and the line ends of a JSON string or a .env file.
_FILLER = re.compile(r"[\s>]+|\\[nr]")


def encode(label: str, der: bytes) -> bytes:
    body = base64.b64encode(der).decode()
    lines = (body[at : at + 64] for at in range(0, len(body), 64))
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()


def is_pem(text: str) -> bool:
    return "-----BEGIN" in text or bool(_BEGIN.search(text) or _END.search(text))


def blocks(text: str) -> list[tuple[str, str]]:
    """Each label with its body. Text around the blocks is ignored."""
    _, *parts = _BEGIN.split(text)
    if not parts:
        raise FormatError("the PEM has no whole BEGIN line; is the file cut short?")
    found = []
    for spaced_label, rest in zip(parts[::2], parts[1::2], strict=True):
        label, end = " ".join(spaced_label.split()), _END.search(rest)
        if not end or end[1].split() != label.split():
            raise FormatError(f"the PEM has no line END {label}; is the file cut short?")
        found.append((label, rest[: end.start()]))
    return found


def decode_body(body: str) -> bytes:
    try:
        return base64.b64decode(_FILLER.sub("", body), validate=True)
    except ValueError:
        raise FormatError("the PEM's base64 is damaged") from None
