"""The calls of saber/stream.h, over the callbacks of port.c."""

from typing import NamedTuple

from tests.library.harness.exchanges import flip
from tests.library.harness.library import Library
from tests.library.harness.memory import read_words

CALLBACKS = ("send", "receive", "read_key", "yield")
WORK_BYTES = {
    "least": "saber_stream_work_bytes",
    "faster": "saber_stream_faster_work_bytes",
    "seed": "saber_seed_work_bytes",
}
# Each call, with each workspace that changes its schedule.
CALLS = [
    *((name, work) for name in ("stream_encaps", "stream_decaps") for work in ("least", "faster")),
    ("seed_public_key", "seed"),
    ("seed_decaps", "seed"),
]


class Outcome(NamedTuple):
    status: int
    ss: bytes  # none from seed_public_key
    wire: bytes  # as far as it has passed
    calls: int
    largest: int
    dirt: int


class Streamed(Library):
    def __init__(self, machine, profile, set_name, work="least", *, key_in_place=False):
        super().__init__(machine, profile, set_name)
        self.work_bytes = machine.call(WORK_BYTES[work], self.set, self.profile)
        self.key_in_place = key_in_place
        self.callbacks = {name: machine.symbol(f"port_{name}") for name in CALLBACKS}

    def arguments(self, name, key, given=b"", failing_call=0):
        """`given` is the ciphertext, or the coins."""
        ctx, self.ss, key_at = self.context(), self.output(32), self.input(key)
        sent = {"stream_encaps": self.params.ct_bytes, "seed_public_key": self.params.pk_bytes}
        self.wire = self.output(sent[name]) if name in sent else self.input(given)
        self.port = self.machine.allocate(self.words(self.wire, key_at, failing_call, 0, 0, 0, 0))
        io = self.machine.allocate(self.words(*self.callbacks.values(), self.port), read_only=True)
        key_at *= self.key_in_place
        return {
            "stream_encaps": [ctx, io, self.ss, key_at, len(key), self.input(given)],
            "stream_decaps": [ctx, io, self.ss, key_at, len(key)],
            "seed_public_key": [ctx, io, key_at],
            "seed_decaps": [ctx, io, self.ss, key_at],
        }[name]

    def finish(self, name, arguments):
        status = self.status(f"saber_{name}", *arguments)
        calls, moved, largest, dirt = read_words(self.machine, self.port, 7)[3:]
        ss = b"" if name == "seed_public_key" else self.machine.read(self.ss, 32)
        return Outcome(status, ss, self.machine.read(self.wire, moved), calls, largest, dirt)

    def attempt(self, name, honest, *, altered=False, failing_call=0):
        ct = flip(honest.ct, 0) if altered else honest.ct
        return self.finish(name, self.arguments(name, *inputs(name, honest, ct), failing_call))

    def decaps(self, sk, ct):
        """The key may be a seed."""
        name = "seed_decaps" if len(sk) == 96 else "stream_decaps"
        outcome = self.finish(name, self.arguments(name, sk, ct))
        assert not outcome.status
        return outcome.ss


def inputs(name, honest, ct):
    return {
        "stream_encaps": (honest.pk, honest.encaps_coins),
        "stream_decaps": (honest.sk, ct),
        "seed_public_key": (honest.keygen_coins, b""),
        "seed_decaps": (honest.keygen_coins, ct),
    }[name]


def expected(name, honest):
    """The status, the secret and the wire."""
    return (0, b"", honest.pk) if name == "seed_public_key" else (0, honest.ss, honest.ct)
