"""The text of ARMv6-M assembly files, shared by the Cortex-M0 generators."""

from tools.gen import banner
from tools.gen.common.listing import indented

Code = list[str]

DIRECTORY = "src/arch/armv6m/generated"
HEADING = indented([".syntax unified", ".thumb"])
HIGH = ["r8", "r9", "r10", "r11", "r12", "lr"]  # which only mov, add and cmp can reach

SAVE = ["push {r4-r7, lr}", *(f"mov r{4 + i}, r{8 + i}" for i in range(4)), "push {r4-r7}"]
RETURN = ["pop {r4-r7}", *(f"mov r{8 + i}, r{4 + i}" for i in range(4)), "pop {r4-r7, pc}"]


def function(name: str, body: Code) -> str:
    """A function in a section of its own, followed by its literals."""
    head = [
        "",
        f'.section .text.{name}, "ax", %progbits',
        ".balign 4",
        f".global {name}",
        f".hidden {name}",
    ]
    head += [f".type {name}, %function", ".thumb_func", f"{name}:"]
    return indented([*head, *body, ".ltorg", f".size {name}, . - {name}"])


def far_branch(unless: str, label: str) -> Code:
    """A conditional branch reaches only 256 bytes."""
    return [f"b{unless} 9f", f"b {label}", "9:"]


def swap(distance: int, mask: str) -> Code:
    """Exchanges the bits of r3 under the mask with the bits of r2 that are `distance` higher."""
    code = [f"lsrs r4, r2, #{distance}", "eors r4, r3", mask, "eors r3, r4"]
    return [*code, f"lsls r4, r4, #{distance}", "eors r2, r4"]


def source(module: str, summary: str, prefix: str, functions: dict[str, Code]) -> str:
    """A whole file. Each function's symbol is saber_m0_, the prefix and its name."""
    code = (function(f"saber_m0_{prefix}{name}", body) for name, body in functions.items())
    return banner(module, summary) + HEADING + "".join(code)
