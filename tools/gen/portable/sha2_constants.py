"""SHA-512's constants, of which SHA-256's are the upper halves (FIPS 180-4, 4.2 and 5.3)."""

from tools.gen.common import c

PRIMES = [n for n in range(2, 410) if all(n % d for d in range(2, n))]


def fraction_of_root(prime: int, degree: int) -> str:
    """Its first 64 bits."""
    root = 0
    for bit in reversed(range(67)):
        if (root | 1 << bit) ** degree <= prime << 64 * degree:
            root |= 1 << bit
    return f"0x{root % 2**64:016x}"


def generate() -> dict[str, str]:
    body = c.array(
        "static const uint64_t saber_sha2_initial[8]", (fraction_of_root(p, 2) for p in PRIMES[:8])
    ) + c.array(
        "static const uint64_t saber_sha2_constants[80]", (fraction_of_root(p, 3) for p in PRIMES)
    )
    text = c.header(__name__, "The constants of SHA-2.", "SABER_SHA2_CONSTANTS_H", body)
    return {"src/sym/generated/sha2_constants.h": text}
