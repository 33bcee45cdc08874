"""Saber at level 3 beside the best public ML-KEM-768, which is what a user would pick instead.

As with peers.py, that code was run once under the same cycle models, and is not in this tree."""

from typing import NamedTuple

from saber_kem import _figures
from tools.pages import table
from tools.report.peers import PQM4_SPEED_STRICT
from tools.report.tables import CYCLES, kilo


class MlKem(NamedTuple):
    core: str
    model: str
    name: str
    source: str
    kilocycles: tuple[int, int, int]
    ram: int | None = None


RV32_SPEED = MlKem(
    "rv32",
    "e31",
    "ML-KEM, speed",
    "for each operation the better of PQRV's code and Huang et al.'s Plantard code",
    (882, 948, 1068),
)
RV32_STACK = MlKem("rv32", "e31", "ML-KEM, stack", "Huang et al.", (968, 993, 1112), 4796)
M4_SPEED = MlKem("m4", "m4", "ML-KEM, speed", "mupq/pqm4 cc2c1b9 m4fspeed", (602, 619, 664), 6468)
M4_STACK = MlKem("m4", "m4", "ML-KEM, stack", "mupq/pqm4 cc2c1b9 m4fstack", (605, 625, 671), 2868)
M0 = MlKem("m0", "m0", "ML-KEM", "mlkem-native's C with XKCP's Keccak", (1350, 1671, 2065))
M0_SLOW = M0._replace(model="m0-slowmul", kilocycles=(1671, 2210, 2783))
ML_KEMS = [RV32_SPEED, RV32_STACK, M4_SPEED, M4_STACK, M0, M0_SLOW]

# What each profile is held against.
RIVALS = {
    ("rv32", "fast"): RV32_SPEED,
    ("rv32", "small"): RV32_STACK,
    ("m4", "fast"): M4_SPEED,
    ("m4", "small"): M4_STACK,
    ("m0", "fast"): M0,
    ("m0", "slowmul"): M0_SLOW,
}


def ratios(core: str, profile: str, model: str | None = None) -> list[float]:
    rival = RIVALS[core, profile]
    ours = _figures.row(core, profile, "saber").time(model or rival.model)
    return [n / 1000 / theirs for n, theirs in zip(ours, rival.kilocycles, strict=True)]


def prepared_cycles(core: str, profile: str) -> int:
    return int(_figures.data()["prepared"][f"{core} {profile}"][RIVALS[core, profile].model])


def prepared_ratio(core: str, profile: str) -> float:
    return prepared_cycles(core, profile) / 1000 / RIVALS[core, profile].kilocycles[1]


def shown(values: list[float]) -> str:
    """Where we lose, in bold."""
    return " / ".join(f"**{v:.2f}**" if round(v, 2) > 1 else f"{v:.2f}" for v in values)


def comparison() -> list[str]:
    rows = []
    for (core, profile), rival in RIVALS.items():
        row = _figures.row(core, profile, "saber")
        ram = f"**{row.ram():,}**" if rival.ram and row.ram() > rival.ram else row.ram()
        prepared = (
            f"{kilo([prepared_cycles(core, profile)])}: {shown([prepared_ratio(core, profile)])}"
        )
        name = core + ", 32-cycle multiplier" * (rival is M0_SLOW)
        times = shown(ratios(core, profile))
        rows.append([name, f"`{profile}`", times, prepared, ram, rival.ram or "–"])
    header = ["core", "profile", "time ÷ ML-KEM-768's", "encaps to a prepared key: kcycles, ratio"]
    return table([*header, "RAM, B", "ML-KEM's"], rows)


def peers() -> list[str]:
    rows = [
        [f"`{p.model}`", p.name, p.source, kilo(1000 * n for n in p.kilocycles), p.ram or "–"]
        for p in ML_KEMS
    ]
    return table(["model", "peer", "source", CYCLES, "RAM"], rows)


def under_the_strict_model() -> list[str]:
    ours = _figures.row("m4", "fast", "saber").time("m4-strict")
    to_pqm4 = [n / theirs for n, theirs in zip(ours, PQM4_SPEED_STRICT, strict=True)]
    rows = [["`fast` ÷ pqm4's Saber, both under `m4-strict`", shown(to_pqm4)]]
    for profile in ("fast", "small"):
        title = f"`{profile}` under `m4-strict` ÷ ML-KEM under `m4`"
        rows.append([title, shown(ratios("m4", profile, "m4-strict"))])
    return table(["time", "keygen / encaps / decaps"], rows)
