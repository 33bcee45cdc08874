"""The tables of the portable Keccak."""

from tools.gen.common import c
from tools.gen.common.keccak import PI_SOURCES, ROTATIONS, ROUND_CONSTANTS


def generate() -> dict[str, str]:
    tables = [
        c.array(
            "static const uint64_t keccak_round_constants[24]",
            (f"0x{constant:016X}" for constant in ROUND_CONSTANTS),
        ),
        c.array("static const uint8_t keccak_rotations[25]", ROTATIONS),
        c.array("static const uint8_t keccak_pi_sources[25]", PI_SOURCES),
        "/* i mod 5, without a division at any level of optimisation. */\n"
        + c.array("static const uint8_t keccak_wrap[25]", (i % 5 for i in range(25))),
    ]
    summary = "Constants of Keccak-f[1600]."
    text = c.header(__name__, summary, "SABER_KECCAK_CONSTANTS_H", "\n".join(tables))
    return {"src/sym/generated/keccak_constants.h": text}
