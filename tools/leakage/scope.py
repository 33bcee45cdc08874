"""A fixed-versus-random t-test of any function of an image, in simulation.

An instruction leaks, without noise, the weight of each register that it writes, the distance from
that register's old value, the distance between successive values on the data bus, and that between
what it stores and what was there.

    machine = Machine(image, "m4")
    shares = machine.allocate(bytes(8))

    def draw(rng, fixed):
        secret, mask = 0 if fixed else rng.getrandbits(32), rng.getrandbits(32)
        return [Call("refresh", [shares, rng.getrandbits(32)], {shares: pack(secret ^ mask, mask)})]

    assert Scope(machine).test(draw, traces=2000).leaks == []
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np
from numpy.typing import NDArray

from tools.leakage.replay import CLASS_TRACES, MAX_SAMPLES, TRACES, Replay, Words
from tools.meter.machine import PAGE, STACK_BYTES, STACK_TOP, Fault, Machine

THRESHOLD = 4.5  # chance passes it in both halves at one sample in 10^9 or fewer
MAX_TRACES = 10**7  # a sum of squares must fit in a word


@dataclass(frozen=True)
class Call:
    """All traces must name the same functions, addresses and sizes."""

    function: str
    arguments: Sequence[int] = ()
    memory: Mapping[int, bytes] = field(default_factory=dict)  # written before the call
    returns: int | None = None  # checked, if given
    # Checked: what the two Boolean shares in a row at each address must join to.
    joined: Mapping[int, bytes] = field(default_factory=dict)


# The calls of one trace, of the fixed class or not. Only the last is observed.
Draw = Callable[[Random, bool], Sequence[Call]]


@dataclass(frozen=True)
class Leak:
    function: str
    offset: int
    meaning: str  # "weight of r3", "distance of r3", "bus" or "memory"
    t: float

    def __repr__(self) -> str:
        return f"{self.function}+{self.offset:#x}: {self.meaning}, |t| = {self.t:.1f}"


@dataclass(frozen=True)
class Result:
    traces: int
    # By sample, the lesser |t| of two independent halves of the traces; 0 if their signs differ.
    t: NDArray[np.float32]
    leaks: list[Leak]  # in the order of their first samples


class Scope:
    """Allocate the machine's buffers first: every trace starts from its memory as it is now."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._replay = machine, Replay(machine)

    def test(self, draw: Draw, traces: int = 2000, seed: int = 0) -> Result:
        """The traces are rounded up to a multiple of 256."""
        if not 0 < traces <= MAX_TRACES:
            raise ValueError(f"the number of traces must be between 1 and {MAX_TRACES:,}")
        rng, batches = Random(seed), -(-traces // (2 * TRACES))
        path, halves = None, []
        for _ in range(2):
            moments = np.zeros((MAX_SAMPLES, 4), np.uint32)
            for _ in range(batches):
                drawn = [draw(rng, trace >= CLASS_TRACES) for trace in range(TRACES)]
                probes = self._batch(drawn, moments, check=path is None)
                path = probes.copy() if path is None else path
                if not np.array_equal(path, probes):
                    raise Fault("the path differs between traces")
            pieces = np.array_split(moments[: len(probes)], 256)  # which fit in the cache
            halves.append(np.concatenate([_welch(each, batches * CLASS_TRACES) for each in pieces]))
        first, second = halves
        t = np.where(first * second > 0, np.minimum(abs(first), abs(second)), 0)
        return Result(2 * batches * TRACES, t, self._leaks(t, probes))

    def _batch(self, drawn: list[Sequence[Call]], moments: Words, *, check: bool) -> Words:
        replay = self._replay
        replay.reset()
        for number, calls in enumerate(zip(*drawn, strict=True), 1):
            name, observed = calls[0].function, number == len(drawn[0])
            for address in calls[0].memory:
                replay.write(address, [call.memory[address] for call in calls])
            expected = self._emulate(calls[0]) if check else None
            arguments = [call.arguments for call in calls]
            results, probes = replay.call(name, arguments, moments if observed else None)
            if check and (results[0], self._first_trace()) != (expected, self._emulated()):
                raise Fault(f"{name}: the replay differs from the emulator")
            if not self._are_right(calls, results):
                raise Fault(f"{name} gave a wrong result")
        return probes

    def _first_trace(self) -> dict[int, bytes]:
        """Its memory, but for the stack, where the emulator has other leftovers."""
        return {
            page * PAGE: words[:, 0].tobytes()
            for page, words in self._replay.pages.items()
            if not STACK_TOP - STACK_BYTES <= page * PAGE < STACK_TOP
        }

    def _emulate(self, call: Call) -> int:
        for address, content in (self._replay.initial_memory() | self._first_trace()).items():
            self._machine.write(address, content)
        return self._machine.call(call.function, *call.arguments or [0])

    def _emulated(self) -> dict[int, bytes]:
        return {address: self._machine.read(address, PAGE) for address in self._first_trace()}

    def _are_right(self, calls: Sequence[Call], results: Words) -> bool:
        for address, first in calls[0].joined.items():
            size = len(first)
            for call, shares in zip(calls, self._replay.read(address, 2 * size), strict=True):
                a, b = np.frombuffer(shares, np.uint8).reshape(2, size)
                if (a ^ b).tobytes() != call.joined[address]:
                    return False
        return all(call.returns in (None, got) for call, got in zip(calls, results, strict=True))

    def _leaks(self, t: NDArray[np.float32], probes: Words) -> list[Leak]:
        leaking = np.flatnonzero(t > THRESHOLD)
        worst = np.zeros(len(self._replay.probes), np.float32)
        np.maximum.at(worst, probes[leaking], t[leaking])
        found, firsts = np.unique(probes[leaking], return_index=True)
        return [
            Leak(*self._replay.place(address), meaning, float(worst[probe]))
            for probe in found[np.argsort(firsts)]
            for address, meaning in [self._replay.probes[probe]]
        ]


def _welch(moments: Words, count: int) -> NDArray[np.float32]:
    """From `count` traces of each class. A difference without any variance counts as huge."""
    random, random_squares, fixed, fixed_squares = moments.T.astype(np.float64)
    spread = count * (random_squares + fixed_squares) - random**2 - fixed**2
    t: NDArray[np.float64] = (fixed - random) * np.sqrt((count - 1) / np.maximum(spread, 1))
    return t.astype(np.float32)
