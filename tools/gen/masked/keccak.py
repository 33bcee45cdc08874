"""A round of Keccak-f[1600] on shares. A lane is a word of its even bits, then one of its odd."""

from functools import reduce
from operator import xor

from tools.gen.common.keccak import PI_SOURCES, ROTATIONS
from tools.gen.masked.gadgets import plus_product
from tools.gen.masked.words import Gadget, Shared

STATE_WORDS, THETA_WORDS = 50, 10


def source_of(half: int, rotation: int) -> tuple[int, int]:
    """Which half of a lane becomes this half when the lane turns left, and how far it turns."""
    source = (half + rotation) % 2
    return source, (rotation + source - half) // 2


def chi(row: list[Shared]) -> list[Shared]:
    """x ^ (~y & z), with no fresh mask.

    Each output's mask takes in that of y or of z. If all took that of z, the row 00000 would lose
    a bit of randomness. With one that takes y's, the masks are permuted whatever the row is."""
    inverted = [~word for word in row]
    pairs = [(inverted[(x + 1) % 5], row[(x + 2) % 5]) for x in range(5)]
    return [plus_product(row[x], *pairs[x][:: -1 if x else 1]) for x in range(5)]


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
        places = [(i, *source_of(half, ROTATIONS[i])) for i in PI_SOURCES[5 * y : 5 * y + 5]]
        words = state.shared(2 * lane + source for lane, source, _ in places)
        added = theta.shared(2 * (lane % 5) + source for lane, source, _ in places)
        steps = zip(words, added, places, strict=True)
        row = chi([(word ^ d).rotated_left(distance) for word, d, (*_, distance) in steps])
        if y == 0:
            g.keeps_uniform(*(word.one for word in row))
            row[0] = Shared(row[0].zero ^ theta.public(2 * THETA_WORDS + half), row[0].one)
        out.store_shared({2 * (5 * y + x) + half: word for x, word in enumerate(row)})
    return g
