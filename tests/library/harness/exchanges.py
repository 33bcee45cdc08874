"""Honest exchanges, and altered bytes."""

from functools import cache

from tools.meter.exchange import from_seed


@cache
def exchange(set_name, seed=0):
    return from_seed(set_name, f"{set_name} {seed}".encode())


def flip(data, bit):
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]
