"""The passes of src/mul/barrett.h in RV32IM assembly."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tools.gen import banner
from tools.gen.common.ntt import Butterfly
from tools.gen.portable.barrett import (
    HEAD,
    HIGH_SCALE,
    LOW_SCALE,
    MIDDLE,
    SECRET_FACTORS,
    TAIL,
    TWIDDLES,
    Q,
    quotient,
)
from tools.gen.rv32.asm import Registers, function, loop

# a4 and a5 are the temporaries of every macro: there most of these instructions take two bytes.
MACROS = r"""
/* x -= a4 * Q. Four shifts and adds are quicker than the E31's five-cycle multiply. */
.macro subtract_multiple x
    sub \x, \x, a4
    slli a4, a4, 12
    add \x, \x, a4
    slli a4, a4, 13
    sub \x, \x, a4
.endm

.macro butterfly a, b, quotient, twiddle
    mulh a4, \b, \quotient
    mul a5, \b, \twiddle
    subtract_multiple a5
    sub \b, \a, a5
    add \a, \a, a5
.endm

.macro inverse_butterfly a, b, quotient, twiddle
    sub a5, \b, \a
    add \a, \a, \b
    mulh a4, a5, \quotient
    mul \b, a5, \twiddle
    subtract_multiple \b
.endm

/* x = x * a4 / 2^32. The inverse of Q modulo 2^32 is 1 + 2^12 - 2^24. */
.macro montgomery x, q
    mul a5, \x, a4
    mulh \x, \x, a4
    slli a4, a5, 12
    add a5, a5, a4
    slli a4, a4, 12
    sub a5, a5, a4
    mulh a5, a5, \q
    sub \x, \x, a5
.endm

.macro shrink x
    srai a4, \x, 25
    subtract_multiple \x
.endm

/* As shrink, but to the nearest multiple, and right in the low 16 bits alone. */
.macro centre x, half
    add a4, \x, \half
    srai a4, a4, 25
    sub \x, \x, a4
    slli a4, a4, 12
    add \x, \x, a4
