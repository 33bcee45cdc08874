"""The two tests of the whole masked decapsulation.

Both classes have the same public key and ciphertext. The fixed class has the right s, and z = 0;
the random class draws both. `accept` sends the valid ciphertext, so the accept bit differs too.
`reject` flips a bit of it: one class then rejects by a single bit, and the other by nearly all.
"""

from random import Random

import numpy as np

from saber_kem import model
from tools.leakage.scope import Call, Result, Scope
from tools.meter.images import build_image
from tools.meter.machine import Machine
from tools.meter.masked import RANDOM, Bench

TESTS = ("accept", "reject")
Z_BYTES, S_BITS = 32, 13


class Decapsulation:
    def __init__(self, core: str, profile: str, set_name: str) -> None:
        machine = Machine(build_image(core, profile, set_name, kind="masked"), core)
        self._bench = Bench(machine, set_name)
        self._random_bytes = self._bench.run()
        self._scope = Scope(machine)

    def _random_key(self, rng: Random) -> bytes:
        params = self._bench.params
        halves = np.frombuffer(rng.randbytes(2 * 256 * params.rank), np.uint8).reshape(2, -1)
        plus, minus = np.bitwise_count(halves % 2 ** (params.mu // 2)).astype(np.int16)
        bits = (plus - minus)[:, None] >> np.arange(S_BITS) & 1
        s = np.packbits(bits, bitorder="little").tobytes()
        return s + self._bench.sk[len(s) : -Z_BYTES] + rng.randbytes(Z_BYTES)

    def test(self, name: str, traces: int, seed: int, *, masks: bool = True) -> Result:
        bench, fixed_key = self._bench, self._bench.sk[:-Z_BYTES] + bytes(Z_BYTES)
        ct = bytes([bench.ct[0] ^ (name == "reject")]) + bench.ct[1:]

        def draw(rng: Random, fixed: bool) -> list[Call]:
            def call(function: str, memory: dict[int, bytes], joined: dict[int, bytes]) -> Call:
                memory[RANDOM] = (rng.randbytes if masks else bytes)(self._random_bytes[function])
                return Call(function, bench.arguments[function], memory, 0, joined)

            sk = fixed_key if fixed else self._random_key(rng)
            accepts = fixed and name == "accept"
            ss = bench.ss if accepts else model.rejection_key(sk, ct, bench.params)
            inputs = {bench.sk_at: bytes(len(sk)), bench.ct_at: ct}
            return [
                call("bench_share_key", {bench.sk_at: sk}, {}),
                call("bench_masked_decaps", inputs, {bench.shares_at: ss}),
            ]

        return self._scope.test(draw, traces, seed)
