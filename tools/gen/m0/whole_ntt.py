"""The Cortex-M0's NTT for `fast`, all four quarters at once. ntt.py has its arithmetic.

The first two layers leave four blocks of 64 words on the stack, and the next two run in place. The
last four take a tile of 16 words at a time: two layers push it, and two more feed an ending, which
multiplies by the factors at r8 and writes to r9. r6 runs through the twiddles, and r5 is q.
"""

from collections.abc import Callable, Iterator

from tools.gen.common.frames import declared_frame
from tools.gen.common.ntt import reverse
from tools.gen.m0.asm import DIRECTORY, RETURN, SAVE, Code, far_branch, source, swap
from tools.gen.m0.ntt import LIFT, NIBBLE_BIAS, PRIMES, QUARTERS, Prime
from tools.gen.m0.ntt_code import BLOCK_BYTES, OUTPUTS, from_the_end, reduce, times, two_layers
from tools.gen.m0.tables import constant_files, initialiser, words

TILE_BYTES = 60  # one of its words stays in a register
TILES = 2  # in a loop, which is as far as a halfword's offset reaches
STEP = TILE_BYTES + 4 * TILES  # takes sp from the last of them to the next loop's words
PAIRS = [OUTPUTS[:2], OUTPUTS[2:]]
Ending = Callable[[int], Code]  # for the four outputs of that group, counted within the loop


def _stream(prime: Prime) -> Iterator[int]:
    """All that the last six layers read, in order."""
    for top in range(QUARTERS, 2 * QUARTERS):
        yield from prime.triple(top)
        for tile in range(4 * top, 4 * top + 4):
            for node in (tile, *range(4 * tile, 4 * tile + 4)):
                yield from prime.triple(node)
            if (tile + 1) % TILES == 0:
                yield STEP + (BLOCK_BYTES - 16) * (tile % 4 == 3)


def _first_layers() -> Code:
    """From the input at r1, with the first six constants of the plan at r3."""
    code = ["ldm r3!, {r0, r2, r4-r7}", "mov r8, r0", "mov lr, r2", "mov r9, r4", "mov r10, r7"]
    code += 2 * [f"sub sp, #{3 * BLOCK_BYTES // 2}"]
    body = []
    for group in range(8):
        body += ["ldm r7!, {r0, r2}", "add r0, r8", "add r2, r8"]  # lifts two inputs at once
        body += ["lsrs r1, r0, #16", "uxth r0, r0", "lsrs r3, r2, #16", "uxth r2, r2"]
        body += ["add r0, lr", *two_layers("r6", "mov r2, r9", "mov r2, r10")]
        body += [f"str {r}, [sp, #{BLOCK_BYTES * i + 4 * group}]" for i, r in enumerate(OUTPUTS)]
    return [*code, *from_the_end(8, body)]


def _second_layers() -> Code:
    code = ["ldm r6!, {r0-r2}", "mov r7, sp", "push {r6}", "movs r6, r0", "mov r12, r1"]
    group = ["ldm r7!, {r0-r3}", *two_layers("r6", "mov r2, r12", "mov r2, lr")]
    code += ["mov lr, r2", *16 * [*group, "subs r7, #16", "stm r7!, {r0-r2, r4}"]]
    return [*code, "ldr r6, [sp]", "add sp, #4"]  # frames.py would take a pop for the return


def _third_layers(tile: int) -> Code:
    code = ["mov lr, r6", "ldm r6, {r4, r6, r7}", "mov r12, r4"]
    for group in range(4):
        start = 4 * tile + 64 * group + 16 * group  # the last term is what has been pushed
        code += [f"ldr r{i}, [sp, #{start + 16 * i}]" for i in range(4)]
        code += [*["mov r4, r12"] * (group > 0), *two_layers("r4", "r6", "r7")]
        code += ["push {r0-r2, r4}" if group < 3 else "push {r1, r2, r4}"]
    return [*code, "mov r6, lr", "adds r6, #12"]


