"""The coprocessor's assembler. docs/programs.md describes the language."""

import argparse
import ast
import operator
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from saber_kem.sets import ROUND_3, ParameterSet
from tools.catalog import COPROCESSORS, INSTRUCTIONS
from tools.hw import hangs, regmap

SCRATCH = 0x3E0  # the last 32 words, which are in no window
PROGRAM_MEMORY = 512  # words


class Field(NamedTuple):
    shift: int
    allowed: range


FIELDS = {
    "address": Field(10, range(1024)),
    "source": Field(0, range(1024)),
    "words": Field(0, range(1, 256)),
    "count": Field(20, range(1, 64)),
    "engines": Field(20, range(8)),
    "secret": Field(24, range(4)),
    "accumulator": Field(22, range(4)),
    "first": Field(21, range(2)),
    "last": Field(20, range(2)),
}

ONE_POLYNOMIAL = ("encrypt", "decrypt", "verify_encrypt")

OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Mod: operator.mod,
    ast.BitOr: operator.or_,
    ast.Eq: operator.eq,
    ast.Lt: operator.lt,
}


class AssemblyError(Exception):
    pass


class Line(NamedTuple):
    path: Path
    number: int
    word: str
    operands: list[str]


def symbols(params: ParameterSet) -> dict[str, int]:
    windows = {
        name: (span.start - regmap.DATA_MEMORY) // 8
        for name, span in regmap.addresses().items()
        if span.start >= regmap.DATA_MEMORY
    }
    level = {"L": params.rank, "MU": params.mu, "T": params.t_bits}
    engines = {"HASH": hangs.HASH, "FEED": hangs.FEED, "PACK": hangs.PACK}
    return windows | level | engines | {"SCRATCH": SCRATCH}


def evaluate(text: str, names: dict[str, int]) -> int:
    def value(node: ast.expr) -> int:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name) if name in names:
                return names[name]
            case ast.Name(name):
                raise ValueError(f"unknown name '{name}'")
            case ast.BinOp(a, op, b) | ast.Compare(a, [op], [b]) if type(op) in OPERATORS:
                return int(OPERATORS[type(op)](value(a), value(b)))
        raise SyntaxError

    try:
        return value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ZeroDivisionError, RecursionError, MemoryError):
        raise ValueError(f"cannot evaluate {text!r}") from None


def encode(mnemonic: str, values: list[int]) -> int:
    word = INSTRUCTIONS[mnemonic].opcode << 26
    if mnemonic in ONE_POLYNOMIAL:
        word |= 1 << FIELDS["count"].shift
    for name, value in zip(INSTRUCTIONS[mnemonic].operands, values, strict=True):
        shift, allowed = FIELDS[name]
        if value not in allowed:
            raise ValueError(f"{name} is {value}, not from {allowed[0]} to {allowed[-1]}")
        word |= value << shift
    return word


def read(path: Path) -> list[Line]:
    data, lines = path.read_bytes(), []
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    for number, text in enumerate(data.decode(encoding).splitlines(), 1):
        if parts := text.partition("#")[0].split(maxsplit=1):
            operands = [operand.strip() for rest in parts[1:] for operand in rest.split(",")]
            lines.append(Line(path, number, parts[0], operands))
    return lines


def block(lines: Iterator[Line]) -> list[Line]:
    """Takes the lines up to the .end of a block that has just opened."""
    body: list[Line] = []
    depth = 1
    for line in lines:
        depth += {".for": 1, ".if": 1, ".end": -1}.get(line.word, 0)
        if depth == 0:
            return body
        body.append(line)
    raise ValueError("no .end closes this block")


