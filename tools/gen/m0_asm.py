"""The text of ARMv6-M assembly files, shared by the Cortex-M0 generators."""

from collections.abc import Iterable

from tools.gen import banner
from tools.gen.ntt import Bound

Code = list[str]

DIRECTORY = "src/arch/armv6m"
HIGH = ["r8", "r9", "r10", "r11", "r12", "lr"]  # which only mov, add and cmp can reach

SAVE = ["push {r4-r7, lr}", *(f"mov r{4 + i}, r{8 + i}" for i in range(4)), "push {r4-r7}"]
RETURN = ["pop {r4-r7}", *(f"mov r{8 + i}, r{4 + i}" for i in range(4)), "pop {r4-r7, pc}"]


def listed(registers: Iterable[str]) -> str:
    return "{" + ", ".join(registers) + "}"


def words(values: Iterable[int], per_line: int = 6) -> Code:
    texts = [f"0x{value % 2**32:08x}" for value in values]
    return [".word " + ", ".join(texts[i : i + per_line]) for i in range(0, len(texts), per_line)]


def function(name: str, body: Code) -> Code:
    """A function in a section of its own, followed by its literals."""
    head = ["", f'.section .text.{name}, "ax", %progbits', ".balign 4", f".global {name}"]
    head += [f".type {name}, %function", ".thumb_func", f"{name}:"]
    return [*head, *body, ".ltorg", f".size {name}, . - {name}"]


def far_branch(unless: str, label: str) -> Code:
    """A conditional branch reaches only 256 bytes."""
    return [f"b{unless} 9f", f"b {label}", "9:"]


def checked(bounds: Iterable[Bound]) -> list[Bound]:
    rows = list(bounds)
    for step, worst, limit in rows:
        if worst > limit:
            raise OverflowError(f"{step}: {worst} exceeds {limit}")
    return rows


def source(module: str, summary: str, code: Code) -> str:
    lines = [".syntax unified", ".thumb", *code]
    indented = (line if not line or line.endswith(":") else f"    {line}" for line in lines)
    return banner(module, summary) + "\n".join(indented) + "\n"
