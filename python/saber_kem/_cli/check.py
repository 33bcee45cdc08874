import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from saber_kem import conformance
from saber_kem._cli import common
from saber_kem._cli.common import Exit
from saber_kem.conformance import Report
from saber_kem.device import TIMEOUT, Device

SUMMARY = "run the conformance suite against a device"
EXAMPLES = """\
  saber-kem check --port /dev/ttyACM0
  saber-kem check --set saber --records 100 --command 'make -s serve TARGET=fe310'
"""


def add_arguments(parser: ArgumentParser) -> None:
    link = parser.add_mutually_exclusive_group(required=True)
    link.add_argument("--port", help="a serial port, such as /dev/ttyACM0 or COM3")
    link.add_argument("--command", help="a shell command that serves on its standard streams")
    parser.add_argument(
        "--set",
        type=common.set_name,
        action="append",
        help="may be repeated (default: all that the device has)",
    )
    for flag, least, most, default, help in (
        ("--baud", 1, 10**8, 115200, "the speed of the port"),
        ("--records", 1, 10**4, conformance.RECORDS, "known answers for each set"),
        ("--rejections", 0, 10**5, conformance.REJECTIONS, "altered ciphertexts for each set"),
        ("--jitter", 0, 10**12, 0, "cycles by which an operation may vary, as with a cache"),
    ):
        kind, help = common.integer(least, most), f"{help} (default: {default})"
        parser.add_argument(flag, type=kind, default=default, metavar="N", help=help)
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"for each reply; a build before the first counts too (default: {TIMEOUT:g})",
    )
    parser.add_argument("--verbose", action="store_true", help="show lines that are no reply")
    common.add_json(parser)


def run(args: Namespace) -> Exit:
    from tqdm import tqdm  # here, since it would slow the start of every other command

    def show_noise(line: str) -> None:
        if args.verbose and sys.stderr:
            tqdm.write(f"device: {line}", sys.stderr)

    with (
        _signals_as_exits(),
        _attach(args, show_noise) as device,
        tqdm(
            desc="checking", unit=" checks", leave=False, disable=None if sys.stderr else True
        ) as bar,
    ):

        def advance(done: int, total: int) -> None:
            if bar.total != total:
                bar.reset(total)
            bar.update(done - bar.n)

        report = conformance.run(
            device,
            args.set and [params.name for params in args.set],
            records=args.records,
            rejections=args.rejections,
            jitter=args.jitter,
            progress=advance,
        )
    result = {
        "device": device.info._asdict(),
        "ok": not report.failures,
        "sets": report.sets,
        "checks": len(report.results),
        "failures": [failure._asdict() for failure in report.failures],
        "cycles": report.cycles,
        "lines_passed_over": device.passed_over,
        "requests_repeated": device.repeated,
    }
    common.show(args, result, _summary(device, report))
    return Exit.NO if report.failures else Exit.OK


def _attach(args: Namespace, on_noise: Callable[[str], None]) -> Device:
    if args.port is not None:
        return Device.serial(args.port, args.baud, timeout=args.timeout, on_noise=on_noise)
    return Device.spawn(args.command, timeout=args.timeout, on_noise=on_noise)


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """So that the device's command is ended too."""
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    fatal = [each for each in endings if signal.getsignal(each) is signal.SIG_DFL]
    for each in fatal:
        signal.signal(each, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= 86400:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is no number of seconds above 0 and up to 86400")


def _summary(device: Device, report: Report) -> str:
    info = device.info
    totals = Counter(result.group for result in report.results)
    failed = Counter(result.group for result in report.failures)
    rows = [["device", f"{info.name} {info.version}"], ["sets", " ".join(report.sets)]]
    if unchecked := [name for name in info.sets if name not in report.sets]:
        rows.append(["not checked", " ".join(unchecked)])
    rows += [[group, f"{n - failed[group]} of {n} passed"] for group, n in totals.items()]
    for name, operations in report.cycles.items():
        spans = (f"{operation} {_span(counts)}" for operation, counts in operations.items())
        rows.append([f"  {name}", ", ".join(spans)])
    if uncounted := [name for name in report.sets if name not in report.cycles]:
        which = f" for {' '.join(uncounted)}" if report.cycles else ""
        rows.append(["cycles", f"not reported{which}"])
    if device.passed_over:
        rows.append(["other lines", f"{device.passed_over} passed over (--verbose shows them)"])
    if device.repeated:
        rows.append(["line errors", f"{device.repeated} of the requests had to be sent again"])
    failures = [f"FAILED {name}: {failure}" for _, name, failure in report.failures]
    verdict = f"{len(failures)} of {totals.total()} checks failed" if failures else "all passed"
    return "\n".join([common.table(rows), *failures, verdict])


def _span(counts: list[int]) -> str:
    return " to ".join(map(str, sorted({min(counts), max(counts)})))
