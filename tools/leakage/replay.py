"""Calls a function of a machine's image in many traces at once, with replay.c.

Code is translated, and memory copied from the machine, when a call first reaches it.
"""

import ctypes
from bisect import bisect_right
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tools import ROOT
from tools.leakage.rv32 import Rv32
from tools.leakage.steps import IMMEDIATE, ZERO, Op, Probe, Step, Unknown, without_dead_steps
from tools.leakage.thumb import Thumb
from tools.meter.images import make
from tools.meter.machine import PAGE, RETURN_ADDRESS, STACK_BYTES, STACK_TOP, Fault, Machine

CLASS_TRACES = 64
TRACES = 2 * CLASS_TRACES
# Arrays of these sizes cost only what is touched.
MAX_SAMPLES, MAX_STEPS = 1 << 25, 1 << 22
RUN_LENGTH = 64  # instructions translated at a time, and up to four more to end an IT block
STEP = np.dtype([*((name, "u1") for name in Step._fields[:4]), ("immediate", "u4")])
Words = NDArray[np.uint32]


class Stop(IntEnum):
    NO_CODE, NO_PAGE, SECRET_BRANCH, SECRET_ADDRESS, TOO_LONG = range(5)


COMPLAINTS = {
    Stop.NO_CODE: "a jump out of the code",
    Stop.NO_PAGE: "an access to unmapped memory",
    Stop.SECRET_BRANCH: "a branch differs between traces",
    Stop.SECRET_ADDRESS: "an address differs between traces",
    Stop.TOO_LONG: "the call does not end",
}


class State(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("steps", "entries", "registers", "pages")),
        *((name, ctypes.c_void_p) for name in ("moments", "probes")),
        *((name, ctypes.c_uint32) for name in ("code", "code_bytes", "limit")),
        *((name, ctypes.c_uint32) for name in ("next", "samples", "jumps", "missing")),
    )


@cache
def _library() -> ctypes.CDLL:
    make("build/leakage/replay.so")
    return ctypes.CDLL(str(ROOT / "build/leakage/replay.so"))


