"""Scripts for rtl/sim/multiplier.cpp, and what the model says that they must give."""

import ctypes
from ctypes import POINTER, c_uint16, c_uint32

from saber_kem import model
from tools.catalog import COPROCESSORS
from tools.hw import verilate
from tools.hw.model import Model

N = model.N


class Polynomial(ctypes.Structure):
    _fields_ = (
        *((name, c_uint16) for name in ("is_secret", "tag", "after")),
        ("coefficients", c_uint16 * N),
    )


class Run(ctypes.Structure):
    _fields_ = (
        ("inputs", POINTER(Polynomial)),
        ("results", POINTER(c_uint16)),
        *((name, c_uint32) for name in ("input_count", "lanes", "seed")),
        *((name, c_uint32) for name in ("input_stalls", "result_stalls", "cycles")),
    )


class Script:
    def __init__(self):
        self.inputs, self.expected = [], []
        self._secrets, self._sums = {}, {}

    def secret(self, index, poly):
        after = len(self.expected) if index in self._secrets else 0
        self._secrets[index] = poly
        signed = [8 - c if c < 0 else c for c in poly]
        self.inputs.append(Polynomial(1, index, after, tuple(signed)))

    def product(self, poly, secret, accumulator=0, *, first=True, last=True):
        terms = [] if first else self._sums[accumulator]
        self._sums[accumulator] = terms = [*terms, (poly, self._secrets[secret])]
        if last:
            self.expected.append(model.inner_product(*zip(*terms, strict=True)))
        tag = secret << 4 | accumulator << 2 | first << 1 | last
        self.inputs.append(Polynomial(0, tag, 0, tuple(poly)))


def public(random):
    return [random.randrange(2**13) for _ in range(N)]


def secret(random, bound=5):
    return [random.randint(-bound, bound) for _ in range(N)]


def matrix_product(random, rank, *, transposed):
    script = Script()
    for j in range(rank):
        script.secret(j, secret(random, 7 - rank))
    for i in range(rank):
        for j in range(rank):
            term, total = (i, j) if transposed else (j, i)
            script.product(public(random), term, total, first=term == 0, last=term == rank - 1)
    return script


class Bench(Model):
    def __init__(self, config, seed=1, defines=()):
        super().__init__(verilate.multiplier(config, *defines), seed)
        self.lanes = COPROCESSORS[config].lanes
        self.wipe_cycles = COPROCESSORS[config].wipe_cycles
        self.library.sim_run.restype = ctypes.c_char_p
        self.zeroize()

    def zeroize(self):
        self.library.sim_zeroize(self.handle, self.wipe_cycles)

    def play(self, script, stalls=(0, 0), limit=3_000_000):
        """(why it stopped early or None, results, cycles)"""
        inputs = (Polynomial * len(script.inputs))(*script.inputs)
        results = (c_uint16 * (N * len(script.expected)))()
        run = Run(inputs, results, len(inputs), self.lanes, 1, *stalls, limit)
        broken = self.library.sim_run(self.handle, ctypes.byref(run))
        return broken, [results[at : at + N] for at in range(0, len(results), N)], run.cycles

    def check(self, script, stalls=(0, 0)):
        broken, results, cycles = self.play(script, stalls)
        assert broken is None
        assert results == script.expected
        return cycles
