"""What the Cortex-M4 generators share: the frame of a file and of a function."""

from tools.gen import banner


def file(module: str, summary: str, *parts: str) -> str:
    return banner(module, summary) + "\t.syntax unified\n\t.thumb\n" + "".join(parts)


def function(name: str, comment: str, body: list[str], table: list[str] | None = None) -> str:
    """A function in a section of its own. `table` precedes it, within reach of `adr`."""
    lines = [f'.section .text.{name},"ax",%progbits', ".p2align 2", *(table or [])]
    lines += [f".global {name}", f".type {name}, %function", f"{name}:", *body]
    lines += [f".size {name}, . - {name}"]
    text = "".join(f"{line}\n" if line.endswith(":") else f"\t{line}\n" for line in lines)
    return f"\n/* {comment} */\n{text}"


def words(values: list[int], per_line: int = 6) -> list[str]:
    rows = [values[at : at + per_line] for at in range(0, len(values), per_line)]
    return [".word " + ", ".join(f"{value % 2**32:#010x}" for value in row) for row in rows]
