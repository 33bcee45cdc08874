"""The kernels that are proved, and the linked images that hold them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from proofs.arithmetic.aarch64 import Aarch64
from proofs.arithmetic.executor import Executor
from proofs.arithmetic.rv32 import Rv32
from proofs.arithmetic.thumb import Thumb
from tools import ROOT, catalog
from tools.meter.images import build_image, make


class Keccak(NamedTuple):
    core: str
    profile: str
    name: str
    plain: bool = False  # its state is the specification's, and only the permutation is assembly


class Ntt(NamedTuple):
    """The last two fields are hints: with wrong ones the proof fails."""

    core: str
    profile: str
    name: str
    primes: tuple[int, ...]
    centred: bool = True  # how it reads a


STRICT = "m4+strict"  # with -mno-unaligned-access, some routines move single bytes
MASKED = "masked"  # in place of a profile: the image of saber/masked.h, with `fast`

KECCAKS = {
    **{core: Keccak(core, "fast", "saber_m4_keccak") for core in ("m4", STRICT)},
    "m0-fast": Keccak("m0", "fast", "saber_m0_keccak_unrolled"),
    "m0-small": Keccak("m0", "small", "saber_m0_keccak"),
    "m0-tiny": Keccak("m0", "tiny", "saber_m0_keccak_compact"),
    **{core: Keccak(core, "fast", "saber_rv32_keccak") for core in ("rv32", "rv32zbb", "rv32i")},
    "aarch64": Keccak("aarch64", "fast", "saber_aarch64_keccak", plain=True),
}

M4, M0, RV32, PAPER = (28_991_489,), (7681, 10753), (2**25 - 2**14 + 1,), (10_487_809,)
# These sum their products as transforms, so each rank has its own proof.
SUMMING_NTTS = {
    "m4-fast": Ntt("m4", "fast", "saber_m4_ntt", M4),
    "m4-rows": Ntt("m4", "small", "saber_m4_ntt_rows", M4),
    "m0-fast": Ntt("m0", "fast", "saber_m0_ntt", M0, centred=False),
    "m0-rows": Ntt("m0", "small", "saber_m0_ntt_rows", M0, centred=False),
    "rv32-fast": Ntt("rv32", "fast", "saber_rv32_barrett", RV32),
    "rv32-rows": Ntt("rv32", "small", "saber_rv32_lean_rows", RV32),
}
NTTS = SUMMING_NTTS | {
    "m4-columns": Ntt("m4", "small", "saber_m4_ntt_columns", M4),
    f"{STRICT}-columns": Ntt(STRICT, "small", "saber_m4_ntt_columns", M4),
    "m0-columns": Ntt("m0", "small", "saber_m0_ntt_columns", M0, centred=False),
    "rv32-columns": Ntt("rv32", "small", "saber_rv32_lean_columns", RV32),
    **{
        f"{core}-ntt{n}": Ntt(core, f"strategy1-ntt{n}", f"saber_{core}_ntt{n}", PAPER)
        for core in ("m4", "rv32")
        for n in (5, 6, 7, 8)
    },
}
# The images of these hold the gadgets too.
SHARE_NTTS = {
    "m4": Ntt("m4", MASKED, "saber_m4_shares", M4),
    "m0": Ntt("m0", MASKED, "saber_m0_shares", M0, centred=False),
    "rv32": Ntt("rv32", MASKED, "saber_rv32_shares", RV32),
}

EXECUTORS: dict[str, type[Executor]] = {
    "arm-none-eabi-": Thumb,
    "riscv64-unknown-elf-": Rv32,
    "aarch64-linux-gnu-": Aarch64,
}


@cache
def image(core: str, profile: str) -> Path:
    if core == STRICT:
        make(f"probe-{STRICT}", "CFLAGS=-mno-unaligned-access")
        return ROOT / "build" / STRICT / "probe"
    if profile == MASKED:
        return build_image(core, "fast", "saber", kind=MASKED)
    return build_image(core, profile, "saber")


def executor(kernel: Keccak | Ntt) -> Executor:
    tools = catalog.CORES[kernel.core.split("+")[0]].tools
    return EXECUTORS[tools](image(kernel.core, kernel.profile), tools)
