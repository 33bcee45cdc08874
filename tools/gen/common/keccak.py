"""The constants of Keccak-f[1600], derived as FIPS 202 defines them. Lane (x, y) is x + 5 y."""

ROUNDS = 24


def interleaved(lane: int, half: int) -> int:
    """The word of a lane's even bits (half 0) or of its odd bits."""
    return sum((lane >> 2 * bit + half & 1) << bit for bit in range(32))


def source_of(half: int, rotation: int) -> tuple[int, int]:
    """Which half of a lane becomes this half when the lane turns left, and how far it turns."""
    source = (half + rotation) % 2
    return source, (rotation + source - half) // 2


def rho_and_pi(y: int, half: int) -> list[tuple[int, int, int]]:
    """For each word of half a row: the lane and the half that it was, and how far it turns left."""
    return [(lane, *source_of(half, ROTATIONS[lane])) for lane in PI_SOURCES[5 * y : 5 * y + 5]]


def _round_constants() -> list[int]:
    constants, lfsr = [], 1
    for _ in range(ROUNDS):
        constant = 0
        for j in range(7):
            constant |= (lfsr & 1) << 2**j - 1
            lfsr = lfsr << 1 ^ (0x171 if lfsr & 0x80 else 0)
        constants.append(constant)
    return constants


def _rotations() -> list[int]:
    rotations, x, y = [0] * 25, 1, 0
    for t in range(24):
        rotations[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return rotations


ROUND_CONSTANTS = _round_constants()
ROTATIONS = _rotations()  # rho: how far each lane turns left
PI_SOURCES = [(x + 3 * y) % 5 + 5 * x for y in range(5) for x in range(5)]  # pi: new lane <- old
