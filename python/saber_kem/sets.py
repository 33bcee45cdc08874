"""The wire formats of the Saber family."""

from dataclasses import dataclass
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
    q_bits: int = 13
    symmetric: str = "sha3"  # or "90s", for SHA-2 and AES

    @property
    def uniform(self) -> bool:
        """uSaber has the smaller q, and draws its secret uniformly, in mu = 2 bits."""
        return self.q_bits == 12

    @property
    def secret_range(self) -> range:
        return range(-2, 2) if self.uniform else range(-self.mu // 2, self.mu // 2 + 1)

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
        return generated.TITLES.get(self.name, self.name)

    def public_part(self, sk: bytes) -> bytes:
        return sk[self.secret_bytes : -64]


def _from_catalogue(name: str, matrix: str, **fields: Any) -> ParameterSet:
    return ParameterSet(name, matrix=Matrix(matrix), **fields)


SETS = {name: _from_catalogue(name, **fields) for name, fields in generated.SETS.items()}
ROUND_3 = (SETS["lightsaber"], SETS["saber"], SETS["firesaber"])
ALIASES = generated.ALIASES

_BY_ANY_NAME = SETS | {
    other: SETS[name] for other, name in (ALIASES | generated.FOREIGN_NAMES).items()
}
_CUT_SHORT = {f"{p.name}kem{bits}r3": (p.name, bits // 8) for p in ROUND_3 for bits in (128, 192)}


def find(set: str | ParameterSet) -> ParameterSet:
    """The set with this name, alias, or name in liboqs or Bouncy Castle, in any letter case."""
    if isinstance(set, str):
        if params := _BY_ANY_NAME.get(set.lower()):
            return params
        if cut := _CUT_SHORT.get(set.lower()):
            raise ValueError(
                f"{set} is {cut[0]} with the shared secret cut short, which only a PEM or DER key"
                f" can say: name {cut[0]}, and keep the first {cut[1]} bytes"
            )
        raise ValueError(f"unknown set {set!r}; choose from {', '.join(SETS)}")
    if isinstance(set, ParameterSet):
        return set
    raise TypeError(f"a set is a name such as 'saber', not {type(set).__name__}")
