"""Whole exchanges as the model answers them."""

from functools import cache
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


def from_coins(set_name, keygen_coins, encaps_coins):
    pk, sk = model.keygen(SETS[set_name], keygen_coins)
    return Exchange(
        keygen_coins, encaps_coins, pk, sk, *model.encaps(SETS[set_name], pk, encaps_coins)
    )


@cache
def exchange(set_name, seed=0):
    coins = model.xof(f"{set_name} {seed}".encode(), 128)
    return from_coins(set_name, coins[:96], coins[96:])


def flip(data, bit):
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]
