"""The Cortex-M0's NTT by quarters, and the steps around any NTT. ntt.py has the arithmetic.

Every transform is out += NTT(in) * factors. A head runs the first two layers and leaves a block of
64 words on the stack, where a load needs no pointer. The tail, which both heads share, takes it
through three passes of two layers. The four arguments lie at r11 throughout.
"""

from collections.abc import Callable

from tools.gen.common.frames import declared_frame
from tools.gen.common.ntt import reverse
from tools.gen.m0.asm import DIRECTORY, RETURN, SAVE, Code, far_branch, source
from tools.gen.m0.ntt import CRT_SHIFT, ESTIMATE_SHIFT, MODULUS, NIBBLE_BIAS, PRIMES

BLOCK_BYTES = 256
OUT, IN, FACTORS, PLAN = 0, 4, 8, 12  # from r11
Q, HEAD = 4, 8  # in a plan

TO_TAIL = ["ldr r0, =saber_m0_ntt_tail", "bx r0"]

# In all passes r5 is q. Two layers take r0-r3, with r4 to spare, to these registers:
OUTPUTS = ["r0", "r1", "r2", "r4"]


def _enter() -> Code:
    pushed = 4 * 13
    return [declared_frame(pushed + BLOCK_BYTES), *SAVE, "push {r0-r3}", "mov r11, sp"]


def reduce(register: str, shift: str = "asrs") -> Code:
    down = f"{shift} {register}, {register}, #16"
    return [down, f"muls {register}, r5", down]


def times(register: str, twiddle: str) -> Code:
    return [f"muls {register}, {twiddle}", *reduce(register)]


def two_layers(first: str, second: str, third: str) -> Code:
    """Each twiddle is a low register, or for the last two an instruction that loads r2."""
    code = [*times("r1", first), *times("r3", first)]
    code += ["subs r4, r0, r1", "adds r0, r0, r1", "subs r1, r2, r3", "adds r3, r2, r3"]
    for register, twiddle in (("r3", second), ("r1", third)):
        code += [twiddle, *times(register, "r2")] if " " in twiddle else times(register, twiddle)
    return [*code, "adds r2, r4, r1", "subs r4, r4, r1", "subs r1, r0, r3", "adds r0, r0, r3"]


def from_the_end(groups: int, body: Code) -> Code:
    """Runs a body that reads 8 bytes a group at r7, over the input at r1, as sp comes down."""
    size = 8 * groups
    code = [f"subs r1, #{size}", "mov r12, r1", "movs r7, #128", "lsls r7, r7, #2", "adds r7, r1"]
    code += ["1:", f"sub sp, #{4 * groups}", *body, f"subs r7, #{2 * size}", "cmp r7, r12"]
    return [*code, *far_branch("eq", "1b")]


def _quarter_head() -> Code:
    """One input plus the reduced sum of three products. The constant in r8 lifts that sum."""
    code = [*_enter(), f"adds r3, #{Q}", "ldm r3!, {r5-r7}", "mov lr, r6", "mov r8, r7"]
    code += ["ldm r3, {r3, r4, r6}"]
    body = []
    for group in range(8):
        # The last constant also takes the upper halfword out of the product with all of r2.
        body += ["ldm r7!, {r1, r2}", "lsrs r0, r2, #16", "muls r2, r4", "muls r0, r6"]
        body += ["adds r0, r2", "lsrs r2, r1, #16", "muls r2, r3", "adds r0, r2", "add r0, r8"]
        body += [*reduce("r0"), "uxth r1, r1", "adds r0, r1", "add r0, lr"]
        body += [f"str r0, [sp, #{4 * group}]"]
    return [*code, *from_the_end(8, body), *TO_TAIL]


# A secret's first two layers are weighted sums of four nibbles, two sums to a register. The nibbles
# are in their natural order, so the four lie at one place in four words.
SECRET_WORDS = ["r8", "r9", "r10", "r12"]


def _each_secret_word(body: Code) -> Code:
    """Takes the words in the order that lets sp come down by one place each time."""
    queue = sum(8 + reverse(7 - i, 3) << 4 * i for i in range(8))  # 8 marks an entry as present
    code = [f"ldr r0, ={queue:#x}", f"sub sp, #{BLOCK_BYTES - 32}"]
    code += ["1:", "sub sp, #4", "lsrs r1, r0, #4", "mov lr, r1", "lsls r0, r0, #29"]
    code += ["lsrs r0, r0, #27", "mov r2, r11", f"ldr r1, [r2, #{IN}]", "adds r1, r0"]
    code += [f"ldr r2, ={NIBBLE_BIAS * 0x11111111:#x}"]
    for j, word in enumerate(SECRET_WORDS):
        code += [f"ldr r0, [r1, #{32 * j}]", "eors r0, r2", f"mov {word}, r0"]
    return [*code, *body, "mov r0, lr", "cmp r0, #0", *far_branch("eq", "1b"), *TO_TAIL]


