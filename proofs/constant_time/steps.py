"""Instructions as the few operations of engine.c. Those alone have rules for taint."""

from collections.abc import Iterable
from typing import NamedTuple

Operand = str | int  # a name, or a constant
ALL = 0xFFFF_FFFF
UNKNOWN = "unknown"  # a word that is always tainted, for results that are not worth modelling
HAS_EFFECT = ("LOAD", "STORE", "JUMP_IF", "TIMED")


class Unsupported(Exception):
    """The instruction has no translation, so nothing can be proved of code that runs it."""


class Instruction(NamedTuple):
    """As objdump lists it."""

    address: int
    encoding: str
    name: str
    operands: str

    @property
    def end(self) -> int:
        return self.address + len(self.encoding.replace(" ", "")) // 2


class Step(NamedTuple):
    operation: str
    d: Operand  # the result; or what is stored; or why the time of TIMED varies
    a: Operand
    b: Operand
    address: int


class Translation:
    """The steps of one instruction. Temporaries are named $N, and live no longer."""

    def __init__(self, instruction: Instruction) -> None:
        self.instruction = instruction
        self.steps: list[Step] = []
        self.target: Operand | None = None  # where it goes afterwards, if it may branch
        self.translate()

    def translate(self) -> None:
        raise NotImplementedError

    def emit(self, operation: str, d: Operand, a: Operand, b: Operand) -> None:
        self.steps.append(Step(operation, d, a, b, self.instruction.address))

    def op(self, operation: str, a: Operand, b: Operand = 0) -> Operand:
        self.emit(operation, result := f"${len(self.steps)}", a, b)
        return result

    def move(self, name: str, value: Operand) -> None:
        self.emit("OR", name, value, 0)

    def skip_if(self, condition: Operand) -> None:
        self.target = self.instruction.end
        self.emit("JUMP_IF", 0, condition, self.target)

    def timed(self, kind: str, a: Operand, b: Operand = 0) -> None:
        """On some cores, the instruction's time depends on these."""
        self.emit("TIMED", kind, a, b)

    def invert(self, value: Operand) -> Operand:
        return ~value & ALL if isinstance(value, int) else self.op("XOR", value, ALL)

    def is_zero(self, value: Operand) -> Operand:
        return self.op("BELOW", value, 1)

    def field(self, value: Operand, low: int, width: int, *, signed: bool = False) -> Operand:
        at_top = self.op("LSL", value, 32 - low - width) if low + width < 32 else value
        return self.op("ASR" if signed else "LSR", at_top, 32 - width)

    def blend(self, mask: Operand, ones: Operand, zeros: Operand) -> Operand:
        return self.op("OR", self.op("AND", ones, mask), self.op("AND", zeros, self.invert(mask)))

    def swap_bytes(self, value: Operand) -> Operand:
        return self.blend(0xFF00_FF00, self.op("ROR", value, 8), self.op("ROR", value, 24))

    def load(self, width: int, base: Operand, offset: Operand, *, signed: bool = False) -> Operand:
        value = self.op(f"LOAD{width}", base, offset)
        return self.field(value, 0, width, signed=True) if signed else value


def pruned(block: Iterable[Step]) -> list[Step]:
    """For speed: without results that are overwritten unread, as most flags are, and without moves
    of a temporary that was just made."""
    kept: list[Step] = []
    live: dict[Operand, bool] = {}  # unless this says otherwise, all are live but temporaries
    moved = None

    def is_live(name: Operand) -> bool:
        return live.get(name, not str(name).startswith("$"))

    for step in reversed([*block]):
        operation, d, a, b, _ = step
        if not (operation.startswith(HAS_EFFECT) or is_live(d)):
            continue
        if operation == "JUMP_IF":
            live = {name: True for name, state in live.items() if state}
        elif operation.startswith("STORE"):
            live[d] = True
        elif operation != "TIMED":
            live[d] = False
            if d == moved:
                step = step._replace(d=kept.pop().d)
        is_last_use = str(a).startswith("$") and not is_live(a)
        moved = a if operation == "OR" and b == 0 and is_last_use else None
        live[a] = live[b] = True
        kept.append(step)
    return kept[::-1]