class Replay:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._isa = machine, Thumb if machine.core.thumb else Rv32
        self._code = range(machine.flash[0].start, machine.flash[-1].stop)
        self._initial = {
            page: machine.read(page * PAGE, PAGE)
            for first, last, _ in machine.emulator.mem_regions()
            for page in range(first // PAGE, last // PAGE + 1)
        }
        self.probes: list[Probe] = []
        self.pages: dict[int, Words] = {}  # by word, and then by trace
        self._steps = np.zeros(MAX_STEPS, STEP)
        self._steps[0] = Step(Op.JUMP, ZERO, IMMEDIATE, IMMEDIATE)  # a call starts with this
        self._addresses = [self._code.start]  # of each step's instruction
        self._entries = np.zeros(len(self._code) // 2 + 1, np.uint32)
        self._registers = _aligned_words(IMMEDIATE + 1)
        self._page_table = np.zeros(2**32 // PAGE, np.uintp)
        self._sample_probes = np.zeros(MAX_SAMPLES, np.uint32)

    def place(self, address: int) -> tuple[str, int]:
        """The function, and the offset in it."""
        starts = list(self._machine.functions)
        start = starts[max(bisect_right(starts, address) - 1, 0)]
        return self._machine.functions[start], address - start

    def reset(self) -> None:
        """Memory is again as the machine had it at first."""
        self._page_table[list(self.pages)] = 0
        self.pages.clear()

    def initial_memory(self) -> dict[int, bytes]:
        return {page * PAGE: content for page, content in self._initial.items()}

    def _page(self, page: int) -> Words:
        if page not in self.pages:
            words = self.pages[page] = _aligned_words(PAGE // 4)
            words[:] = np.frombuffer(self._initial[page], np.uint32)[:, None]
            self._page_table[page] = words.ctypes.data
        return self.pages[page]

    def _pieces(self, address: int, size: int) -> list[Words]:
        """The whole words that hold these bytes, page by page."""
        first, end, words = address // 4, (address + size + 3) // 4, PAGE // 4
        return [
            self._page(page)[max(first - page * words, 0) : end - page * words]
            for page in range(first // words, (end + words - 1) // words)
        ]

    def _rows(self, address: int, size: int) -> NDArray[np.uint8]:
        return np.concatenate(self._pieces(address, size)).T.copy().view(np.uint8)

    def read(self, address: int, size: int) -> list[bytes]:
        """Of each trace."""
        return [row.tobytes() for row in self._rows(address, size)[:, address % 4 :][:, :size]]

    def write(self, address: int, contents: Sequence[bytes]) -> None:
        new = np.stack([np.frombuffer(content, np.uint8) for content in contents])
        rows = self._rows(address, size := new.shape[1])
        rows[:, address % 4 :][:, :size] = new
        words = rows.view(np.uint32).T
        for piece in self._pieces(address, size):
            piece[:], words = words[: len(piece)], words[len(piece) :]

    def call(
        self, name: str, arguments: Sequence[Sequence[int]], moments: Words | None = None
    ) -> tuple[Words, Words]:
        """Takes each trace's arguments; gives its result, and the probe of each sample.

        Registers and stack start at zero, so that nothing of an earlier call can show.
        """
        isa, registers = self._isa, self._registers
        words = np.array(arguments, np.int64).astype(np.uint32).T
        first, spilled = isa.names.index(isa.arguments[0]), words[len(isa.arguments) :]
        sp = STACK_TOP - (len(spilled) + 3) // 4 * 16
        for page in range((STACK_TOP - STACK_BYTES) // PAGE, STACK_TOP // PAGE):
            self._initial[page] = bytes(PAGE)
            self._page_table[page] = 0
            self.pages.pop(page, None)
        if len(spilled):
            self.write(sp, [each.tobytes() for each in spilled.T])
        registers[:] = 0
        registers[first : first + len(words) - len(spilled)] = words[: len(isa.arguments)]
        registers[isa.names.index("sp")] = sp
        registers[isa.names.index(isa.link)] = RETURN_ADDRESS | self._machine.core.thumb
        registers[IMMEDIATE] = self._machine.symbol(name)
        samples = self._run(moments)
        return registers[first].copy(), self._sample_probes[:samples]

    def _run(self, moments: Words | None) -> int:
        arrays = self._steps, self._entries, self._registers, self._page_table
        state = State(
            *(array.ctypes.data for array in arrays),
            None if moments is None else moments.ctypes.data,
            self._sample_probes.ctypes.data,
            *(self._code.start, len(self._code), MAX_SAMPLES),
        )
        while True:
            stop = _library().run(ctypes.byref(state))
            if stop == Stop.NO_CODE and state.missing == RETURN_ADDRESS:
                return int(state.samples)
            if stop == Stop.NO_CODE and state.missing in self._code:
                self._translate(state.missing)
            elif stop == Stop.NO_PAGE and state.missing // PAGE in self._initial:
                self._page(state.missing // PAGE)
            else:
                function, offset = self.place(self._addresses[state.next])
                raise Fault(f"{COMPLAINTS[stop]} at {function}+{offset:#x}")

    def _translate(self, start: int) -> None:
        """A run ends with a jump. What is unknown is an error only if a call reaches it."""
        builder, run, end, text = self._isa(self.probes), {}, start, "data"
        code = self._machine.read(start, min(4 * (RUN_LENGTH + 4), self._code.stop - start))
        for address, size, mnemonic, operands in builder.disassembler.disasm_lite(code, start):
            builder.begin(address, size)
            try:
                builder.translate(mnemonic, operands)
            except Unknown:
                text = f"{mnemonic} {operands}"
                break
            run[address], end = builder.steps, address + size
            if builder.ends_run or (len(run) >= RUN_LENGTH and builder.may_pause()):
                break
        if not run:
            function, offset = self.place(start)
            raise Fault(f"cannot replay `{text}` at {function}+{offset:#x}")
        builder.begin(end, 0)
        builder.jump(end)
        *bodies, onward = without_dead_steps([*run.values(), builder.steps])
        for address, steps in zip(run, bodies, strict=True):
            halfword = (address - self._code.start) // 2
            self._entries[halfword] = self._entries[halfword] or len(self._addresses)
            self._append(address, steps)
        self._append(end, onward)

    def _append(self, address: int, steps: list[Step]) -> None:
        self._steps[len(self._addresses) :][: len(steps)] = steps
        self._addresses += [address] * len(steps)


def _aligned_words(count: int) -> Words:
    """A vector that crosses a cache line costs double."""
    spare = np.empty(count * TRACES + 16, np.uint32)
    return spare[-spare.ctypes.data % 64 // 4 :][: count * TRACES].reshape(count, TRACES)
