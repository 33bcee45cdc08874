"""A round of Keccak-f[1600] on shares. A lane is a word of its even bits, then one of its odd."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from operator import xor

from tools.gen.common.keccak import rho_and_pi, source_of
from tools.gen.masked.gadgets import share_of_plus_product
from tools.gen.masked.words import Gadget, Shared, Word

STATE_WORDS, THETA_WORDS = 50, 10
BATCHES = [(0, range(5)), (1, range(3)), (1, range(3, 5))]  # of loads that fit an M4's registers


def chi(row: list[Shared]) -> Iterator[tuple[int, int, Word]]:
    """Each share of each x ^ (~y & z), with no fresh mask.

    An output's mask takes in that of y or of z. If all took that of z, the row 00000 would lose a
    bit of randomness. With one that takes y's, the masks are permuted whatever the row is."""
    inverted = [~word for word in row]
    for share, x in product((0, 1), range(5)):
        not_y, z = inverted[(x + 1) % 5], row[(x + 2) % 5]
        factors = (z, not_y) if x else (not_y, z)
        yield x, share, share_of_plus_product(share, row[x], *factors)


def keccak_theta() -> Gadget:
    g = Gadget("keccak_theta", "What theta adds to each column.")
    theta, state = g.array("theta", stride=THETA_WORDS), g.array("state", stride=STATE_WORDS)
    for share in (0, 1):
        parity = [
            reduce(xor, [state.share(word, share) for word in range(column, STATE_WORDS, 10)])
            for column in range(THETA_WORDS)
        ]
        for x, half in (divmod(word, 2) for word in range(THETA_WORDS)):
            source, distance = source_of(half, 1)
            right = parity[2 * ((x + 1) % 5) + source].rotated_left(distance)
            theta.store(2 * x + half, parity[2 * ((x - 1) % 5) + half] ^ right, share)
    return g


def keccak_round() -> Gadget:
    g = Gadget("keccak_round", "The rest of a round. Its constant follows the shares of theta.")
    out, state = g.array("out", stride=STATE_WORDS), g.array("state", stride=STATE_WORDS)
    theta = g.array("theta", stride=THETA_WORDS)
    for y, half in (divmod(half_row, 2) for half_row in range(10)):
        places = rho_and_pi(y, half)
        turned = {}
        for share, some in BATCHES:
            loaded = [
                (state.share(2 * lane + h, share), theta.share(2 * (lane % 5) + h, share), distance)
                for lane, h, distance in (places[x] for x in some)
            ]
            for x, (word, added, distance) in zip(some, loaded, strict=True):
                turned[x, share] = (word ^ added).rotated_left(distance)
        masks = []
        for x, share, word in chi([Shared(turned[x, 0], turned[x, 1]) for x in range(5)]):
            iota = (x, y, share) == (0, 0, 0)
            result = word ^ theta.public(2 * THETA_WORDS + half) if iota else word
            out.store(2 * (5 * y + x) + half, result, share)
            masks += [word] * share
        if y == 0:  # as in every row
            g.keeps_uniform(*masks)
    return g
