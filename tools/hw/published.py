"""Published designs at level 3, as Vivado counted and timed them."""

from typing import NamedTuple

from saber_kem.sets import ROUND_3
from tools.catalog import COPROCESSORS


class Design(NamedTuple):
    name: str
    cycles: tuple[int, ...]  # of keygen, encaps and decaps, or only their sum
    lut: float
    ff: float
    dsp: float
    bram: float
    mhz: float = 0  # published, on a Xilinx part

    @property
    def area_time(self) -> float:
        return (self.lut + 400 * self.dsp + 800 * self.bram) * sum(self.cycles) / 1e6


# By the configuration that implements each, if one does.
DESIGNS = {
    "smop2": Design("SMOP paper, u = 2", (151_376, 201_170, 251_230), 8634, 6697, 0, 3, 250),
    "smop4": Design("SMOP paper, u = 4", (40_064, 53_042, 66_286), 9089, 7084, 0, 3, 250),
    "smop8": Design("SMOP paper, u = 8", (12_224, 15_794, 19_630), 10_111, 7699, 0, 3, 250),
    # The paper lists no DSP for this one, but its text uses six.
    "schoolbook": Design("three multipliers, lightweight", (301_000,), 7554, 5776, 6, 3, 130),
    "tmvp": Design(
        "three multipliers, high throughput", (2346, 3341, 4005), 50_423, 23_483, 0, 3.5, 416
    ),
    "ntt": Design("three multipliers, balanced", (3060, 4961, 5910), 10_473, 6902, 22, 8, 357),
}
OTHERS = [
    Design("Roy and Basso", (20_105,), 23_686, 9805, 0, 2, 250),
    Design("LWRpro", (4223,), 28_169, 9504, 85, 6, 160),
]

# LUTs and flip-flops in the SMOP paper's Tables I to III.
BLOCKS = {
    "Keccak core": {"smop2": (5866, 2982), "smop4": (5603, 2985), "smop8": (5655, 2984)},
    "sampler": {"smop2": (230, 88), "smop4": (101, 88), "smop8": (229, 88)},
    "multiplier": {"smop2": (324, 58), "smop4": (996, 634), "smop8": (2162, 1656)},
    "I/O coordinator": {"smop2": (225, 679), "smop4": (254, 485), "smop8": (69, 81)},
    "other blocks": {"smop2": (1989, 2890), "smop4": (2135, 2892), "smop8": (1996, 2890)},
}


def smop_floors(config: str) -> dict[str, list[int]]:
    """The cycles of the products alone, by set and operation. Empty for other multipliers."""
    chosen = COPROCESSORS[config]
    if chosen.multiplier != "smop":
        return {}
    each = (256 // chosen.size) ** 2
    return {p.name: [p.rank * (p.rank + extra) * each for extra in range(3)] for p in ROUND_3}
