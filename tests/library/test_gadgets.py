"""Each gadget of masked decapsulation alone: its results, its leakage, and what is refused."""

import struct
import subprocess
from functools import cache, reduce
from itertools import product
from operator import or_, xor
from random import Random

import pytest

from tests.library.harness.targets import CORES, machine, probe
from tools import ROOT
from tools.gen.common.keccak import PI_SOURCES, ROTATIONS, interleaved
from tools.gen.masked import cores, files, gadgets, keccak
from tools.gen.masked.allocator import Allocation, refuse_leaks
from tools.gen.masked.leaks import LeakError, may_follow
from tools.gen.masked.words import Gadget, Kind, Shared
from tools.leakage.scope import Call, Scope
from tools.meter.machine import Machine

ONES, ARRAY_WORDS = 2**32 - 1, 2 * gadgets.N
GADGETS = {gadget.name: gadget for gadget in files.all_gadgets()}
BACK_ENDS = dict(zip(["m4", "m0", "rv32"], cores.CORES, strict=True))
each_target = pytest.mark.parametrize("target", ["host", "powerpc", *CORES])


def places(gadget, op="load"):
    """(array, index) of each word that it loads or stores, with the step."""
    steps = (step for step in gadget.steps if step.op == op)
    return {(gadget.arrays[step.operands[0].number].name, step.number): step for step in steps}


class Bench:
    def __init__(self, machine, gadget):
        machine.free_all()
        self.machine, self.gadget = machine, gadget
        self.function = f"saber_gadget_{gadget.name}"
        self.layout = struct.Struct(f"{machine.byte_order}{ARRAY_WORDS}I")
        self.arrays = {a.name: machine.allocate(bytes(self.layout.size)) for a in gadget.arrays}
        self.arguments = [*self.arrays.values(), machine.allocate(bytes(8))]

    def memory(self, words):
        arrays = {name: [0] * ARRAY_WORDS for name in self.arrays}
        for (name, index), word in words.items():
            arrays[name][index] = word
        return {self.arrays[name]: self.layout.pack(*array) for name, array in arrays.items()}

    def run(self, words):
        """Each array before the call, and after it."""
        memory = self.memory(words)
        for address, content in memory.items():
            self.machine.write(address, content)
        self.machine.call(self.function, *self.arguments)
        before = {name: self.layout.unpack(memory[at]) for name, at in self.arrays.items()}
        read = {name: self.machine.read(at, self.layout.size) for name, at in self.arrays.items()}
        return before, {name: self.layout.unpack(content) for name, content in read.items()}


def joined(array, stride, count, start=0):
    return [array[i] ^ array[i + stride] for i in range(start, start + count)]


def assignments(count, most):
    """Words whose 32 columns go through all values of `count` bits, in at most so many calls."""
    low = [sum((column >> bit & 1) << column for column in range(32)) for bit in range(5)]
    highs = range(1 << count - 5)
    for high in highs if len(highs) <= most else Random(count).sample(highs, most):
        yield [*low, *(ONES * (high >> bit & 1) for bit in range(count - 5))]


def every_input(target, name, long_run, alike=1):
    """Runs of `alike` words in an array take the same step, so they get the same variable."""
    bench, loaded = Bench(machine(target), GADGETS[name]), places(GADGETS[name])

    def variable(array, index):
        return array, index if array == "condition" else index // alike

    variables = sorted({variable(*place) for place in loaded})
    for words in assignments(len(variables), most=1 << 15 if long_run else 128):
        values = dict(zip(variables, words, strict=True))
        yield bench.run({place: values[variable(*place)] for place in loaded})


@each_target
def test_add_plane(target, long_run):
    for old, new in every_input(target, "add_plane", long_run, alike=8):
        (x, y), [carry] = old["addends"][::128][:2], joined(old["adder"], 16, 1)
        expected = [x & y | x & carry | y & carry] * 8 + [x ^ y ^ carry] * 8
        assert joined(new["adder"], 16, 16) == expected


@each_target
def test_or_plane(target, long_run):
    for old, new in every_input(target, "or_plane", long_run):
        words = joined(old["result"], 1, 1) + joined(old["plane"], 16, 8)
        assert joined(new["result"], 1, 1) == [reduce(or_, words)]


@each_target
def test_replace_seed(target, long_run):
    for old, new in every_input(target, "replace_seed", long_run, alike=8):
        [condition], [seed], [other] = (
            joined(old[name], stride, 1)
            for name, stride in [("condition", 1), ("seed", 8), ("other", 8)]
        )
        assert joined(new["seed"], 8, 8) == [other & condition | seed & ~condition] * 8


