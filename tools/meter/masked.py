"""Measures the image of saber/masked.h, checking its secret against the model."""

from typing import Any

import unicorn

from saber_kem import model
from saber_kem.sets import SETS
from tools.meter.exchange import from_seed
from tools.meter.images import build_image, flash_content, workspace_bytes
from tools.meter.machine import Machine
from tools.meter.meter import Meter
from tools.meter.models import MODELS

# Each call of the image reads its random words from here on.
RANDOM, RANDOM_BYTES = 0x3010_0000, 0x4_0000
KEY_ROOM = 0x1000
PROFILES = "fast", "tiny"  # they differ only in how they hash public data


class Bench:
    """An exchange in the buffers of a masked image."""

    def __init__(self, machine: Machine, set_name: str) -> None:
        self.machine, self.params = machine, SETS[set_name]
        honest = from_seed(set_name)
        self.sk, self.ss, self.ct = honest.sk, honest.ss, honest.ct
        contents = bytes(2 * len(self.ss)), self.ct, bytes(KEY_ROOM), self.sk
        self.shares_at, self.ct_at, self.key_at, self.sk_at = map(machine.allocate, contents)
        self.arguments = {
            "bench_share_key": (self.key_at, self.sk_at),
            "bench_masked_decaps": (self.shares_at, self.ct_at, self.key_at),
        }
        machine.emulator.mem_map(RANDOM, RANDOM_BYTES)
        machine.write(RANDOM, model.xof(b"masks", RANDOM_BYTES))

    def run(self) -> dict[str, int]:
        """Masks the key and decapsulates; gives the random bytes that each call drew."""
        machine, ends, drawn = self.machine, [RANDOM], {}

        def note(_: Any, __: int, address: int, size: int, *___: Any) -> None:
            ends.append(address + size)

        span = RANDOM, RANDOM + RANDOM_BYTES - 1
        hook = machine.emulator.hook_add(unicorn.UC_HOOK_MEM_READ, note, None, *span)
        for name, arguments in self.arguments.items():
            del ends[1:]
            if status := machine.call(name, *arguments):
                raise RuntimeError(f"{name} gave status {status}")
            drawn[name] = max(ends) - RANDOM
        machine.emulator.hook_del(hook)
        shares = machine.read(self.shares_at, 2 * len(self.ss))
        if bytes(a ^ b for a, b in zip(shares, shares[len(self.ss) :], strict=False)) != self.ss:
            raise RuntimeError("bench_masked_decaps gave a wrong result")
        return drawn


def row(core: str, profile: str, set_name: str) -> dict[str, object]:
    """Of the decapsulation; flash includes the call that masks a key."""
    image = build_image(core, profile, set_name, kind="masked")
    meter = Meter(image, core)
    bench = Bench(meter, set_name)
    drawn = bench.run()
    key_words = (len(meter.read(bench.key_at, KEY_ROOM).rstrip(b"\0")) + 3) // 4
    workspace = workspace_bytes(meter)
    return {
        "core": core,
        "profile": profile,
        "set": set_name,
        "cycles": {name: meter.cycles(name) for name in MODELS[core]},
        "stack": len(meter.dead_stack()),
        "workspace": workspace,
        "other_ram": meter.static_ram - workspace,
        "key": 4 * key_words,
        "flash": len(flash_content(image)),
        "random": drawn["bench_masked_decaps"],
    }
