"""Every step of masked decapsulation that touches both shares, but for those of keccak.py.

A plane is a word that holds one bit of each of 32 numbers. No gadget draws a mask for its ANDs:
each is added to a word that is masked already. leaks.py proves that this suffices.
"""

from tools.gen.masked.words import Gadget, Shared, Word

N, SEED_WORDS = 256, 8
GROUPS = N // 32  # the words in one plane of a polynomial
PLANES = 16  # of a polynomial's share
NIBBLE_WORDS, NIBBLE_BIAS = N // 8, 8


def share_of_plus_product(i: int, total: Shared, a: Shared, b: Shared) -> Word:
    return total[i] ^ (a[i] & b[i]) ^ (a[i] & b[1 - i])


def plus_product(total: Shared, a: Shared, b: Shared) -> Shared:
    """total ^ (a & b). Its mask is that of `total`, XOR that of `a` where b is set."""
    return Shared(*(share_of_plus_product(i, total, a, b) for i in (0, 1)))


def choose(condition: Shared, if_set: Shared, if_clear: Shared) -> Shared:
    """Each bit keeps its mask."""
    return plus_product(if_clear, if_set ^ if_clear, condition)


def full_adder(a: Shared, b: Shared, c: Shared) -> tuple[Shared, Shared]:
    """The sum and the carry. Their masks are independent of each other and of a's."""
    differ = a ^ b
    return differ ^ c, choose(differ, c, b)


def add_plane() -> Gadget:
    g = Gadget("add_plane", "Adds a plane of each arithmetic share, and gives Boolean shares.")
    adder, addends = g.array("adder", stride=2 * GROUPS), g.array("addends", stride=PLANES * GROUPS)
    x_mask = adder.mask(4 * GROUPS)
    for group in range(GROUPS):
        at_carry, at_sum = group, GROUPS + group
        x, carry_zero = addends.addend(group, 0), adder.share(at_carry, 0)
        y_mask = adder.mask(adder.stride + at_sum)  # that of the plane before
        y, carry_one = addends.addend(group, 1), adder.share(at_carry, 1)
        total, carry = full_adder(
            Shared(x ^ x_mask, x_mask), Shared(y ^ y_mask, y_mask), Shared(carry_zero, carry_one)
        )
        adder.store_shared({at_carry: carry, at_sum: total})
        g.keeps_uniform(x_mask, carry.one, total.one)
    return g


def or_plane() -> Gadget:
    g = Gadget("or_plane", "ORs the words of a plane into one.")
    result, plane = g.array("result", stride=1), g.array("plane", stride=2 * GROUPS)
    [seen] = result.shared([0])
    for group in range(0, GROUPS, 2):
        words = plane.shared([group, group + 1])
        for word in words:
            seen = plus_product(seen, word, ~seen)
        g.keeps_uniform(seen.one, *(word.one for word in words))
    result.store_shared({0: seen})
    return g


def replace_seed() -> Gadget:
    g = Gadget("replace_seed", "Replaces the bits of a seed where those of a condition are set.")
    seed, other = (g.array(name, stride=SEED_WORDS) for name in ("seed", "other"))
    [condition] = g.array("condition", stride=1).shared([0])
    for pair in ([i, i + 1] for i in range(0, SEED_WORDS, 2)):
        old, new = seed.shared(pair), other.shared(pair)
        chosen = [choose(condition, *words) for words in zip(new, old, strict=True)]
        seed.store_shared(dict(zip(pair, chosen, strict=True)))
        g.keeps_uniform(condition.one, *(word.one for word in chosen))
    return g


def binomial(mu: int) -> Gadget:
    g = Gadget(f"binomial_{mu}", f"From {mu} planes to 4, of {NIBBLE_BIAS} + a binomial sample.")
    planes = g.array("planes", stride=PLANES)
    bits = planes.shared(range(mu))
    column = [*bits[: mu // 2], *(~bit for bit in bits[mu // 2 :])]  # each -b counts as 1 - b
    spare_masks: list[Word] = []
    digits = []

    def constant(bit: int) -> Shared:
        mask = spare_masks.pop()
        return Shared(~mask if bit else mask, mask)

    for weight in range(4):
        total, carries = column.pop(0), []
        owed = [1] * (NIBBLE_BIAS - mu // 2 >> weight & 1)
        while column or owed:
            b, c = (column.pop(0) if column else constant(owed.pop() if owed else 0) for _ in "bc")
            spare_masks.append(total.one)
            total, carry = full_adder(total, b, c)
            carries.append(carry)
        digits.append(total)
        column = carries
    planes.store_shared(dict(enumerate(digits)))
    g.keeps_uniform(*(digit.one for digit in digits))
    return g


def boolean_to_arithmetic(x: Shared, mask: Word) -> Word:
    """The secret less its share 1, by Goubin's method: (x0 ^ r) - r is affine in r."""
    at_mask = ((x.zero ^ mask) - mask) ^ x.zero
    beyond = x.one ^ mask
    return ((x.zero ^ beyond) - beyond) ^ at_mask


def widen_nibbles() -> Gadget:
    """Each share gains the same 24 random bits above its nibble; three words serve four nibbles."""
    g = Gadget("widen_nibbles", "From Boolean shares of eight nibbles to integers that add up.")
    out, nibbles = g.array("out", stride=N), g.array("nibbles", stride=NIBBLE_WORDS)
    random = g.array("random")
    zeros, mask, ones = nibbles.share(0, 0), random.mask(6), nibbles.share(0, 1)

    def widen(i: int, top: Word) -> None:
        wide = g.regard_as_shared(f"nibble {i}", zeros.nibble(i) | top, ones.nibble(i) | top)
        out.store(i, wide.one - NIBBLE_BIAS, share=1)
        out.store(i, boolean_to_arithmetic(wide, mask))

    for half in range(2):
        words = [random.mask(3 * half + k) for k in range(3)]
        for k, word in enumerate(words):
            widen(4 * half + k, (word << 8) >> 4)
        a, b, c = (word >> 24 for word in words)
        widen(4 * half + 3, (a | b << 8 | c << 16) << 4)
    return g