class Assembler:
    def __init__(self, params: ParameterSet) -> None:
        self.names = symbols(params)
        self.words: list[int] = []
        self.program: list[hangs.Instruction] = []
        self._hash_open = ""
        self._can_squeeze = self._ended = False
        self._absorbed = 0
        self._steps = 0

    def run(self, source: list[Line]) -> None:
        lines = iter(source)
        for line in lines:
            try:
                self._line(line, lines)
            except (ValueError, OSError, RecursionError) as error:
                raise AssemblyError(f"{line.path}:{line.number}: {error}") from None

    def _line(self, line: Line, rest: Iterator[Line]) -> None:
        match line.word, line.operands:
            case ".set", [name, text]:
                self.names[name] = evaluate(text, self.names)
            case ".include", [name]:
                self.run(read(line.path.parent / name))
            case ".resume", [] if not self.words:
                self._can_squeeze = True
            case ".resume", []:
                raise ValueError(".resume must come before the first instruction")
            case ".if", [text]:
                body = block(rest)
                self.run(body if evaluate(text, self.names) else [])
            case ".for", [name, start, stop]:
                body = block(rest)
                for index in range(evaluate(start, self.names), evaluate(stop, self.names)):
                    self._steps += 1
                    if self._steps > 100 * PROGRAM_MEMORY:
                        raise ValueError("the loops run too long")
                    self.names[name] = index
                    self.run(body)
            case word, operands if word in INSTRUCTIONS:
                if len(operands) != len(expected := INSTRUCTIONS[word].operands):
                    raise ValueError(f"{word} takes: {', '.join(expected) or 'no operands'}")
                self._instruction(line, [evaluate(text, self.names) for text in operands])
            case word, operands:
                raise ValueError(f"cannot make sense of {word!r} with {len(operands)} operands")

    def _instruction(self, line: Line, values: list[int]) -> None:
        mnemonic = line.word
        self.words.append(encode(mnemonic, values))
        operands = dict(zip(INSTRUCTIONS[mnemonic].operands, values, strict=True))
        self.program.append(hangs.Instruction(f"{line.path}:{line.number}", mnemonic, operands))
        self._ended |= mnemonic == "end"
        if mnemonic in hangs.SQUEEZES and not (self._can_squeeze or self._ended):
            cause = "no hash has come before it (.resume, if the last program left one)"
            if self._hash_open:
                cause = f"the {self._hash_open} before it has not had its last part"
            raise ValueError(f"{mnemonic} would hang: {cause}")
        if mnemonic in hangs.ABSORBS:
            _, words, first, last = values
            if not first and self._hash_open != mnemonic:
                raise ValueError(f"there is no {mnemonic} to continue")
            self._absorbed = words if first else self._absorbed + words
            self._hash_open, self._can_squeeze = "" if last else mnemonic, bool(last)
            if mnemonic == "shake128" and self._absorbed > 16:
                raise ValueError("shake128 absorbs at most 16 words")


def refuse_hangs(
    program: list[hangs.Instruction], params: ParameterSet, config: str | None
) -> None:
    """Without a configuration, a program that some core may run to its end gets only a warning."""
    trials = {
        (name, eager): hangs.find(program, COPROCESSORS[name], params, eager=eager)
        for name in ([config] if config else COPROCESSORS)
        for eager in (True, False)
    }
    found = {trial: hang for trial, hang in trials.items() if hang}
    if not found:
        return
    stuck, cause = next(iter(found.values()))
    if len(found) == len(trials):
        raise AssemblyError(f"{stuck.place}: {stuck.mnemonic} would hang: {cause}")
    names = ", ".join(dict.fromkeys(name for name, _ in found))
    risk = f"{stuck.mnemonic} may hang on {names}: {cause}"
    if config:
        raise AssemblyError(f"{stuck.place}: {risk}")
    print(f"{stuck.place}: warning: {risk}", file=sys.stderr)


def assemble(
    path: Path, params: ParameterSet, room: int = PROGRAM_MEMORY, config: str | None = None
) -> list[int]:
    assembler = Assembler(params)
    try:
        assembler.run(read(path))
    except (OSError, UnicodeError) as error:
        raise AssemblyError(f"{path}: {error}") from None
    if assembler.words[-1:] != [encode("end", [])]:
        raise AssemblyError(f"{path}: the last instruction must be 'end'")
    if len(assembler.words) > room:
        raise AssemblyError(f"{path}: {len(assembler.words)} instructions, but room for {room}")
    refuse_hangs(assembler.program, params, config)
    return assembler.words


def main() -> None:
    sets = {params.name: params for params in ROUND_3}
    parser = argparse.ArgumentParser(description="Print a program's words in hex, one a line.")
    parser.add_argument("source", type=Path)
    parser.add_argument("--set", choices=sets, default="saber")
    parser.add_argument("--config", choices=COPROCESSORS, help="refuse what may hang on this one")
    args = parser.parse_args()
    room = len(regmap.addresses()["PROGRAM"]) // 4
    try:
        words = assemble(args.source, sets[args.set], room, args.config)
    except AssemblyError as error:
        sys.exit(str(error))
    print("\n".join(f"{word:08x}" for word in words))


if __name__ == "__main__":
    main()
