"""The calls of saber/bulk.h on any machine, with buffers of exactly their sizes."""

from typing import NamedTuple

from tests.library.harness.library import DIRT, Library, Status, Tainted
from tests.library.harness.targets import machine

LABEL_BYTES = 24


class Call(NamedTuple):
    """A function, its arguments by name, and the size of each output."""

    function: str
    arguments: dict
    outputs: dict


class Bulk(Library):
    """Each method that is named after a function lays out a good call; `make` then makes it."""

    def size(self, kind):
        return self.machine.call(f"saber_{kind}_bytes", self.set, self.profile)

    def key(self, expanded):
        """Moved, and on a page that cannot be written."""
        return self.machine.allocate(expanded, read_only=True)

    def lay_out(self, function, outputs, inputs, count=None):
        """Outside a batch, ss and the coins come without a size."""
        self.work_bytes = self.size("work" if count is None else "batch_work")
        arguments = {"ctx": self.context()} | ({} if count is None else {"count": count})
        for name, size in outputs.items():
            is_key = name == "key"
            arguments[name] = self.machine.allocate(DIRT * size) if is_key else self.output(size)
            if count is not None or name != "ss":
                arguments[f"{name}_size"] = size
        for name, data in inputs.items():
            arguments[name] = self.key(data) if name == "key" else self.input(data)
            if count is not None or name != "coins":
                arguments[f"{name}_len"] = len(data)
        return Call(f"saber_{function}", arguments, outputs)

    def attempt(self, call, **changes):
        status = self.status(call.function, *(call.arguments | changes).values())
        return status, [self.machine.read(call.arguments[n], s) for n, s in call.outputs.items()]

    def make(self, call):
        status, outputs = self.attempt(call)
        assert status == Status.OK
        assert self.machine.read(self.work, self.work_bytes) == bytes(self.work_bytes)
        return outputs[0] if len(outputs) == 1 else tuple(outputs)

    def expand_pk(self, pk):
        return self.lay_out("expand_pk", {"key": self.size("expanded_pk")}, {"pk": pk})

    def expand_sk(self, sk):
        return self.lay_out("expand_sk", {"key": self.size("expanded_sk")}, {"sk": sk})

    def encaps_expanded(self, key, coins):
        outputs = {"ct": self.params.ct_bytes, "ss": 32}
        return self.lay_out("encaps_expanded", outputs, {"key": key, "coins": coins})

    def decaps_expanded(self, key, ct):
        return self.lay_out("decaps_expanded", {"ss": 32}, {"ct": ct, "key": key})

    def keygen_batch(self, coins):
        count = len(coins)
        outputs = {"pk": count * self.params.pk_bytes, "sk": count * self.params.sk_bytes}
        return self.lay_out("keygen_batch", outputs, {"coins": b"".join(coins)}, count)

    def encaps_batch(self, keys, coins):
        """`keys` is a list of plain keys, or one expanded key; so too below."""
        count, (kind, inputs) = len(coins), _keys("pk", keys)
        outputs = {"ct": count * self.params.ct_bytes, "ss": count * 32}
        return self.lay_out(f"encaps_{kind}", outputs, inputs | {"coins": b"".join(coins)}, count)

    def decaps_batch(self, keys, cts):
        count, (kind, inputs) = len(cts), _keys("sk", keys)
        inputs = {"ct": b"".join(cts)} | inputs
        return self.lay_out(f"decaps_{kind}", {"ss": count * 32}, inputs, count)

    def assert_refuses_each_bad_argument(self, lay_out):
        """A null pointer, a byte too few, an input's byte too many, and a short workspace."""
        for name, value in lay_out().arguments.items():
            if name == "count":
                cases = [(value + 1, Status.INPUT_LENGTH), (2**31, Status.INPUT_LENGTH)]
            elif name == "key_len":
                cases = [(value - 1, Status.EXPANDED_KEY)]
            elif name.endswith("_len"):
                cases = [(value - 1, Status.INPUT_LENGTH), (value + 1, Status.INPUT_LENGTH)]
            elif name.endswith("_size"):
                cases = [(value - 1, Status.OUTPUT_SIZE)]
            else:
                cases = [(0, Status.NULL)]
            for bad, expected in cases:
                self.assert_refuses(lay_out(), expected, **{name: bad})
        call = lay_out()
        short = self.words(self.set, self.profile, self.work, self.work_bytes - 1)
        self.assert_refuses(call, Status.WORKSPACE, ctx=self.machine.allocate(short))

    def assert_refuses(self, call, expected, **changes):
        status, outputs = self.attempt(call, **changes)
        assert status == expected, (call.function, changes)
        for (name, size), found in zip(call.outputs.items(), outputs, strict=True):
            zeroed = 0 if name in changes else changes.get(f"{name}_size", size)
            assert found == bytes(zeroed).ljust(size, DIRT), (call.function, changes, name)


def _keys(name, keys):
    if isinstance(keys, list):
        return "batch", {name: b"".join(keys)}
    return "expanded_batch", {"key": keys}


def bulk(target, profile, set_name="saber"):
    return Bulk(machine(target), profile, set_name)


class TaintedBulk(Tainted, Bulk):
    """Every input is secret to Valgrind but a key's label, which tells only what the status did."""

    def key(self, expanded):
        address = super().key(expanded)
        self.machine.taint(address + LABEL_BYTES, len(expanded) - LABEL_BYTES)
        return address
