"""The passes of src/mul/barrett.h in RV32IM assembly."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from tools.gen import banner
from tools.gen.portable.barrett import (
    IMAGINARY,
    PUBLIC_FACTORS,
    Q_INVERSE,
    SECRET_FACTORS,
    SINE,
    TWISTED_FACTORS,
    Q,
    dft8,
    gather,
    quotient,
    spread,
)
from tools.gen.rv32.asm import Registers, function, loop
from tools.gen.rv32.residues import Block, OverQ, Word

QUARTER_BYTES, POLY_BYTES = 256, 1024
DFT_CONSTANTS = [quotient(IMAGINARY), IMAGINARY, quotient(SINE), SINE]
OUTPUT_ORDER = (4, 2, 6, 1, 7, 5, 3)  # of dft8, after output 0
Twiddle = tuple[Word | str, Word | str]


def _spread(chunk_bytes: int, factors: list[int], *, shrink: bool) -> list[str]:
    """From fields of a1 bits at a2, last first, so that they may lie where the residues go.

    A register for each chunk has the `held` bits that are left of its word, at the top.
    """
    free = Registers("a0", "a1", "a2")
    pool, words, (held, unused, start) = free.take(6), free.take(4), free.take(3)
    fields, (spare, used) = pool[:4], pool[4:]
    block = Block(free, factors + [2**25 - 1] * shrink, pool)
    outputs = spread([block.word(x) for x in fields], factors, shrink=shrink)
    block.store_each(enumerate(outputs), "a0", QUARTER_BYTES)
    column = ["addi a0, a0, -4", *block.lines()]

    across = ["addi a2, a2, -4", *(f"lw {x}, {k * chunk_bytes}(a2)" for k, x in enumerate(fields))]
    across += [f"sub {used}, a1, {held}"]
    within = [f"sub {held}, {held}, a1"]
    for x, word in zip(fields, words, strict=True):
        across += [f"srl {spare}, {x}, {held}", f"or {spare}, {spare}, {word}"]
        across += [f"sll {word}, {x}, {used}", f"sra {x}, {spare}, {unused}"]
        within += [f"sra {x}, {word}, {unused}", f"sll {word}, {word}, a1"]
    across += [f"add {held}, {held}, {unused}"]
    body = [*across, *column, *loop(2, within + column, held, "a1", branch="bge")]
    setup = [f"li {register}, 0" for register in [*words, held]]
    setup += [f"li {unused}, 32", f"sub {unused}, {unused}, a1", f"addi a0, a0, {QUARTER_BYTES}"]
    setup += [f"mv {start}, a2", f"slli {spare}, a1, 3", f"add a2, a2, {spare}"]
    return [*setup, *block.setup, *loop(1, body, "a2", start)]


def _by_columns(block: Block, outputs: Iterable[dict[int, Word]]) -> list[str]:
    """Runs a block on the eight columns of the quarter at a0."""
    for pair in outputs:
        block.store_each(pair.items(), "a0", 32)
    return ["addi a1, a0, 32", *loop(1, [*block.lines(), "addi a0, a0, 4"], "a0", "a1")]


def secret_quarter() -> list[str]:
    """The factors are immediates, since a table would have to be in RAM."""
    free = Registers("a0", "a1", "t0")
    factors = free.take(4)[::-1]  # a2, which has the quarter's index, is written last
    row = Block(free)
    words = row.load_each("a1", 32, 4)
    for j in range(8):
        first, *rest = (
            word.field(4 * j, 4).op("mul", factor)
            for word, factor in zip(words, factors, strict=True)
        )
        row.store_each([(j, sum(rest, first))], "a0", 4)
    # Each quarter has its own run of calls to the row, through t0 so that ra stays as it is.
    lines = [line for k in (1, 2, 3) for line in ("addi a2, a2, -1", f"beqz a2, 1{k}f")]
    for k, rows in enumerate(TWISTED_FACTORS):
        lines += [f"1{k}:"] if k else []
        for values in rows:
            lines += [f"li {r}, {value}" for r, value in zip(factors, values, strict=True)]
            lines += ["jal t0, 2f"]
        lines += ["j 3f"]
    lines += [".balign 4", "2:", *row.lines(), "addi a0, a0, 32", "addi a1, a1, 4", "jr t0", "3:"]
    column = Block(Registers("a0", "a1"), DFT_CONSTANTS)
    columns = _by_columns(column, dft8(column.load_each("a0", 32, 8)))
    return [*lines, f"addi a0, a0, {-QUARTER_BYTES}", *column.setup, *columns]


def last_pass(*, add: bool) -> list[str]:
    free = Registers("a0", "a1")
    end, block = free.plain(), Block(free, [*DFT_CONSTANTS, 2**24])
    for k, x in enumerate(gather(block.load_each("a1", QUARTER_BYTES, 4))):
        place = f"{k * QUARTER_BYTES // 2}(a0)"
        before = [block.load(place, "lhu")] if add else []
        block.store(sum(before, x.centre()).value, place, "sh")
    body = [*block.lines(), "addi a0, a0, 2", "addi a1, a1, 4"]
    return [*block.setup, f"addi {end}, a1, {QUARTER_BYTES}", *loop(1, body, "a1", end)]


def _shrink_first(offset: int) -> list[str]:
    block = Block(Registers("a0", "a1"))
    block.store(block.load(f"{offset}(a0)").shrink().value, f"{offset}(a0)")
    return block.lines()


def _accumulate(block: Block, place: int, product: Callable[[], Word], *, add: bool) -> None:
    before = [block.load(f"{4 * place}(a0)")] if add else []
    block.store_each([(place, sum(before, product()))], "a0", 4)


@dataclass(frozen=True)
class Table:
    """The passes that read a table of twiddles, which has two words for each or its quotient."""

    words: int

    def _times(self, x: Word, twiddle: Twiddle) -> Word:
        return x.barrett(*twiddle) if self.words == 1 else x.barrett_over_q(*twiddle).whole()

    def _twisted(self, polys: list[list[Word]], twiddles: Iterable[Twiddle]) -> list[list[Word]]:
        for t, twiddle in enumerate(twiddles, start=1):
            for x in polys:
                x[t] = self._times(x[t], twiddle)
        return polys

    def _inverted(self, y: list[Word], twiddles: Iterator[Twiddle]) -> Iterator[dict[int, Word]]:
        """The twiddles come in the order of the DFT's outputs."""
        for pair in dft8(y[::-1]):
            yield {t: self._times(x, next(twiddles)) if t else x for t, x in pair.items()}

    def middle(self, *, inverse: bool) -> list[str]:
        """The columns of a quarter share their twiddles, which leave no registers for SINE, or for
        the table and the end: those two wait on the stack."""
        free = Registers("a0", "a1")
        pool, twiddles = free.take(9), [(free.one(), free.one()) for _ in range(7)]
        block = Block(free, DFT_CONSTANTS[:2], pool)
        registers = [r for twiddle in twiddles for r in twiddle[: self.words]]
        body = [f"lw {r}, {4 * i}(a1)" for i, r in enumerate(registers)]
        body += [f"addi a1, a1, {28 * self.words * (-1 if inverse else 1)}", "sw a1, 0(sp)"]
        if self.words == 1:
            body += [f"li a1, {Q}", *(f"mulh {w}, {q}, a1" for q, w in twiddles)]
        x = block.load_each("a0", 32, 8)
        if inverse:
            body += _by_columns(block, self._inverted(x, (twiddles[t - 1] for t in OUTPUT_ORDER)))
        else:
            columns = _by_columns(block, dft8(*self._twisted([x], twiddles)))
            body += _shrink_first(0) + columns + _shrink_first(-32)
        body += ["lw a2, 4(sp)", "lw a1, 0(sp)", f"addi a0, a0, {QUARTER_BYTES - 32}"]
        setup = [*block.setup, "addi sp, sp, -16", f"addi a2, a0, {POLY_BYTES}", "sw a2, 4(sp)"]
        return [*setup, *loop(2, body, "a0", "a2"), "addi sp, sp, 16"]

    def _twiddles(self, block: Block, table: str, order: Iterable[int]) -> Iterator[Twiddle]:
        """A lone quotient is needed at once, so it is loaded one twiddle ahead."""
        offsets = [4 * self.words * (t - 1) for t in order]
        ahead = [block.load(f"{offsets.pop(0)}({table})")] if self.words == 1 else []

        def load() -> Iterator[Twiddle]:
            for at in offsets:
                ahead.append(block.load(f"{at}({table})"))
                q = ahead.pop(0)
                yield q, block.load(f"{at + 4}({table})") if self.words == 2 else q.op("mulh", Q)
            yield from ((q, q.op("mulh", Q)) for q in ahead)

        return load()

    def _tail(
        self,
        pointers: int,
        constants: list[int],
        work: Callable[[Block, Iterator[Twiddle]], None],
        size: int = POLY_BYTES,
        order: Iterable[int] = range(1, 8),
    ) -> list[str]:
        """The arguments are those pointers, and then the table. A negative size walks it back."""
        *arguments, table = (f"a{i}" for i in range(pointers + 1))
        free = Registers(*arguments, table)
        block = Block(free, constants + [Q] * (self.words == 1))
        end, step = free.plain(), 28 * self.words * (1 if size > 0 else -1)
        work(block, self._twiddles(block, table, order))
        body = block.lines() + [f"addi {pointer}, {pointer}, 32" for pointer in arguments]
        body += [f"addi {table}, {table}, {step}"]
        return [*block.setup, f"addi {end}, a0, {abs(size)}", *loop(1, body, "a0", end)]

    def tail(self) -> list[str]:
        def work(block: Block, twiddles: Iterator[Twiddle]) -> None:
            for pair in dft8(*self._twisted([block.load_each("a0", 4, 8)], twiddles)):
                block.store_each(pair.items(), "a0", 4)

        return self._tail(1, DFT_CONSTANTS, work)

    def tail_product(self, *, add: bool) -> list[str]:
        def whole(block: Block, twiddles: Iterator[Twiddle]) -> None:
            multiply(block, dft8(*self._twisted([block.load_each("a1", 4, 8)], twiddles)))

        def over_q(block: Block, twiddles: Iterator[Twiddle]) -> None:
            first, *rest = block.load_each("a1", 4, 8)
            twisted = [x.barrett_over_q(*next(twiddles)) for x in rest]
            multiply(block, dft8([first.over_q(), *twisted]))

        def multiply(block: Block, pairs: Iterable[Mapping[int, Word | OverQ]]) -> None:
            for pair in pairs:
                for m, s in [(m, block.load(f"{4 * m}(a2)")) for m in pair]:
                    _accumulate(block, m, partial(pair[m].montgomery, s), add=add)

        return self._tail(3, [*DFT_CONSTANTS, Q, Q_INVERSE], whole if self.words == 1 else over_q)

    def both_tails(self) -> list[str]:
        """A second loop for the first product would not fit the cache, so the sum is cleared."""

        def work(block: Block, twiddles: Iterator[Twiddle]) -> None:
            s = block.load_each("a2", 4, 8)
            s[0] = s[0].shrink()
            polys = self._twisted([block.load_each("a1", 4, 8), s], twiddles)
            for left, right in zip(*map(dft8, polys), strict=True):
                for m in left:
                    _accumulate(block, m, partial(left[m].montgomery, right[m]), add=True)

        clear = ["addi a4, a4, -32", *(f"sw zero, {4 * i}(a4)" for i in range(8))]
        first = ["beqz a4, 3f", f"addi a4, a0, {QUARTER_BYTES}", *loop(2, clear, "a4", "a0"), "3:"]
        return first + self._tail(3, [Q_INVERSE], work, QUARTER_BYTES)

    def untail(self) -> list[str]:
        def work(block: Block, twiddles: Iterator[Twiddle]) -> None:
            for pair in self._inverted(block.load_each("a1", 4, 8), twiddles):
                block.store_each(((t, x if t else x.shrink()) for t, x in pair.items()), "a0", 4)

        return self._tail(2, [*DFT_CONSTANTS, 2**25 - 1], work, -POLY_BYTES, OUTPUT_ORDER)