def _last_layers(group: int) -> Code:
    """Loads each value only when it is due, which leaves room to fetch three twiddles at once."""

    def load(register: str, i: int) -> str:
        return f"ldr {register}, [sp, #{16 * (3 - i) + 4 * group - 4}]"

    code = [*[load("r0", 3)] * (group > 0), load("r1", 1), "ldm r6!, {r2, r4, r7}"]
    code += [*times("r0", "r2"), *times("r1", "r2"), load("r2", 2)]
    code += ["subs r3, r2, r0", "adds r0, r2, r0", *times("r0", "r4"), *times("r3", "r7")]
    code += [load("r2", 0), "subs r4, r2, r1", "adds r2, r2, r1", "subs r1, r2, r0"]
    return [*code, "adds r0, r2, r0", "adds r2, r4, r3", "subs r4, r4, r3"]


def _times_secret(group: int) -> Code:
    """Leaves each product in an upper halfword. r10 is 1 / q."""
    code = ["mov r7, r8"]
    for i, register in enumerate(OUTPUTS):
        code += [f"ldrh r3, [r7, #{8 * group + 2 * i}]", f"muls {register}, r3"]
    code += ["mov r3, r10"]
    for register in OUTPUTS:
        code += [f"muls {register}, r3", *reduce(register, "lsrs")[:-1]]
    return code


def _join(low: str, high: str) -> Code:
    code = [f"lsrs {low}, {low}, #16", f"lsrs {high}, {high}, #16", f"lsls {high}, {high}, #16"]
    return [*code, f"adds {low}, {high}"]


def _first_product(group: int) -> Code:
    code = [*_times_secret(group), "mov r7, r9"]
    for i, (low, high) in enumerate(PAIRS):
        place = f"[r7, #{8 * group + 4 * i}]"
        code += [f"str {high}, {place}", f"lsrs {low}, {low}, #16", f"strh {low}, {place}"]
    return code


def _add_product(group: int) -> Code:
    code = [*_times_secret(group), "mov r7, r9"]
    for i, (low, high) in enumerate(PAIRS):
        place = f"[r7, #{8 * group + 4 * i}]"
        code += [*_join(low, high), f"ldr r3, {place}", f"adds r3, {low}", f"str r3, {place}"]
    return code


def _times_table(group: int) -> Code:
    """The factors are words, already divided by q. r10 is added to each pair of results."""
    code = ["mov r7, r8"]
    for i, register in enumerate(OUTPUTS):
        code += [f"ldr r3, [r7, #{16 * group + 4 * i}]", f"muls {register}, r3"]
        code += reduce(register, "lsrs")[:-1]
    code += ["mov r7, r9"]
    for i, (low, high) in enumerate(PAIRS):
        code += [*_join(low, high), f"add {low}, r10", f"str {low}, [r7, #{8 * group + 4 * i}]"]
    return code


