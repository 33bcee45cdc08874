"""Follows the stack frame through the text of Thumb or RV32 assembly.

One walk gives the depth of each routine, which its C glue marks, and its unwind information.
Text cannot tell how often a loop runs. So a routine that moves sp in a loop, or by a register, must
open with the line `declared_frame(bytes)`, and should first copy sp to a register that it keeps.
A routine that declares its frame and has unwind directives of its own is taken as it stands.
"""

import re
from dataclasses import dataclass, field, replace

KEPT = re.compile(r"r[4-9]|r1[01]|lr|ra|s\d+")  # Arm's s0 to s31 never meet this pattern
ALIASES = {"fp": "r11", "ip": "r12", "sl": "r10", "r14": "lr", "r15": "pc"}
CONDITION = "(?:eq|ne|cs|hs|cc|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)"
BRANCH = re.compile(rf"b{CONDITION}?|bl|cbn?z|j|jal|call|tail|b(?:eq|ne|lt|ge|gt|le)[uz]")
NEVER_FALLS_THROUGH = ("b", "bx", "j", "jr", "ret", "tail", ".word")
DECLARED = re.compile(r"/\* writes (\d+) bytes of stack \*/")


def declared_frame(size: int) -> str:
    return f"/* writes {size} bytes of stack */"


@dataclass(frozen=True)
class Frame:
    """Before one instruction. Depths are in bytes below the caller's sp."""

    depth: int = 0  # of `base`
    base: str = "sp"
    saved: dict[str, int | str] = field(default_factory=dict)  # a depth, or another register
    copies: dict[str, str] = field(default_factory=dict)  # Thumb-1 saves r8 through r4

    def moved(self, down: int) -> "Frame":
        if self.base != "sp":
            return self
        depth = self.depth + down
        live = {r: at for r, at in self.saved.items() if isinstance(at, str) or at <= depth}
        return replace(self, depth=depth, saved=live)

    def stored(self, registers: list[str], offset: int) -> "Frame":
        """A kept register's first store is what saves it."""
        saved = dict(self.saved)
        for i, register in enumerate(registers):
            if KEPT.fullmatch(original := self.copies.get(register, register)):
                saved.setdefault(original, self.depth - offset - 4 * i)
        return replace(self, saved=saved, copies={}) if self.base == "sp" else self

    def popped(self, registers: list[str]) -> "Frame":
        owners = {at: r for r, at in self.saved.items() if isinstance(at, int)}
        depth = self.depth if self.base == "sp" else max(owners)
        found = ((owners.get(depth - 4 * i), r) for i, r in enumerate(registers))
        elsewhere = {owner: r for owner, r in found if owner and owner != r}
        return Frame(depth, "sp", self.saved | elsewhere).moved(-4 * len(registers))

    def copied(self, target: str, source: str) -> "Frame":
        if self.saved.get(target) == source:
            return replace(self, saved={r: at for r, at in self.saved.items() if r != target})
        if KEPT.fullmatch(source) and source not in self.saved:
            return replace(self, copies=self.copies | {target: source})
        return self

    def directives_from(self, old: "Frame") -> list[str]:
        lines = [f".cfi_restore {r}" for r in old.saved if r not in self.saved]
        if (self.base, self.depth) != (old.base, old.depth):
            lines.append(f".cfi_def_cfa {self.base}, {self.depth}")
        for r, at in self.saved.items():
            if at != old.saved.get(r):
                in_memory = isinstance(at, int)
                lines.append(f".cfi_offset {r}, -{at}" if in_memory else f".cfi_register {r}, {at}")
        return lines


def _registers(operands: str) -> list[str]:
    """Of a list in braces."""
    names = []
    for item in operands[operands.index("{") + 1 : operands.index("}")].split(","):
        if span := re.fullmatch(r"([a-z])(\d+)-[a-z](\d+)", item.strip()):
            names += [f"{span[1]}{i}" for i in range(int(span[2]), int(span[3]) + 1)]
        else:
            names.append(ALIASES.get(item.strip(), item.strip()))
    return names


def _after(frame: Frame, name: str, operands: str) -> Frame | None:
    """None if sp moves by an amount that the text does not tell."""
    words = [ALIASES.get(word, word) for word in re.findall(r"[^\s,\[\]()#!]+", operands)] or [""]
    if name == "push" or (name in ("stmdb", "stmfd") and operands.startswith("sp!")):
        return frame.moved(4 * len(_registers(operands))).stored(_registers(operands), 0)
    if name == "pop" or (name in ("ldm", "ldmia", "ldmfd") and operands.startswith("sp!")):
        return frame.popped(_registers(operands))
    if name in ("vpush", "vpop"):
        size = len(_registers(operands)) * (8 if "{d" in operands else 4)
        return frame.moved(size if name == "vpush" else -size)
    if name in ("mov", "mv") and words[0] != "sp":
        return frame.copied(words[0], words[1])
    if step := re.search(r"\[sp, #(-?\d+)\]!|\[sp\], #(-?\d+)", operands):
        frame = frame.moved(-int(step[1] or step[2]))
        return frame.stored(words[:-2], 0) if name in ("str", "strd") and step[1] else frame
    if name == "sw" and words[-1] == "sp" and words[1].isdigit():
        return frame.stored(words[:1], int(words[1]))
    if words[0] != "sp" or (re.match(r"cmp|v?(ld|st)m", name) and "!" not in operands):
        return frame
    amount = re.fullmatch(r"sp, (?:sp, )?#?(-?\d+)", operands)
    if amount and name[:3] in ("add", "sub"):
        return frame.moved(int(amount[1]) * (1 if name[:3] == "sub" else -1))
    return None