def _set_or_add(first: str, variant: Callable[..., list[str]]) -> list[str]:
    return [f"beqz {first}, 4f", *variant(add=False), "j 5f", "4:", *variant(add=True), "5:"]


def generate() -> dict[str, str]:
    full, lean = Table(words=2), Table(words=1)
    bodies = {
        "spread_public": ["mv a2, a0", *_spread(QUARTER_BYTES, PUBLIC_FACTORS, shrink=True)],
        "spread_secret": ["mv a2, a1", "li a1, 4", *_spread(32, SECRET_FACTORS, shrink=False)],
        "secret_quarter": secret_quarter(),
        "gather": _set_or_add("a2", last_pass),
        "barrett_tail_product": _set_or_add("a4", full.tail_product),
        "lean_tail_product": lean.tail_product(add=False),
        "lean_both_tails": lean.both_tails(),
    }
    for name, table in (("barrett", full), ("lean", lean)):
        bodies |= {
            f"{name}_middle": table.middle(inverse=False),
            f"{name}_tail": table.tail(),
            f"{name}_untail": table.untail(),
            f"{name}_unmiddle": table.middle(inverse=True),
        }
    parts = [function(f"saber_rv32_{name}", body) for name, body in bodies.items()]
    summary = "The passes of mul/barrett.h for RV32IM."
    return {"src/arch/rv32/generated/barrett.S": banner(__name__, summary) + "\n".join(parts)}
