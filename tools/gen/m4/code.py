"""Straight runs of Cortex-M4 code, written on variables and then given registers.

A run of n loads takes n + 1 cycles, and a store that follows it takes none. So code is written as
runs of loads, arithmetic, stores; `Code.lines` then moves a store behind each run.
"""

import re
from itertools import accumulate

from tools.gen.common.thumb import listed

REGISTERS = [f"r{n}" for n in range(13)] + ["lr"]
COST = [*REGISTERS[:4], *REGISTERS[12:], *REGISTERS[4:12]]  # those that need saving come last
VARIABLE = re.compile(r"%\d+")
NARROW = re.compile(
    r"^(ldr|str|ldrh|strh|ldm|stm|add|sub|mov|cmp|push|pop|bne|beq|and|orr|eor|lsr|asr|mvn) "
)


def registers(*taken: str) -> list[str]:
    return [register for register in REGISTERS if register not in taken]


def constant(register: str, value: int) -> list[str]:
    high, low = divmod(value % 2**32, 2**16)
    return [f"movw {register}, #{low}"] + [f"movt {register}, #{high}"] * (high != 0)


def leaf(body: list[str], *spilled: str, buffer: int = 0) -> list[str]:
    """The stack holds `buffer` bytes, then the `spilled` arguments, then the saved registers.

    Every instruction is made wide: one that straddles two words can stall a run of loads."""
    used = {*re.findall(r"\w+", " ".join(body))}
    saved = [register for register in REGISTERS[4:12] if register in used]
    frame = buffer + 4 * len(spilled)
    lines = [f"push {listed(*spilled, *saved, 'lr')}"]
    lines += [f"sub sp, sp, #{buffer}"] * (buffer != 0) + body
    lines += [f"add sp, sp, #{frame}"] * (frame != 0) + [f"pop {listed(*saved, 'pc')}"]
    return [NARROW.sub(r"\1.w ", line) for line in lines]


def _lifetimes(lines: list[str]) -> dict[str, tuple[int, int]]:
    spans: dict[str, tuple[int, int]] = {}
    for at, line in enumerate(lines):
        for name in VARIABLE.findall(line):
            spans[name] = (spans.get(name, (at, at))[0], at)
    return spans


def _pressure(lines: list[str]) -> int:
    changes = [0] * len(lines)
    for first, last in _lifetimes(lines).values():
        changes[first] += 1
        changes[last] -= 1
    return max(accumulate(changes))


def _may_wait(store: str, others: list[str]) -> bool:
    """Whether the others leave it alone. No other pointer may read what has been stored."""
    value, base, offset = re.findall(r"[%#\w-]+", store)[1:4]
    changed = {word for line in others for word in _written(line)}
    return not {value, base} & changed and not any(f"{base}, {offset}]" in x for x in others)


def _written(line: str) -> list[str]:
    name, *words = re.findall(r"[%#\w-]+", line)
    if name == "ldm":
        return words
    return (
        []
        if name.startswith(("str", "cmp"))
        else words[: 1 + (name in ("smull", "smlal", "umull"))]
    )


class Code:
    """Instructions whose operands may be variables, which `free` registers must suffice for."""

    def __init__(self, free: list[str]) -> None:
        self._free = free
        self._lines: list[str] = []
        self._variables = 0

    def variable(self) -> str:
        self._variables += 1
        return f"%{self._variables}"

    def emit(self, name: str, *operands: str | int) -> None:
        texts = (f"#{x}" if isinstance(x, int) else x for x in operands)
        self._lines.append(f"{name} {', '.join(texts)}")

    def op(self, name: str, *operands: str | int) -> str:
        """An instruction that writes a new variable."""
        result = self.variable()
        self.emit(name, result, *operands)
        return result

    def load(self, base: str, offset: int, name: str = "ldr") -> str:
        return self.op(name, f"[{base}, #{offset}]")

    def load_into(self, targets: list[str], base: str, offset: int = 0) -> None:
        """Unlike LDM, it can be part of a longer run."""
        for i, target in enumerate(targets):
            self.emit("ldr", target, f"[{base}, #{offset + 4 * i}]")

    def store(self, value: str, base: str, offset: int, name: str = "str") -> None:
        self.emit(name, value, f"[{base}, #{offset}]")

    def _hide_stores(self) -> list[str]:
        lines = list(self._lines)
        for end in range(1, len(lines)):
            if lines[end - 1].startswith("ldr") and not lines[end].startswith(("ldr", "str")):
                exposed = [
                    at
                    for at in range(1, end)
                    if lines[at].startswith("str") and not lines[at - 1].startswith("ldr")
                ]
                for at in reversed(exposed[-4:]):
                    passed = lines[at + 1 : end]
                    trial = [*lines[:at], *passed, lines[at], *lines[end:]]
                    if _may_wait(lines[at], passed) and _pressure(trial) <= len(self._free):
                        lines = trial
                        break
        return lines

    def lines(self) -> list[str]:
        lines = self._hide_stores()
        spans, free = _lifetimes(lines), list(self._free)
        register: dict[str, str] = {}
        for at, line in enumerate(lines):
            names = list(dict.fromkeys(VARIABLE.findall(line)))
            free += [register[name] for name in names if spans[name][1] == at]
            free.sort(key=COST.index)
            register |= {name: free.pop(0) for name in names if spans[name][0] == at}
        return [VARIABLE.sub(lambda found: register[found[0]], line) for line in lines]