.endm
"""
QUARTER_BYTES = 256
Twiddle = tuple[str, str]  # the registers of its quotient and of its value


def _registers(*arguments: str) -> Registers:
    return Registers("a4", "a5", *arguments)


def _memory(operation: str, values: list[str], base: str, step: int, start: int = 0) -> list[str]:
    return [f"{operation} {x}, {start + step * i}({base})" for i, x in enumerate(values)]


def _apply(macro: str, x: list[str], butterfly: Butterfly, twiddle: Twiddle) -> str:
    return f"{macro} {x[butterfly.low]}, {x[butterfly.high]}, {twiddle[0]}, {twiddle[1]}"


def _constant_twiddles(free: Registers, values: Iterable[int]) -> tuple[list[str], list[Twiddle]]:
    held = {w: (free.one(), free.one()) for w in values}
    code = [
        line for w, (a, b) in held.items() for line in (f"li {a}, {quotient(w)}", f"li {b}, {w}")
    ]
    return code, list(held.values())


def spread_public() -> list[str]:
    free = _registers("a0")
    x, (narrow, end, low, high) = free.take(4), free.take(4)
    setup, twiddles = _constant_twiddles(free, TWIDDLES[2:4])
    body = _memory("lh", x, narrow, QUARTER_BYTES)
    for a, b in (x[0::2], x[1::2]):
        body += [f"mul {a}, {a}, {low}", f"mul a5, {b}, {high}"]
        body += [f"sub {b}, {a}, a5", f"add {a}, {a}, a5"]
    body += [
        _apply("butterfly", x, b, twiddles[b.twiddle - 1]) for b in HEAD.forward() if b.twiddle
    ]
    body += [
        *_memory("sw", x, "a0", QUARTER_BYTES),
        f"addi {narrow}, {narrow}, 2",
        "addi a0, a0, 4",
    ]
    setup += [f"li {low}, {LOW_SCALE}", f"li {high}, {HIGH_SCALE}"]
    setup += [f"addi {narrow}, a0, {QUARTER_BYTES // 2}", f"addi {end}, a0, {QUARTER_BYTES}"]
    return setup + loop(1, body, "a0", end)


def _over_nibbles(free: Registers, column: Callable[[list[str]], list[str]]) -> list[str]:
    """Runs `column` on the four nibbles of each column, from the last: the top one is cheapest."""
    words, nibbles, (start, stop) = free.take(4), free.take(4), free.take(2)
    inner = ["addi a0, a0, -4"]
    for word, nibble in zip(words, nibbles, strict=True):
        inner += [f"srai {nibble}, {word}, 28", f"slli {word}, {word}, 4"]
    outer = [*_memory("lw", words, "a1", 32, start=28), "addi a1, a1, -4", f"addi {stop}, a0, -32"]
    outer += loop(2, inner + column(nibbles), "a0", stop)
    return [f"mv {start}, a0", f"addi a0, a0, {QUARTER_BYTES}", *loop(1, outer, "a0", start)]


def spread_secret() -> list[str]:
    free = _registers("a0", "a1")
    low, high = SECRET_FACTORS[0], SECRET_FACTORS[2]
    factor = {value: free.one() for value in dict.fromkeys([*low, high[1], high[3]])}

    def column(n: list[str]) -> list[str]:
        code = [f"mul {n[0]}, {n[0]}, {factor[low[0]]}", f"mul a4, {n[2]}, {factor[low[2]]}"]
        code += [f"sub {n[2]}, {n[0]}, a4", f"add {n[0]}, {n[0]}, a4"]
        for k, factors in ((0, low), (2, high)):
            code += [
                f"mul a4, {n[1]}, {factor[factors[1]]}",
                f"mul a5, {n[3]}, {factor[factors[3]]}",
            ]
            code += ["add a4, a4, a5", f"add a5, {n[k]}, a4", f"sub a4, {n[k]}, a4"]
            code += _memory("sw", ["a5", "a4"], "a0", QUARTER_BYTES, start=k * QUARTER_BYTES)
        return code

    return [f"li {r}, {value}" for value, r in factor.items()] + _over_nibbles(free, column)


def spread_secret_quarter() -> list[str]:
    free = Registers("a0", "a1", "a2")
    factors = [*free.take(3), "a2"]

    def column(n: list[str]) -> list[str]:
        code = [f"mul {x}, {x}, {factor}" for x, factor in zip(n, factors, strict=True)]
        return [*code, *(f"add {n[0]}, {n[0]}, {x}" for x in n[1:]), f"sw {n[0]}, 0(a0)"]

    # Immediates, since a table would have to be in RAM.
    choice = ["mv t6, a2"]
    for row in SECRET_FACTORS:
        choice += [f"li {factor}, {value}" for factor, value in zip(factors, row, strict=True)]
        choice += ["beqz t6, 3f", "addi t6, t6, -1"]
    return [*choice[:-2], "3:", *_over_nibbles(free, column)]


def gather(*, add: bool) -> list[str]:
    free = _registers("a0", "a1")
    x, (end, half) = free.take(4), free.take(2)
    setup, twiddles = _constant_twiddles(free, TWIDDLES[1:4])
    body = _memory("lw", x, "a1", QUARTER_BYTES)
    body += [_apply("inverse_butterfly", x, b, twiddles[b.twiddle]) for b in HEAD.inverse()]
    for k, value in enumerate(x):
        place = f"{k * QUARTER_BYTES // 2}(a0)"
        centre = [f"centre {value}, {half}"]
        body += [f"lhu a5, {place}", *centre, f"add {value}, {value}, a5"] if add else centre
        body += [f"sh {value}, {place}"]
    body += ["addi a0, a0, 2", "addi a1, a1, 4"]
    setup += [f"li {half}, {1 << 24}", f"addi {end}, a1, {QUARTER_BYTES}"]
    return setup + loop(1, body, "a1", end)


@dataclass(frozen=True)
class Table:
    """The passes that read a table of twiddles, which has one or two words for each."""

    words: int

    @property
    def tree_bytes(self) -> int:
        return 7 * 4 * self.words

    def load(self, twiddle: Twiddle, base: str, index: int) -> list[str]:
        return _memory("lw", list(twiddle[: self.words]), base, 4, start=4 * self.words * index)

    def complete(self, twiddle: Twiddle, q: str) -> list[str]:
        return [f"mulh {twiddle[1]}, {twiddle[0]}, {q}"] if self.words == 1 else []

    def middle(self, *, inverse: bool) -> list[str]:
        """The eight groups of a quarter share their twiddles, which stay in registers."""
        free = _registers("a0", "a1")
        x, twiddles = free.take(8), [(free.one(), free.one()) for _ in range(7)]
        setup = [f"li a4, {Q}"] if self.words == 1 else []
        setup += [line for i, w in enumerate(twiddles) for line in self.load(w, "a1", i)]
        setup += [line for w in twiddles for line in self.complete(w, "a4")]
        macro = "inverse_butterfly" if inverse else "butterfly"
        butterflies = MIDDLE.inverse() if inverse else MIDDLE.forward()
        body = _memory("lw", x, "a0", 32)
        body += [_apply(macro, x, b, twiddles[b.twiddle]) for b in butterflies]
        body += [f"shrink {x[0]}"] if inverse else []
        body += [*_memory("sw", x, "a0", 32), "addi a0, a0, 4"]
        return [*setup, "addi a1, a0, 32", *loop(1, body, "a0", "a1")]

    def _tail(
        self, arguments: list[str], store: Callable[[list[str], str], list[str]], *, inverse: bool
    ) -> list[str]:
        """Arguments: the output, the input if that differs, any other operand, and the table."""
        *pointers, table = arguments
        free = _registers(*arguments)
        x, (end, q, value), quotients = free.take(8), free.take(3), free.take(3 - self.words)
        macro = "inverse_butterfly" if inverse else "butterfly"
        butterflies = list(TAIL.inverse() if inverse else TAIL.forward())
        order = list(dict.fromkeys(b.twiddle for b in butterflies))
        twiddles = [(quotients[n % len(quotients)], value) for n in range(len(order))]
        loads = [self.load(w, table, index) for w, index in zip(twiddles, order, strict=True)]
        # A lone quotient is needed at once, so it is loaded one twiddle ahead.
        ahead = self.words == 1
        body = (loads.pop(0) if ahead else []) + _memory("lw", x, pointers[:2][-1], 4)
        for twiddle, index in zip(twiddles, order, strict=True):
            body += (loads.pop(0) if loads else []) + self.complete(twiddle, q)
            body += [_apply(macro, x, b, twiddle) for b in butterflies if b.twiddle == index]
        body += store(x, q) + [f"addi {pointer}, {pointer}, 32" for pointer in pointers]
        body += [f"addi {table}, {table}, {-self.tree_bytes if inverse else self.tree_bytes}"]
        setup = [f"li {q}, {Q}"] if any(line.endswith(f", {q}") for line in body) else []
        setup += [f"addi {table}, {table}, {7 * self.tree_bytes}"] if inverse else []
        return [*setup, f"addi {end}, a0, {QUARTER_BYTES}", *loop(1, body, "a0", end)]

    def tail(self) -> list[str]:
        return self._tail(["a0", "a1"], lambda x, _: _memory("sw", x, "a0", 4), inverse=False)

    def untail(self) -> list[str]:
        def store(x: list[str], _: str) -> list[str]:
            return [f"shrink {x[0]}", *_memory("sw", x, "a0", 4)]

        return self._tail(["a0", "a1", "a2"], store, inverse=True)

    def tail_product(self, *, add: bool) -> list[str]:
        def store(x: list[str], q: str) -> list[str]:
            """Each load stands one instruction before its use."""
            code = ["lw a4, 0(a2)"]
            for i, value in enumerate(x):
                following = [f"lw a4, {4 * i + 4}(a2)"] if i < 7 else []
                code += [f"montgomery {value}, {q}"]
                if add:
                    code += [f"lw a5, {4 * i}(a0)", *following, f"add {value}, {value}, a5"]
                else:
                    code += following
                code += [f"sw {value}, {4 * i}(a0)"]
            return code

        return self._tail(["a0", "a1", "a2", "a3"], store, inverse=False)


def generate() -> dict[str, str]:
    bodies = {
        "spread_public": spread_public(),
        "spread_secret": spread_secret(),
        "spread_secret_quarter": spread_secret_quarter(),
        "gather_set": gather(add=False),
        "gather_add": gather(add=True),
    }
    for name, table in (("barrett", Table(words=2)), ("lean", Table(words=1))):
        bodies |= {
            f"{name}_middle": table.middle(inverse=False),
            f"{name}_tail": table.tail(),
            f"{name}_tail_set": table.tail_product(add=False),
            f"{name}_tail_add": table.tail_product(add=True),
            f"{name}_untail": table.untail(),
            f"{name}_unmiddle": table.middle(inverse=True),
        }
    parts = [MACROS, *(function(f"saber_rv32_{name}", body) for name, body in bodies.items())]
    summary = "The passes of mul/barrett.h for RV32IM."
    return {"src/arch/rv32/generated/barrett.S": banner(__name__, summary) + "\n".join(parts)}
