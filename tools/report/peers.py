"""The best public software, run once under this project's cycle models with gcc 12.2, without its
random number generator. That code is not in this tree, so `make report` does not rerun it."""

from typing import NamedTuple


class Peer(NamedTuple):
    core: str
    name: str
    source: str
    levels: dict[str, tuple[int, int, int, int]]  # cycles of each operation, then bytes of RAM


SABER_PLUS = Peer(
    "rv32",
    "Saber+ authors' assembly",
    "Ji-Peng/Saber_RV32 bece985, `-O3 -fno-schedule-insns`, on its three Saber+ sets",
    {
        "lightsaber": (645_487, 911_646, 1_010_840, 5_644),
        "saber": (1_348_460, 1_720_352, 1_868_363, 5_956),
        "firesaber": (2_069_116, 2_843_846, 3_054_172, 6_228),
    },
)
RV32_REFERENCE = Peer(
    "rv32",
    "reference",
    "KULeuven-COSIC/SABER f7f39e4, `-O3`",
    {
        "lightsaber": (1_545_457, 2_252_278, 2_598_595, 12_244),
        "saber": (3_220_148, 4_246_542, 4_764_990, 16_740),
        "firesaber": (5_443_014, 6_764_810, 7_481_121, 24_596),
    },
)
PQM4_SPEED = Peer(
    "m4",
    "pqm4, speed",
    "mupq/pqm4 3743a66 m4fspeed, with the Keccak of cc2c1b9",
    {
        "lightsaber": (299_648, 411_264, 396_694, 6_288),
        "saber": (550_022, 701_766, 676_034, 7_312),
        "firesaber": (849_830, 1_033_223, 1_005_043, 8_336),
    },
)
PQM4_SPEED_STRICT = (566_000, 721_000, 691_000)  # `saber` under the model m4-strict
PQM4_STACK = Peer(
    "m4",
    "pqm4, stack",
    "mupq/pqm4 3743a66 m4fstack, with the Keccak of cc2c1b9",
    {
        "lightsaber": (369_760, 521_415, 525_168, 3_272),
        "saber": (724_588, 938_562, 938_944, 3_784),
        "firesaber": (1_175_550, 1_443_407, 1_449_374, 4_296),
    },
)
M4_REFERENCE = Peer(
    "m4",
    "reference",
    "KULeuven-COSIC/SABER f7f39e4, `-O3`",
    {
        "lightsaber": (978_227, 1_420_959, 1_627_450, 12_796),
        "saber": (2_032_319, 2_676_004, 2_983_684, 17_260),
        "firesaber": (3_423_845, 4_250_108, 4_676_519, 24_444),
    },
)
M0_REFERENCE = Peer(
    "m0",
    "reference",
    "KULeuven-COSIC/SABER f7f39e4, `-O3`",
    {
        "lightsaber": (1_882_966, 2_745_236, 3_237_673, 12_252),
        "saber": (3_952_967, 5_213_096, 5_948_324, 16_724),
        "firesaber": (6_728_062, 8_358_682, 9_365_094, 24_496),
    },
)
M0_PAPER = Peer(
    "m0",
    "ARM paper's code",
    "the Cortex-M0 sources of KULeuven-COSIC/SABER (Saber#), with their decapsulation repaired",
    {"saber": (4_731_453, 6_260_528, 7_427_462, 6_940)},
)
PEERS = [SABER_PLUS, RV32_REFERENCE, PQM4_SPEED, PQM4_STACK, M4_REFERENCE, M0_REFERENCE, M0_PAPER]

# What each profile is held against, and the share of that peer's cycles that it may take at most.
YARDSTICKS = {
    ("rv32", "fast"): (SABER_PLUS, 0.80),
    ("rv32", "small"): (SABER_PLUS, 0.95),
    ("rv32", "tiny"): (RV32_REFERENCE, 1.00),
    ("m4", "fast"): (PQM4_SPEED, 0.95),
    ("m4", "small"): (PQM4_STACK, 1.00),
    ("m4", "tiny"): (M4_REFERENCE, 0.60),
    ("m0", "fast"): (M0_REFERENCE, 0.40),
    ("m0", "small"): (M0_REFERENCE, 0.60),
    ("m0", "tiny"): (M0_REFERENCE, 1.20),
}
