"""Operands for the coprocessor's windows, with what the model makes of them."""

from functools import cache
from random import Random

from saber_kem import model
from saber_kem.sets import SETS
from tools.hw.core import key_windows

LIGHT = SETS["lightsaber"]  # the quickest to simulate


class Case:
    def __init__(self, params, seed):
        random = Random(seed)
        self.params, self.key_coins, self.coins = params, random.randbytes(96), random.randbytes(32)
        self.pk, self.sk = model.keygen(params, self.key_coins)
        self.ss, self.ct = model.encaps(params, self.pk, self.coins)
        key = key_windows(params, self.sk)
        self.inputs = {
            "keygen": {"COINS": self.key_coins},
            "encaps": {"PEER_KEY": self.pk, "COINS": self.coins},
            "decaps": key | {"CIPHERTEXT": self.ct},
        }
        self.outputs = {
            "keygen": key,
            "encaps": {"CIPHERTEXT": self.ct, "SHARED_SECRET": self.ss},
            "decaps": {"SHARED_SECRET": self.ss},
        }

    def start(self, core, operation):
        core.send(**self.inputs[operation])
        core.start(operation, self.params)

    def check(self, core, operation):
        core.wait()
        for window, data in self.outputs[operation].items():
            assert core.fetch(window, len(data)) == data, window

    def run(self, core, operation):
        self.start(core, operation)
        self.check(core, operation)
        assert core.error() == "NONE"
        return core.read("CYCLES")

    def key_with(self, index, value):
        """The secret key, with one coefficient of s replaced."""
        s = model.unpack(13, self.sk[: self.params.secret_bytes])
        s[index // model.N][index % model.N] = value
        return model.pack(13, s) + self.sk[self.params.secret_bytes :]


@cache
def case(params=LIGHT, seed=0):
    return Case(params, seed)