def _transform(ending: Ending, factor_bytes: int) -> Code:
    code = [declared_frame(4 * 12 + 4 * BLOCK_BYTES + TILE_BYTES), *SAVE, "push {r0, r2, r3}"]
    code += ["mov r11, sp", *_first_layers(), "mov r2, r11", "ldm r2, {r0-r2}", "mov r9, r0"]
    code += ["mov r8, r1", "ldr r0, [r2, #24]", "mov r10, r0", "ldr r6, [r2, #28]"]
    code += ["2:", *_second_layers(), "1:"]
    for tile in range(TILES):
        code += [*[f"add sp, #{TILE_BYTES}"] * (tile > 0), *_third_layers(tile)]
        for group in range(4):
            code += [*_last_layers(group), *ending(4 * tile + group)]
    code += [f"movs r0, #{32 * TILES}", "add r9, r0", *["add r8, r0"] * (factor_bytes // 2)]
    code += ["ldm r6!, {r0}", "add sp, r0", f"cmp r0, #{STEP}", *far_branch("ne", "1b")]
    code += ["mov r0, sp", "cmp r0, r11", "beq 3f", "bl 2b", "3:"]  # too far for a plain branch
    return [*code, "add sp, #12", *RETURN]


def _spread_secret() -> Code:
    """From the secret at r1 to halfwords at r0, with their bias and in bit-reversed order. So
    nibbles n and n + 128 share a word. Two of the secret's words make eight, 64 bytes apart."""
    code = ["push {r4-r7, lr}", "ldr r6, =0x000f000f", f"ldr r7, ={NIBBLE_BIAS * 0x11111111:#x}"]
    code += [f"ldr r2, ={sum(4 + reverse(i, 2) << 4 * i for i in range(4)):#x}"]  # 4: present
    code += ["1:", "lsrs r3, r2, #4", "mov r12, r3", "lsls r2, r2, #30", "lsrs r2, r2, #28"]
    code += ["adds r5, r0, r2"]
    for word in range(4):
        code += ["ldr r3, [r1, #64]", "ldm r1!, {r2}", *swap(16, "uxth r4, r4")]
        code += ["eors r2, r7", "eors r3, r7"]
        order = range(4) if word % 2 == 0 else reversed(range(4))  # r5 goes up, and then down
        for step, place in enumerate(order):
            code += [f"{'subs' if word % 2 else 'adds'} r5, #128"] * (step > 0)
            for half, register in enumerate(("r2", "r3")):
                shift = 4 * reverse(place, 2)
                code += [f"lsrs r4, {register}, #{shift}" if shift else f"movs r4, {register}"]
                code += ["ands r4, r6", f"str r4, [r5, #{64 * half + 16 * reverse(word, 2)}]"]
    return [*code, "mov r2, r12", "cmp r2, #0", *far_branch("eq", "1b"), "pop {r4-r7, pc}"]


def _tables(index: int, prime: Prime) -> str:
    def plan(input_offset: int, constant: int) -> str:
        """A secret gains q in place of its bias, which puts it within the range of a sum."""
        first, second, third = prime.triple(1)
        lift, bias = LIFT * prime.q + input_offset, (prime.bias - LIFT) * prime.q
        head = [lift * 0x10001, bias, second, prime.q, first, third, constant]
        return f"{{{words(head)}, saber_m0_whole_primes[{index}].twiddles}}"

    fields = {
        "product": plan(0, prime.divided(1)),
        "secret": plan(prime.q - NIBBLE_BIAS, prime.q * 0x10001),
        "inverse": plan(0, index * prime.q * 0x10001),
        "twist": words(map(prime.divided, prime.twist([1] * QUARTERS))),
        "untwist": words(map(prime.divided, prime.untwist())),
        "twiddles": words(_stream(prime)),
    }
    return initialiser(fields)


def generate() -> dict[str, str]:
    functions = {
        "first_product": _transform(_first_product, 2),
        "add_product": _transform(_add_product, 2),
        "times_table": _transform(_times_table, 4),
        "spread_secret": _spread_secret(),
    }
    code = source(__name__, "The whole NTT, for ARMv6-M.", "ntt_", functions)
    declarations = f"""\
typedef struct {{
    uint32_t constants[7];    /* of the first two layers, and one for the ending */
    const uint32_t *twiddles; /* of the last six */
}} saber_m0_whole_plan;

typedef struct {{
    saber_m0_whole_plan product, secret, inverse;
    uint32_t twist[SABER_N], untwist[SABER_N], twiddles[{len([*_stream(PRIMES[0])])}];
}} saber_m0_whole_prime;

extern const saber_m0_whole_prime saber_m0_whole_primes[2];
"""
    tables = "".join(_tables(index, prime) for index, prime in enumerate(PRIMES))
    definition = f"const saber_m0_whole_prime saber_m0_whole_primes[2] = {{\n{tables}}};\n"
    return {
        f"{DIRECTORY}/whole_ntt.S": code,
        **constant_files(__name__, "whole_ntt", "the whole NTT", declarations, definition),
    }