def _instruction(line: str) -> tuple[str, str]:
    name, _, operands = re.sub(r"/\*.*?\*/", "", line).strip().partition(" ")
    return re.sub(r"\.[wn]$", "", name), operands.strip()


class Walk:
    """Of one file. `text` has gained unwind directives, and `depths` has each routine's bytes."""

    def __init__(self, text: str) -> None:
        self.depths: dict[str, int] = {}
        self._macros: dict[str, int] = {}
        self._calls: list[tuple[str, str, int]] = []
        self._entered: dict[str, Frame] = {}  # by a jump from a routine whose frame is still open
        routine = r"(?P<name>\w+):\n(?P<body>.*?)(?=^[ \t]*\.size (?P=name),)"
        macro = r"[ \t]*\.macro (?P<macro>\w+)[^\n]*\n.*?\.endm\n"
        self.text = re.sub(f"^(?:{macro}|{routine})", self._part, text, flags=re.S | re.M)
        for _ in self._calls:
            for caller, callee, depth in self._calls:
                self.depths[caller] = max(self.depths[caller], depth + self.depths[callee])

    def _part(self, match: re.Match[str]) -> str:
        indent = "\t" if "\t" in match[0] else "    "
        if match["macro"]:
            lines = self._macro(match["macro"], match[0].splitlines())
        else:
            lines = self._routine(match["name"], match["body"])
        return "".join(indent * line.startswith(".cfi") + f"{line}\n" for line in lines)

    def _macro(self, macro: str, body: list[str]) -> list[str]:
        lines, depth, self._macros[macro] = [], 0, 0
        for line in body:
            name, operands = _instruction(line)
            after = _after(Frame(depth), name, operands)
            if after is None or (name == ".endm" and depth):
                raise ValueError(f"the macro {macro} must put sp back, in constant steps")
            lines.append(line)
            if after.depth != depth:
                lines.append(f".cfi_adjust_cfa_offset {after.depth - depth}")
            depth = after.depth
            self._macros[macro] = max(self._macros[macro], depth + self._macros.get(name, 0))
        return lines

    def _routine(self, routine: str, body: str) -> list[str]:
        declared = DECLARED.search(body)
        if declared and ".cfi_startproc" in body:
            self.depths[routine] = int(declared[1])
            return [f"{routine}:", *body.splitlines()]
        frame = self._entered.get(routine, Frame())
        lines = [f"{routine}:", ".cfi_startproc", *frame.directives_from(Frame())]
        labels = set(re.findall(r"^([\w.]+):", body, re.M))
        behind: dict[str, Frame] = {}
        ahead: dict[str, Frame] = {}
        deepest, reached, literal, known = 0, True, "", True
        for line in body.splitlines():
            name, operands = _instruction(line)
            after: Frame | None = frame
            if name.endswith(":"):
                arriving = ahead.pop(name[:-1], ahead.get("*", frame))
                after = behind[name[:-1]] = frame if reached else arriving
                reached = True
            elif BRANCH.fullmatch(name):
                target = operands.split()[-1]
                label = re.sub(r"^(\d+)[bf]$", r"\1", target)
                if label not in labels:
                    self._calls.append((routine, target, frame.depth))
                elif label in behind and not re.fullmatch(r"\d+f", target):
                    known &= behind[label].depth == frame.depth
                else:
                    ahead[label] = frame
            elif name in ("bx", "jr") and operands not in ("lr", "ra"):
                ahead["*"] = self._entered[literal] = frame
            elif declared and name in ("mov", "mv") and operands.endswith(", sp"):
                if frame.base == "sp" and (base := operands.split(",")[0]) in frame.saved:
                    after = replace(frame, base=base)
            elif not name.startswith((".", "#")):
                after = _after(frame, name, operands)
                literal = operands.partition("=")[2]
            known &= after is not None or frame.base != "sp"
            after = after or frame
            returns = name in ("pop", "ldm", "ldmia") and "pc" in operands
            after = frame if returns else after
            lines += [line, *after.directives_from(frame)]
            reached &= not returns and name not in NEVER_FALLS_THROUGH
            frame = after
            deepest = max(deepest, frame.depth + self._macros.get(name, 0))
        if not known and not declared:
            raise ValueError(f"{routine} moves sp in a loop or by a register: declare its frame")
        self.depths[routine] = int(declared[1]) if declared else deepest
        if not known:  # a backtrace ends here, rather than go astray
            link = "lr" if "{" in body else "ra"
            lines = [lines[0], lines[1], f".cfi_undefined {link}", *body.splitlines()]
        return [*lines, ".cfi_endproc"]
