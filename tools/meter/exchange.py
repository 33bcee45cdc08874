"""A whole exchange, as the model answers it."""

from typing import NamedTuple

from saber_kem import model
from saber_kem.sets import SETS


class Exchange(NamedTuple):
    keygen_coins: bytes
    encaps_coins: bytes
    pk: bytes
    sk: bytes
    ss: bytes
    ct: bytes

    def buffers(self) -> dict[str, tuple[list[bytes], list[bytes]]]:
        """The outputs and the inputs of each function of a bench image."""
        return {
            "keygen": ([self.pk, self.sk], [self.keygen_coins]),
            "encaps": ([self.ct, self.ss], [self.pk, self.encaps_coins]),
            "decaps": ([self.ss], [self.ct, self.sk]),
        }


def from_coins(set_name: str, keygen_coins: bytes, encaps_coins: bytes) -> Exchange:
    pk, sk = model.keygen(SETS[set_name], keygen_coins)
    ss, ct = model.encaps(SETS[set_name], pk, encaps_coins)
    return Exchange(keygen_coins, encaps_coins, pk, sk, ss, ct)


def from_seed(set_name: str, seed: bytes = b"bench") -> Exchange:
    coins = model.xof(seed, 128)
    return from_coins(set_name, coins[:96], coins[96:])