def _two_nibbles(register: str, word: str, nibble: int, mask: str) -> Code:
    shift = [f"lsrs {register}, {register}, #{4 * nibble}"] * (nibble > 0)
    return [f"mov {register}, {word}", *shift, f"ands {register}, {mask}"]


def _store_sums(sums: str, spare: str, bias: str, nibble: int) -> Code:
    code = [f"lsrs {spare}, {sums}, #16", f"uxth {sums}, {sums}"]
    for lane, register in enumerate((sums, spare)):
        place = 32 * reverse(nibble + 4 * lane, 3)
        code += [f"adds {register}, {bias}", f"str {register}, [sp, #{place}]"]
    return code


def _quarter_secret_head() -> Code:
    body = ["mov r2, r11", f"ldr r2, [r2, #{PLAN}]", f"ldr r2, [r2, #{HEAD + 16}]"]
    for nibble in range(4):
        for j, word in enumerate(SECRET_WORDS):
            term = "r1" if j else "r0"
            body += [*_two_nibbles(term, word, nibble, "r3"), f"muls {term}, r{4 + j}"]
            body += ["adds r0, r1"] * (j > 0)
        body += _store_sums("r0", "r1", "r2", nibble)
    code = [*_enter(), f"adds r3, #{HEAD}", "ldm r3!, {r4-r7}", "ldr r3, =0x000f000f"]
    return [*code, *_each_secret_word(body)]


def _second_pass() -> Code:
    """In place, on neighbouring words."""
    code = ["ldm r0!, {r1-r3}", "mov lr, r0", "mov r8, r1", "mov r9, r2", "mov r10, r3"]
    code += ["mov r6, sp", "mov r7, sp", f"add r0, sp, #{BLOCK_BYTES}", "mov r12, r0", "1:"]
    layers = ["mov r4, r8", *two_layers("r4", "mov r2, r9", "mov r2, r10")]
    group = ["ldm r6!, {r0-r3}", *layers, "stm r7!, {r0-r2, r4}"]
    return [*code, *4 * group, "cmp r7, r12", "bne 1b"]


def _third_pass() -> Code:
    """In place, on words four apart. It goes backwards, since sp may not rise past live words."""
    code = ["mov r0, lr", "adds r0, #48", "mov r12, r0", "mov r0, lr"]
    code += ["1:", "ldm r0!, {r1, r6, r7}", "mov lr, r0", "mov r8, r1"]
    for group in range(4):
        places = [f"[sp, #{12 + 64 * group + 16 * i}]" for i in range(4)]
        code += [f"ldr r{i}, {place}" for i, place in enumerate(places)]
        code += ["mov r4, r8", *two_layers("r4", "r6", "r7")]
        code += [f"str {r}, {place}" for r, place in zip(OUTPUTS, places, strict=True)]
    code += ["sub sp, #4", "mov r0, lr", "cmp r0, r12"]
    return [*code, *far_branch("eq", "1b"), "add sp, #16"]


def _last_pass() -> Code:
    """On words 16 apart, then times the factors at r8 and into the sum at r9. Frees the block."""
    code = ["mov r0, r11", f"ldr r1, [r0, #{FACTORS}]", "mov r8, r1", f"ldr r1, [r0, #{OUT}]"]
    code += ["mov r9, r1", "mov r6, lr", "ldm r6!, {r0}", "mov r10, r0", "movs r0, #32"]
    code += ["mov r12, r0", "1:"]
    for group in range(4):
        code += [f"ldr r{i}, [sp, #{16 * group + 64 * i}]" for i in range(4)]
        code += ["ldm r6!, {r4, r7}", *two_layers("r4", "r7", "ldm r6!, {r2}"), "mov r7, r8"]
        for i, register in enumerate(OUTPUTS):
            code += [f"ldrh r3, [r7, #{8 * group + 2 * i}]", f"muls {register}, r3"]
        code += ["mov r3, r10"]
        for register in OUTPUTS:
            code += [f"muls {register}, r3", *reduce(register, "lsrs")]
        code += ["mov r7, r9"]
        for i, (low, high) in enumerate([OUTPUTS[:2], OUTPUTS[2:]]):
            place = f"[r7, #{8 * group + 4 * i}]"
            code += [f"lsls {high}, {high}, #16", f"ldr r3, {place}", f"adds {low}, {high}"]
            code += [f"adds r3, {low}", f"str r3, {place}"]
    code += ["add r8, r12", "add r9, r12", "ldm r6!, {r0}", "add sp, r0", "cmp r0, #4"]
    return [*code, *far_branch("ne", "1b")]


