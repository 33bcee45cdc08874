"""The suite behind `saber-kem check`: holds any device against the model."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from typing import NamedTuple

from saber_kem import kat, model
from saber_kem.device import Device, DeviceError, LinkError
from saber_kem.sets import SETS, ParameterSet

RECORDS = 3
REJECTIONS = 6


class Result(NamedTuple):
    group: str  # "known answers", "rejections", "bad lines" or "cycles"
    name: str
    failure: str | None


@dataclass
class Report:
    sets: list[str]
    results: list[Result] = field(default_factory=list)
    # By set and operation, the count of each reply that had one.
    cycles: dict[str, dict[str, list[int]]] = field(default_factory=dict)

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.failure]


def run(
    device: Device,
    sets: Iterable[str] | None = None,
    *,
    records: int = RECORDS,
    rejections: int = REJECTIONS,
    bad_lines: bool = True,
    jitter: int = 0,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """Checks the given sets, or else all that the device has and this package knows.

    Each set gets `records` known answers and `rejections` altered ciphertexts. Where cycles are
    reported, those of one operation may differ by `jitter` at most. A wrong reply is a failure in
    the report; a silent or dead device raises LinkError.
    """
    offered = [name for name in device.info.sets if name in SETS]
    report = Report(list(dict.fromkeys(offered if sets is None else sets)))
    missing = [name for name in report.sets if name not in offered]
    if missing or not report.sets:
        wanted = ", ".join(missing) or "any known set"
        raise DeviceError(f"the device lacks {wanted}; it has {', '.join(device.info.sets)}")

    suites = [_Suite(device, SETS[name], report) for name in report.sets]
    checks: list[_Check] = []
    for suite in suites:
        checks += [*suite.known_answers(records), *suite.rejections(rejections)]
    if bad_lines:
        checks += suites[0].bad_lines()
    for done, (group, name, check) in enumerate(checks):
        progress(done, len(checks))
        try:
            check()
        except LinkError as error:
            raise LinkError(f"{name}: {error}") from None
        except DeviceError as error:
            report.results.append(Result(group, name, str(error)))
        else:
            report.results.append(Result(group, name, None))
    progress(len(checks), len(checks))
    for suite in suites:
        report.results += suite.cycle_results(jitter)
    return report


class _Check(NamedTuple):
    group: str
    name: str
    run: Callable[[], None]  # raises DeviceError if the device is wrong


@cache
def _record(params: ParameterSet, seed: bytes) -> kat.Record:
    return kat.derive(partial(model.keygen, params), partial(model.encaps, params), seed)


class _Suite:
    """The checks of one set."""

    def __init__(self, device: Device, params: ParameterSet, report: Report) -> None:
        self.device, self.params, self.report = device, params, report
        self.first = _record(params, kat.seeds(1)[0])
        self.counts: dict[str, list[int | None]] = {}  # by operation, for each reply

    def known_answers(self, count: int) -> Iterator[_Check]:
        for index, seed in enumerate(kat.seeds(count)):
            for step in (self.keygen, self.encaps, self.decaps):
                name = f"{self.params.name} record {index} {step.__name__}"
                yield _Check("known answers", name, partial(step, seed))

    def rejections(self, count: int) -> Iterator[_Check]:
        """Single flipped bits, the edges of b' and cm first; a flawed compare skips those."""
        ct = self.first.ct
        bits, split = 8 * len(ct), 8 * 320 * self.params.rank
        flips = [bits - 1, 0, split - 1, split, *Random(0).choices(range(bits), k=count)]
        number = int.from_bytes(ct, "little")
        altered = [(f"bit {bit} flipped", number ^ 1 << bit) for bit in flips]
        altered[4:4] = [("all zeros", 0), ("all ones", 2**bits - 1)]
        for name, value in altered[:count]:
            check = partial(self.reject, value.to_bytes(len(ct), "little"))
            yield _Check("rejections", f"{self.params.name} ciphertext, {name}", check)

    def bad_lines(self) -> Iterator[_Check]:
        name, coins = self.params.name, kat.coins(self.first.seed)[0].hex()
        pk, sk, ct = self.first.pk.hex(), self.first.sk.hex(), self.first.ct.hex()
        lines = {
            "an unknown request": "frobnicate",
            "bytes that are not text": "\x00\x7f\x80\xff",
            "an unknown set": f"keygen darksaber {coins}",
            "no set": "keygen",
            "a missing field": f"encaps {name} {pk}",
            "an extra field": f"keygen {name} {coins} 00",
            "an odd number of digits": f"keygen {name} {coins[:-1]}",
            "a digit that is not hex": f"keygen {name} {coins[:-1]}g",
            "short coins": f"keygen {name} {coins[:-2]}",
            "a long public key": f"encaps {name} {pk}00 {coins[:64]}",
            "a short ciphertext": f"decaps {name} {sk} {ct[:-2]}",
            "a secret key out of range": f"decaps {name} 07{sk[2:]} {ct}",
            "an overlong line": f"keygen {name} {'ab' * 6000}",
        }
        for what, line in lines.items():
            yield _Check("bad lines", what, partial(self.refuse, line))
        lenient = f"\n\r\nkeygen {name} {coins.upper()}\r\n"
        yield _Check("bad lines", "empty lines, upper case and CRLF", partial(self.accept, lenient))

    def keygen(self, seed: bytes) -> None:
        record = _record(self.params, seed)
        pk, sk = self.device.keygen(self.params.name, kat.coins(seed)[0])
        self.note_cycles("keygen")
        _compare("pk", pk, record.pk)
        _compare("sk", sk, record.sk)

    def encaps(self, seed: bytes) -> None:
        record = _record(self.params, seed)
        ss, ct = self.device.encaps(self.params.name, record.pk, kat.coins(seed)[1])
        self.note_cycles("encaps")
        _compare("ct", ct, record.ct)
        _compare("ss", ss, record.ss)

    def decaps(self, seed: bytes) -> None:
        record = _record(self.params, seed)
        ss = self.device.decaps(self.params.name, record.sk, record.ct)
        self.note_cycles("decaps")
        _compare("ss", ss, record.ss)

    def reject(self, ct: bytes) -> None:
        ss = self.device.decaps(self.params.name, self.first.sk, ct)
        self.note_cycles("decaps")
        _compare("the rejection key", ss, model.rejection_key(self.first.sk, ct, self.params))

    def refuse(self, line: str) -> None:
        for _ in range(2):  # once, it may have been refused for a byte that the line lost
            self.device.expect_refusal(line + "\n")

    def accept(self, text: str) -> None:
        pk, sk = self.device.request(text, fields=2, sizes=(len(self.first.pk), len(self.first.sk)))
        _compare("pk", pk, self.first.pk)
        _compare("sk", sk, self.first.sk)

    def note_cycles(self, operation: str) -> None:
        self.counts.setdefault(operation, []).append(self.device.cycles)
        if self.device.cycles is not None:
            counts = self.report.cycles.setdefault(self.params.name, {})
            counts.setdefault(operation, []).append(self.device.cycles)

    def cycle_results(self, jitter: int) -> Iterator[Result]:
        """The time of an operation must depend neither on secrets nor on rejection."""
        if self.params.name not in self.report.cycles:
            return
        for operation, replies in self.counts.items():
            counts, failure = [count for count in replies if count is not None], None
            if len(counts) < len(replies):
                failure = f"{len(replies) - len(counts)} of {len(replies)} replies have no count"
            elif min(counts) == 0:
                failure = "a count of 0 cycles cannot be true"
            elif max(counts) - min(counts) > jitter:
                failure = f"the count varies, from {min(counts)} to {max(counts)}"
            if failure or len(counts) > 1:  # one count alone shows nothing
                yield Result("cycles", f"{self.params.name} {operation}", failure)


def _compare(what: str, got: bytes, expected: bytes) -> None:
    if difference := kat.difference(got, expected):
        raise DeviceError(f"{what} {difference}")
