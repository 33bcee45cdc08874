"""Tells a device's replies from the other lines that it prints, and keeps them in step with the
requests. The protocol has no sequence numbers, so `info` serves as the landmark."""

import re
import time
from collections import Counter, deque
from collections.abc import Callable

from saber_kem._link import Link
from saber_kem._text import printable, without_numbers

_PATIENCE = 0.25  # seconds before a question that takes no work is asked again, doubled each time
_QUIET = 0.05  # seconds without a line, after which a device that logs is taken to listen

# A reply may follow a glitch or a colour code, and one with hex even the end of a log line.
_REPLY = re.compile(
    r"(?:^|[^\t -~]|\x1b\[[0-9;]*[A-Za-z]|\S(?=ok [0-9a-fA-F]{64}))"
    r"((?:ok|error)(?: .*)?|ready \S+)$"
)
OUTPUT = re.compile("ok +[0-9a-fA-F]{32}")
_INFO = re.compile(rf"(?!{OUTPUT.pattern})ok +\S+ +(?=v?\d|.*saber)\S+ .+")


class DeviceError(Exception):
    """The device did not do as it was asked."""


class LinkError(DeviceError):
    """The device is silent, dead or out of reach, so further requests are useless."""


class Dialogue:
    def __init__(self, link: Link, on_noise: Callable[[str], object] | None) -> None:
        self.info = ""  # the reply to `info`
        self.passed_over = 0
        self._link, self._on_noise = link, on_noise
        self._noisy, self._last_noise = False, ""
        self._lookalikes: Counter[str] = Counter()  # log lines that begin as a reply does

    def attach(self, timeout: float) -> None:
        """Works whether the device is long since running, or still starting and deaf. Its answer
        must come twice alike, since a set whose name was garbled would go unchecked."""
        start = time.monotonic()
        while (reply := self._probe(_INFO.fullmatch, start, timeout)[-1]) != self.info:
            self.info = reply
        self._noisy = False

    def ask(self, text: str, timeout: float) -> str | None:
        """The first reply to `text`, or None if none comes in time."""
        for stale in self.await_quiet():
            self.disown(stale)
        return self.ask_at_once(text, timeout)

    def ask_at_once(self, text: str, timeout: float) -> str | None:
        self._link.send(text)
        deadline = time.monotonic() + timeout
        while (reply := self._next_reply(text, deadline)) == self.info and "info" not in text:
            pass  # it answers an `info` that was asked again too soon
        if reply is None:
            self._lookalikes.clear()  # one of them may have been the reply after all
            self._link.end_line()
        return reply

    def get_in_step(self, timeout: float) -> list[str]:
        """Gives the replies that were still to come."""
        self._noisy = True
        return self._probe(self.info.__eq__, time.monotonic(), timeout)[:-1]

    def await_quiet(self) -> list[str]:
        """A device may miss bytes while it logs. Gives the replies that came meanwhile."""
        replies, end = [], time.monotonic() + 20 * _QUIET
        while self._noisy and (now := time.monotonic()) < end:
            before = self.passed_over
            if reply := self._next_reply("info", now + _QUIET):
                replies.append(reply)
            elif self.passed_over == before:
                break
        return replies

    def disown(self, line: str) -> None:
        """It looked like a reply, and was none. After a second time, its like are passed over."""
        if line != self.info and not OUTPUT.match(line):
            self._lookalikes[without_numbers(line)] += 1
        self._pass_over(line)

    def silence(self, request: str, timeout: float) -> LinkError:
        cause = f"timed out: no answer to {quote(first_word(request))} in {timeout:g} s"
        if self._last_noise:
            cause += f"; the last line that was no reply: {quote(self._last_noise)}"
        return LinkError(cause)

    def _probe(self, is_info: Callable[[str], object], start: float, timeout: float) -> list[str]:
        """Asks `info` until no reply is outstanding, and gives those that came, that one last.

        A UART may hold just one byte while the device sends, so two lines never go together: a
        first line end, to finish a broken request, would leave a new stray byte each time. A line
        that had to be sent again may yet be answered twice, so a line that is no request follows,
        and the two take turns until one is answered at once.
        """
        replies: deque[str] = deque(maxlen=64)
        patience, line, sent, due, info = min(_PATIENCE, timeout / 4), "info", 0, 0.0, ""
        while (now := time.monotonic()) < start + timeout:
            if now >= due:
                if sent:
                    patience *= 2
                else:
                    replies += self.await_quiet()
                self._link.send(line + "\n")
                sent, due = sent + 1, time.monotonic() + patience
            if not (reply := self._next_reply(line, min(due, start + timeout))):
                if line == "sync":
                    self._lookalikes.clear()  # its answer may be among them
                continue
            if first_word(reply) == "ready":
                if not replies:  # it was deaf until now, and for how long says nothing of its speed
                    patience, due = _PATIENCE / 2, 0.0
            elif bool(is_info(reply)) == (line == "info"):
                info = reply if line == "info" else info
                if sent == 1:
                    return [*replies, *self.await_quiet(), info]
                line, sent, due = "sync" if line == "info" else "info", 0, 0.0
            replies.append(reply)
            self._noisy = True
        raise self.silence(line, timeout)

    def _next_reply(self, request: str, deadline: float) -> str | None:
        if self._link.closed:
            raise LinkError("the device is closed")
        what = quote(first_word(request))
        try:
            while line := self._link.receive(deadline):
                match = _REPLY.search(line)
                if match and self._lookalikes[without_numbers(match[1])] < 2:
                    if match.start(1):
                        self._pass_over(line[: match.start(1)])
                    return match[1]
                self._pass_over(line)
        except EOFError:
            raise LinkError(f"the device went away before it answered {what}") from None
        except OverflowError:
            raise LinkError(f"the answer to {what} has no end") from None
        return None

    def _pass_over(self, line: str) -> None:
        self.passed_over += 1
        self._noisy, self._last_noise = True, line
        if self._on_noise:
            self._on_noise(printable(line))


def first_word(line: str) -> str:
    return line.strip().partition(" ")[0]


def quote(text: str) -> str:
    return ascii(text if len(text) <= 60 else text[:57] + "...")