@each_target
@pytest.mark.parametrize("mu", [6, 8, 10])
def test_binomial(target, mu, long_run):
    for old, new in every_input(target, f"binomial_{mu}", long_run):
        planes, digits = joined(old["planes"], 16, mu), joined(new["planes"], 16, 4)
        for column in range(32):
            bits = [plane >> column & 1 for plane in planes]
            value = sum((digit >> column & 1) << weight for weight, digit in enumerate(digits))
            assert value - 8 == sum(bits[: mu // 2]) - sum(bits[mu // 2 :])


@each_target
def test_widen_nibbles(target):
    """Every pair of shares in every place, under the least, the greatest and random masks."""
    bench, rng = Bench(machine(target), GADGETS["widen_nibbles"]), Random(1)
    for (a, b), mask in product(product(range(16), repeat=2), (0, ONES, None)):
        zeros, ones = ([(first + i) % 16 for i in range(8)] for first in (a, b))
        words = {("random", i): rng.getrandbits(32) if mask is None else mask for i in range(7)}
        for at, nibbles in [(0, zeros), (32, ones)]:
            words["nibbles", at] = sum(nibble << 4 * i for i, nibble in enumerate(nibbles))
        out = [(word ^ 2**31) - 2**31 for word in bench.run(words)[1]["out"]]
        assert [out[i] + out[256 + i] for i in range(8)] == [
            (x ^ y) - 8 for x, y in zip(zeros, ones, strict=True)
        ]
        assert max(map(abs, out)) < 2**28


def test_widening_uses_each_random_bit_once():
    bench = Bench(machine("host"), GADGETS["widen_nibbles"])
    found = set()
    for word, bit in product(range(6), range(32)):
        shares = bench.run({("random", word): 1 << bit})[1]["out"][256:264]
        found.add(tuple((share + 8) & ONES for share in shares))
    assert found == {
        (0,) * i + (16 << bit,) + (0,) * (7 - i) for i in range(8) for bit in range(24)
    }


def plain_round(lanes, constant):
    def turned(lane, distance):
        return (lane << distance | lane >> 64 - distance) % 2**64

    parity = [reduce(xor, lanes[x::5]) for x in range(5)]
    lanes = [a ^ parity[(i - 1) % 5] ^ turned(parity[(i + 1) % 5], 1) for i, a in enumerate(lanes)]
    b = [turned(lanes[i], ROTATIONS[i]) for i in PI_SOURCES]
    out = [
        b[y + x] ^ ~b[y + (x + 1) % 5] & b[y + (x + 2) % 5]
        for y in range(0, 25, 5)
        for x in range(5)
    ]
    return [out[0] ^ constant, *out[1:]]


@each_target
def test_a_round_of_keccak(target):
    """Each call tries 320 rows, of the 1,024 that two shares can have."""
    rng = Random(2)

    def halves(lanes):
        return [interleaved(lane, half) for lane in lanes for half in (0, 1)]

    for _ in range(32):
        zeros, ones, [constant] = ([rng.getrandbits(64) for _ in range(n)] for n in (25, 25, 1))
        words = {("state", i): word for i, word in enumerate(halves(zeros + ones))}
        theta = Bench(machine(target), GADGETS["keccak_theta"]).run(words)[1]["theta"][:20]
        words |= {("theta", i): word for i, word in enumerate([*theta, *halves([constant])])}
        out = Bench(machine(target), GADGETS["keccak_round"]).run(words)[1]["out"]
        assert joined(out, 50, 50) == halves(plain_round([*map(xor, zeros, ones)], constant))


def leaks(image, core, gadget, *, masked=True):
    """The fixed secrets are zero. Addends share one in the way that keeps their words nearest."""
    bench, loaded = Bench(Machine(image, core), gadget), places(gadget)

    def draw(rng, fixed):
        @cache
        def sharing(_name):
            return 0 if fixed else rng.getrandbits(32), rng.getrandbits(32) * masked

        words = {}
        for place, step in loaded.items():
            what = step.input
            secret, mask = sharing((what.sharing, what.part))
            shared = what.sharing.kind in (Kind.BOOLEAN, Kind.ARITHMETIC)
            words[place] = mask ^ secret * (shared and what.share == 0)
        return [Call(bench.function, bench.arguments, bench.memory(words))]

    return Scope(bench.machine).test(draw, traces=1024).leaks


@pytest.mark.parametrize("name", GADGETS)
@pytest.mark.parametrize("core", CORES)
def test_each_leaks_only_without_its_masks(core, name):
    assert leaks(probe(core), core, GADGETS[name]) == []
    assert leaks(probe(core), core, GADGETS[name], masked=False) != []


def planted(compute):
    """A gadget on three shared words."""
    gadget = Gadget("planted", "")
    words = gadget.array("words", stride=4)
    result = compute(gadget, *words.shared(range(3)))
    words.store_shared({3: result})
    return gadget


def with_uniform_mask(gadget, result, *others):
    gadget.keeps_uniform(result.one, *(other.one for other in others))
    return result


FAULTY = {
    "joins the shares": lambda g, a, b, c: Shared(a.zero ^ a.one ^ b.zero, b.one),
    "adds two products before the mask": lambda g, a, b, c: Shared(
        c.zero ^ ((a.zero & b.zero) ^ (a.zero & b.one)), c.one
    ),
    "multiplies a word by itself, turned": lambda g, a, b, c: gadgets.plus_product(
        c, a, Shared(a.zero.rotated_left(1), a.one.rotated_left(1))
    ),
    "masks a product with a factor's mask": lambda g, a, b, c: gadgets.plus_product(a, a, b),
    "subtracts with no mask": lambda g, a, b, c: Shared(a.zero - a.one, a.one),
    "gives two results one mask": lambda g, a, b, c: with_uniform_mask(g, a ^ b, a, b),
}


@pytest.mark.parametrize("fault", FAULTY)
@pytest.mark.parametrize("core", CORES)
def test_the_generator_refuses_a_gadget_that(core, fault):
    files.assembly(planted(lambda g, a, b, c: gadgets.plus_product(c, a, b)), BACK_ENDS[core])
    with pytest.raises(LeakError, match="planted"):
        files.assembly(planted(FAULTY[fault]), BACK_ENDS[core])


def test_a_widened_share_may_not_meet_the_word_that_it_came_from():
    gadget = Gadget("planted", "")
    [nibbles], top = gadget.array("nibbles", stride=1).shared([0]), gadget.array("top").mask(0)
    wide = gadget.regard_as_shared("wide", *(nibbles[i].nibble(0) | top for i in (0, 1)))
    assert may_follow(nibbles.zero, wide.zero) and not may_follow(nibbles.one, wide.zero)


def test_a_word_is_loaded_as_one_thing_and_before_its_store():
    words = Gadget("planted", "").array("words", stride=1)
    words.store(2, words.share(0, 1))
    for index in (1, 2):
        with pytest.raises(ValueError, match="loaded as two things, or after a store"):
            words.mask(index)


def test_the_generator_refuses_the_usual_chi(monkeypatch):
    def usual(row):
        for share, x in product((0, 1), range(5)):
            factors = ~row[(x + 1) % 5], row[(x + 2) % 5]
            yield x, share, gadgets.share_of_plus_product(share, row[x], *factors)

    monkeypatch.setattr(keccak, "chi", usual)
    with pytest.raises(LeakError, match="not uniform"):
        files.assembly(keccak.keccak_round(), BACK_ENDS["rv32"])


def careless(monkeypatch, gadget, core):
    """As a compiler would allocate it, blind to what follows what."""
    with monkeypatch.context() as patch:
        patch.setattr("tools.gen.masked.allocator.may_follow", lambda old, new: True)
        patch.setattr("tools.gen.masked.allocator.is_covered", lambda word: False)
        return Allocation(gadget, BACK_ENDS[core])


@pytest.mark.parametrize("core", CORES)
def test_shares_that_meet_are_refused_and_do_leak(core, monkeypatch, tmp_path):
    gadget = GADGETS["or_plane"]
    allocation = careless(monkeypatch, gadget, core)
    with pytest.raises(LeakError, match="follows"):
        refuse_leaks(gadget, allocation.code, BACK_ENDS[core])

    body = [instruction.text for instruction in allocation.code]
    code = BACK_ENDS[core].function(
        "saber_gadget_or_plane", body, allocation.used, allocation.frame
    )
    (source := tmp_path / "planted.S").write_text(BACK_ENDS[core].heading + code)
    command = [probe(core).with_name("cc"), source, "-T", ROOT / "tools/meter/image.ld"]
    subprocess.run([*command, "-Wl,--no-gc-sections", "-o", tmp_path / "image"], check=True)
    assert any(
        leak.function == "saber_gadget_or_plane" for leak in leaks(tmp_path / "image", core, gadget)
    )


@pytest.mark.parametrize("core", CORES)
def test_a_share_left_in_a_register_is_refused(core):
    gadget, back_end = GADGETS["binomial_6"], BACK_ENDS[core]
    code = Allocation(gadget, back_end).code
    last_store = max(at for at, instruction in enumerate(code) if instruction.word)
    with pytest.raises(LeakError, match="is left in"):
        refuse_leaks(gadget, code[: last_store + 1], back_end)
