"""The calls of saber/masked.h. Their randomness comes over port.c's wire."""

from random import Random

from tests.library.harness.library import Library, Status

HEADER = b"SaberMK\1"  # of a masked key
RANDOM_BYTES = 0x4000


def join(shares):
    half = len(shares) // 2
    return bytes(a ^ b for a, b in zip(shares[:half], shares[half:], strict=True))


class Masked(Library):
    """Every call gets other masks. `failing_call` counts the calls of `fill` from 1."""

    def __init__(self, machine, profile, set_name):
        super().__init__(machine, profile, set_name)
        self.work_bytes = machine.call("saber_masked_work_bytes", self.set)
        self.key_bytes = machine.call("saber_masked_key_bytes", self.set)
        self.rng, self.fill = Random(0), "port_receive"

    def random(self, failing_call=0):
        wire = self.input(self.rng.randbytes(RANDOM_BYTES))
        self.port = self.machine.allocate(self.words(wire, 0, failing_call, 0, 0, 0, 0))
        fields = self.words(self.machine.symbol(self.fill), self.port)
        return self.machine.allocate(fields, read_only=True)

    def key(self, masked_key):
        return self.machine.allocate(masked_key, self.misalignment)

    def mask_key(self, sk):
        ctx, key = self.context(), self.output(self.key_bytes)
        self.machine.write(self.work, bytes(self.work_bytes))  # which this call does not touch
        self.run("saber_mask_key", ctx, self.random(), key, self.key_bytes, self.input(sk), len(sk))
        return self.machine.read(key, self.key_bytes)

    def attempt(self, masked_key, ct, failing_call=0):
        """The status, the secret's shares, and the key afterwards."""
        ctx, shares, key = self.context(), self.output(64), self.key(masked_key)
        arguments = self.random(failing_call), shares, self.input(ct), len(ct), key, len(masked_key)
        status = self.status("saber_masked_decaps", ctx, *arguments)
        return status, self.machine.read(shares, 64), self.machine.read(key, len(masked_key))

    def decaps(self, sk, ct):
        """Each key is masked once, and from then on only refreshed."""
        if sk != getattr(self, "_sk", None):
            self._sk, self._masked_key = sk, self.mask_key(sk)
        status, shares, self._masked_key = self.attempt(self._masked_key, ct)
        assert status == Status.OK
        return join(shares)