def _tail() -> Code:
    code = ["mov r0, r11", f"ldr r0, [r0, #{PLAN}]", "ldm r0, {r0, r5}"]
    return [*code, *_second_pass(), *_third_pass(), *_last_pass(), "add sp, #16", *RETURN]


def _fill() -> Code:
    code = ["push {r4-r5, lr}", "lsls r3, r1, #16", "orrs r1, r3", "movs r3, r1", "movs r4, r1"]
    code += ["movs r5, r1", "1:", *8 * ["stm r0!, {r1, r3-r5}"], "subs r2, #1", "bne 1b"]
    return [*code, "pop {r4-r5, pc}"]


def _scatter(width: int) -> Code:
    """64 unsigned fields from r1, to their bit-reversed places from r0, in two runs of 32."""
    code = ["push {r4-r7, lr}", "adds r6, r0, #1", "adds r6, #255", "movs r7, #2", "1:"]
    word, previous = "r2", "r3"
    for i in range(32):
        start = i * width % 32
        if start == 0 or start + width > 32:
            word, previous = previous, word
            code += [f"ldm r1!, {{{word}}}"]
        if above := -(start + width) % 32:
            code += [f"lsls r4, {word}, #{above}", f"lsrs r4, r4, #{32 - width}"]
        else:
            code += [f"lsrs r4, {word}, #{32 - width}"]
        if start + width > 32:
            code += [f"lsrs {previous}, {previous}, #{start}", f"orrs r4, {previous}"]
        offset = 2 * reverse(i & ~1)
        code += [f"movs r5, #{offset}"] * (offset > 62 and i % 2 == 0)
        code += [f"strh r4, [{'r6' if i % 2 else 'r0'}, {'r5' if offset > 62 else f'#{offset}'}]"]
    code += [f"adds {pointer}, #{2 * reverse(32)}" for pointer in ("r0", "r6")]
    return [*code, "subs r7, #1", *far_branch("eq", "1b"), "pop {r4-r7, pc}"]


# With t = r1 q2 + r2 q1, a coefficient is t less a multiple of q1 q2. The multiples lie so far
# apart, next to any coefficient, that t's top bits tell which it is.
Q1, Q2 = (prime.q for prime in PRIMES)


def _less_multiple(estimate: str) -> Code:
    return [f"lsrs r4, {estimate}, #{CRT_SHIFT}", "muls r4, r7", "subs r3, r4"]


def _each_residue(constants: list[int], step: Callable[[int, str], Code]) -> Code:
    """Entry i of 32 goes from r1 through r3 to r0 - reverse(i). r5-r7 hold the constants."""
    code = ["push {r4-r7, lr}", *(f"ldr r{5 + i}, ={value}" for i, value in enumerate(constants))]
    for block in range(8):
        code += [f"subs r0, #{64 if block else 48}"]
        for k in range(4):
            offset, place = 2 * reverse(32 * block + 8 * k), f"[r0, #{48 - 16 * k}]"
            code += [f"ldrh r3, [r1, #{offset}]", *step(offset, place), f"strh r3, {place}"]
    return [*code, "pop {r4-r7, pc}"]


def _combine(offset: int, _: str) -> Code:
    """With the second prime's residues at r2."""
    code = [f"ldrh r4, [r2, #{offset}]", "muls r3, r5", "muls r4, r6", "adds r3, r4"]
    return [*code, *_less_multiple("r3")]


def _add_first(_: int, place: str) -> Code:
    """Adds r1 q2, and leaves the top of r1 above the coefficient's 13 bits."""
    code = [f"lsrs r4, r3, #{ESTIMATE_SHIFT}", "muls r3, r5", f"ldrh r2, {place}", "adds r3, r2"]
    return [*code, "lsls r3, r6", "orrs r3, r4", "rors r3, r6"]


def _add_second(_: int, place: str) -> Code:
    """Adds r2 q1, and estimates t from those three bits."""
    code = ["muls r3, r5", f"ldrh r2, {place}", "lsrs r4, r2, #13", "muls r4, r6", "adds r4, r3"]
    return [*code, "adds r3, r2", *_less_multiple("r4")]


def generate() -> dict[str, str]:
    functions = {
        "quarter": _quarter_head(),
        "quarter_secret": _quarter_secret_head(),
        "tail": _tail(),
        "fill": _fill(),
        "scatter13": _scatter(13),
        "scatter10": _scatter(10),
        "combine": _each_residue([Q2, Q1, MODULUS], _combine),
        "add_first": _each_residue([Q2, 32 - 13], _add_first),
        "add_second": _each_residue([Q1, Q2 << ESTIMATE_SHIFT, MODULUS], _add_second),
    }
    summary = "The NTT modulo 7681 and 10753, for ARMv6-M."
    return {f"{DIRECTORY}/ntt_passes.S": source(__name__, summary, "ntt_", functions)}
