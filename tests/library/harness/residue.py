"""What calls leave on the stack: compared between two secrets, or searched for one."""

from saber_kem import model
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import Library

# Each schedule, each kind of matrix, sampler, secret key and hash.
SETS = ["lightsaber", "saber-plus3", "firesaber-plus1", "saber-r1", "ulightsaber-90s"]
PUBLIC_FRAMES_BYTES = 512  # at the top, never wiped: bulk.h without optimisation has the most


class Watched(Library):
    """Keeps what each call left behind."""

    def status(self, name, *arguments):
        self.machine.paint_stack()
        status = super().status(name, *arguments)
        self.stack = self.machine.dead_stack()
        assert self.machine.read(self.work, self.work_bytes) == bytes(self.work_bytes)
        return status


def stacks(saber, seed):
    """The second decapsulation rejects with one seed and accepts with the other."""
    honest = exchange(saber.params.name, seed)
    for call in (
        lambda: saber.keygen(honest.keygen_coins),
        lambda: saber.encaps(honest.pk, honest.encaps_coins),
        lambda: saber.decaps(honest.sk, honest.ct),
        lambda: saber.decaps(honest.sk, flip(honest.ct, 0) if seed else honest.ct),
        lambda: saber.check_secret_key(honest.sk),
    ):
        call()
        yield saber.stack


def deepest_difference(saber):
    """In bytes below the caller's stack pointer; 0 if there is none."""
    pairs = zip(list(stacks(saber, 0)), stacks(saber, 1), strict=True)
    return max(
        ((int.from_bytes(a, "big") ^ int.from_bytes(b, "big")).bit_length() + 7) // 8
        for a, b in pairs
    )


def assert_wiped(stack, spared=0):
    """Of an emulated core: zeros reach from the deepest word written, or from `spared` bytes above
    it, to the public function's frame."""
    rest = stack[spared:].lstrip(b"\0")
    assert len(rest) < min(PUBLIC_FRAMES_BYTES, len(stack) - spared - 64), (
        f"of {len(stack)} bytes, the one at depth {len(rest)} is not wiped"
    )


def assert_no_residue(saber, spared=0):
    """For any build, in each operation."""
    for one, other in zip(list(stacks(saber, 0)), stacks(saber, 1), strict=True):
        assert_wiped(one, spared)
        assert one == other, f"{saber.params.name}: the stack depends on a secret"


def pieces_of_secrets(saber, honest):
    """Every eight bytes of the seeds, of what is hashed from them, and of s in nibbles."""
    params = saber.params
    h, g, xof = model.symmetric(params)
    message = h(honest.encaps_coins)
    derived = g(message + h(honest.pk))
    sigma, r = honest.keygen_coins[32:64], derived[32:]
    s = model.expand_secret(params, sigma, gapped=params.gapped_keygen)
    ephemeral = model.expand_secret(params, r, gapped=params.gapped_encrypt)
    secrets = honest.keygen_coins + honest.encaps_coins + message + derived + honest.ss
    secrets += xof(sigma, 840) + xof(r, 840) + model.pack(4, s + ephemeral)
    if params.symmetric == "90s":  # SHA-2 reads big-endian words
        secrets += b"".join(secrets[at : at + n][::-1] for n in (4, 8) for at in range(0, 256, n))
    words = [secrets[at : at + 4] for at in range(0, len(secrets), 4)]
    return {secrets[at : at + 8] for at in range(0, len(secrets), 8)} | {
        2 * word for word in words if any(word)
    }


def found_on_stack(saber):
    pieces = pieces_of_secrets(saber, exchange(saber.params.name))
    return {
        stack[at : at + 8] for stack in stacks(saber, 0) for at in range(0, len(stack), 4)
    } & pieces
