"""The wire formats of the Saber family."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from saber_kem import generated


class Matrix(Enum):
    """How a seed expands into A."""

    PLAIN = "plain"
    PAIRED = "paired"
    INDEXED = "indexed"


@dataclass(frozen=True)
class ParameterSet:
    name: str
    rank: int
    mu: int
    t_bits: int
    matrix: Matrix = Matrix.PLAIN
    secret_bits: int = 13
    gapped_keygen: bool = False
    gapped_encrypt: bool = False
    transposed_encrypt: bool = False  # round 1 used A in key generation and its transpose after
    cm_rounding: int = 4
    family: str = field(default="", compare=False)

    @property
    def pk_bytes(self) -> int:
        return 320 * self.rank + 32

    @property
    def secret_bytes(self) -> int:
        """The length of the packed vector s, with which a secret key begins."""
        return 32 * self.secret_bits * self.rank

    @property
    def sk_bytes(self) -> int:
        return self.secret_bytes + self.pk_bytes + 64

    @property
    def ct_bytes(self) -> int:
        return 320 * self.rank + 32 * self.t_bits

    @property
    def level_name(self) -> str:
        """The name that heads a known-answer file."""
        return {2: "LightSaber", 3: "Saber", 4: "FireSaber"}[self.rank]

    def public_part(self, sk: bytes) -> bytes:
        return sk[self.secret_bytes : -64]


def _from_catalogue(entry: dict[str, Any]) -> ParameterSet:
    transposed = entry["matrix"] == "transposed"
    matrix = Matrix.PLAIN if transposed else Matrix(entry["matrix"])
    fields: dict[str, Any] = entry | {"matrix": matrix, "transposed_encrypt": transposed}
    return ParameterSet(**fields)


SETS = {entry["name"]: _from_catalogue(entry) for entry in generated.SETS}
ROUND_3 = tuple(params for params in SETS.values() if params.family == "Round 3")

# The choices of the Saber+ paper, and the ARM paper's spelling.
ALIASES = {
    "lightsaber+": "lightsaber-plus2",
    "saber+": "saber-plus3",
    "firesaber+": "firesaber-plus1",
    "saber#": "saber-sharp",
}

_BY_ANY_NAME = SETS | {alias: SETS[name] for alias, name in ALIASES.items()}


def find(set: str | ParameterSet) -> ParameterSet:
    """The set with this name or alias, in any letter case."""
    if isinstance(set, str):
        if params := _BY_ANY_NAME.get(set.lower()):
            return params
        raise ValueError(f"unknown set {set!r}; choose from {', '.join(SETS)}")
    if isinstance(set, ParameterSet):
        return set
    raise TypeError(f"a set is a name such as 'saber', not {type(set).__name__}")
