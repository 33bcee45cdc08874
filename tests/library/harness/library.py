"""The C API of one set and profile, on any machine, with buffers of exactly their sizes."""

from enum import IntEnum

from saber_kem.sets import SETS
from tests.library.harness.memory import native, pointer_code

DIRT = b"\xa5"


class Status(IntEnum):
    OK = 0
    NULL = 1
    INPUT_LENGTH = 2
    OUTPUT_SIZE = 3
    WORKSPACE = 4
    KEY_RANGE = 5
    KEY_HASH = 6
    RANDOM = 7
    CPU = 8
    EXPANDED_KEY = 9
    CALLBACK = 10
    UNSUPPORTED = 11
    PREPARED_KEY = 12
    MASKED_KEY = 13


class Library:
    def __init__(self, machine, profile, set_name):
        """`profile` is a name, or the address of one that a test has built."""
        self.machine, self.params = machine, SETS[set_name]
        self.set = machine.symbol("saber_set_" + set_name.replace("-", "_"))
        named = isinstance(profile, str)
        self.profile = (
            machine.symbol("saber_profile_" + profile.replace("-", "_")) if named else profile
        )
        self.work_bytes = machine.call("saber_work_bytes", self.set, self.profile)
        self.misalignment = 0

    def words(self, *values):
        return native(self.machine, pointer_code(self.machine), values)

    def context(self):
        """Frees all buffers, then gives a saber_ctx with a dirty workspace."""
        self.machine.free_all()
        self.work = self.machine.allocate(DIRT * self.work_bytes)
        fields = self.words(self.set, self.profile, self.work, self.work_bytes)
        return self.machine.allocate(fields, read_only=True)

    def input(self, data):
        return self.machine.allocate(data, self.misalignment, read_only=True)

    def output(self, size):
        return self.machine.allocate(DIRT * size, self.misalignment)

    def status(self, name, *arguments):
        return Status(self.machine.call(name, *arguments) & 0xFF)

    def run(self, name, *arguments):
        """Apart, so that a test can watch the call itself."""
        assert self.status(name, *arguments) == Status.OK

    def keygen(self, coins):
        sizes = self.params.pk_bytes, self.params.sk_bytes
        ctx, (pk, sk) = self.context(), map(self.output, sizes)
        self.run("saber_keygen", ctx, pk, sizes[0], sk, sizes[1], self.input(coins))
        return self.machine.read(pk, sizes[0]), self.machine.read(sk, sizes[1])

    def encaps(self, pk, coins):
        size = self.params.ct_bytes
        ctx, ct, ss = self.context(), self.output(size), self.output(32)
        self.run("saber_encaps", ctx, ct, size, ss, self.input(pk), len(pk), self.input(coins))
        return self.machine.read(ss, 32), self.machine.read(ct, size)

    def decaps(self, sk, ct):
        ctx, ss = self.context(), self.output(32)
        self.run("saber_decaps", ctx, ss, self.input(ct), len(ct), self.input(sk), len(sk))
        return self.machine.read(ss, 32)

    def check_secret_key(self, sk):
        return self.status("saber_check_secret_key", self.context(), self.input(sk), len(sk))

    def assert_exchange(self, exchange):
        assert self.keygen(exchange.keygen_coins) == (exchange.pk, exchange.sk)
        assert self.encaps(exchange.pk, exchange.encaps_coins) == (exchange.ss, exchange.ct)
        assert self.decaps(exchange.sk, exchange.ct) == exchange.ss


class Tainted(Library):
    """Every input is secret to Valgrind, keys and ciphertexts too."""

    def input(self, data):
        address = super().input(data)
        self.machine.taint(address, len(data))
        return address
