"""Functions and loops in RV32 assembly."""

import re
from collections.abc import Iterable

from tools.gen.common.listing import indented

# Those that cost nothing to use come first.
REGISTERS = [f"a{i}" for i in range(8)] + [f"t{i}" for i in range(7)] + [f"s{i}" for i in range(12)]
COMPRESSIBLE = {"a0", "a1", "a2", "a3", "a4", "a5", "s0", "s1"}  # most short encodings need these


class Registers:
    """Hands out the registers that a function has not named itself."""

    def __init__(self, *taken: str) -> None:
        self._free = [register for register in REGISTERS if register not in taken]

    def __len__(self) -> int:
        return len(self._free)

    def one(self) -> str:
        return self._free.pop(0)

    def plain(self) -> str:
        """One that leaves those with short encodings to others."""
        self._free.remove(register := next(r for r in self._free if r not in COMPRESSIBLE))
        return register

    def peek(self, count: int) -> list[str]:
        return self._free[:count]

    def take(self, count: int) -> list[str]:
        return [self.one() for _ in range(count)]


def aligned(size: int) -> int:
    """The calling convention keeps sp a multiple of 16."""
    return -(-size // 16) * 16


def loop(label: int, body: Iterable[str], pointer: str, end: str, branch: str = "bne") -> list[str]:
    return [".balign 4", f"{label}:", *body, f"{branch} {pointer}, {end}, {label}b"]


def function(name: str, body: list[str]) -> str:
    """A leaf function in its own section. It saves the callee-saved registers that it names."""
    named = set(re.findall(r"\bs\d+\b", " ".join(body)))
    saved = [register for register in REGISTERS if register in named]
    if saved:
        frame = aligned(4 * len(saved))
        body = [
            f"addi sp, sp, -{frame}",
            *(f"sw {register}, {4 * i}(sp)" for i, register in enumerate(saved)),
            *body,
            *(f"lw {register}, {4 * i}(sp)" for i, register in enumerate(saved)),
            f"addi sp, sp, {frame}",
        ]
    return bare_function(name, [*body, "ret"])


def bare_function(name: str, body: list[str]) -> str:
    """One that saves its registers and returns by itself."""
    lines = [
        f'.section .text.{name}, "ax", @progbits',
        f".globl {name}",
        f".hidden {name}",
        f".type {name}, @function",
        ".balign 4",
        f"{name}:",
        *body,
        f".size {name}, . - {name}",
    ]
    return indented(lines)
