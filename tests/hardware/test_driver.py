"""What the C driver does beyond the device protocol, on the simulated core."""

import ctypes
import tarfile
from ctypes import CFUNCTYPE, c_size_t, c_uint32, c_void_p

import pytest

from saber_kem.sets import ROUND_3
from tests.hardware.cases import LIGHT, case
from tests.promises.released import FOLDER
from tools.catalog import COPROCESSORS
from tools.hw import RTL, asm, regmap, run
from tools.hw.core import OKAY, Core

pytestmark = pytest.mark.xdist_group("smop8")

SOURCE = RTL / "driver/saber_hw.c"
STRICT = ["-std=c11", "-O2", "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
STATUSES = {
    0: "OK",
    1: "NULL_ARGUMENT",
    2: "INPUT_LENGTH",
    3: "OUTPUT_SIZE",
    5: "KEY_RANGE",
    16: "UNKNOWN_LEVEL",
    17: "NO_DEVICE",
    18: "TIMEOUT",
    19: "LOCKED",
    20: "KEY_IN_USE",
    21: "NO_KEY",
    22: "BAD_PROGRAM",
    23: "FAULT",
    24: "BUS_ERROR",
}
Read, Write = CFUNCTYPE(c_uint32, c_void_p, c_uint32), CFUNCTYPE(None, c_void_p, c_uint32, c_uint32)


class Context(ctypes.Structure):
    _fields_ = (
        ("level", c_uint32),
        ("read", Read),
        ("write", Write),
        ("bus", c_void_p),
        ("max_polls", c_uint32),
    )


class Driver:
    def __init__(self, library, core):
        self.library, self.core, self.refusals, self.offset = library, core, 0, 0
        self.before_read = lambda offset: None
        self.context = Context(1, Read(self._read), Write(self._write))

    def _read(self, _, offset):
        self.before_read(offset)
        value = self.core.read(offset)
        self.refusals += self.core.response != OKAY
        if offset == self.core.address("STATUS"):
            self.core.tick(100)  # fewer calls into Python
        return value

    def _write(self, _, offset, value):
        self.core.write(offset, value)
        self.refusals += self.core.response != OKAY

    def call(self, name, outputs, *inputs):
        """Gives the status and the outputs. 32 bytes are a fixed size; all else has its length."""
        arguments, places = [], []
        for data in (*(b"\xaa" * size for size in outputs), *inputs):
            buffer = ctypes.create_string_buffer(bytes(self.offset) + (data or b""))
            places.append(buffer)
            arguments.append(data and ctypes.byref(buffer, self.offset))
            if data and len(data) not in (32, 96):
                arguments.append(c_size_t(len(data) // 4 if name == "load_program" else len(data)))
        status = getattr(self.library, f"saber_hw_{name}")(ctypes.byref(self.context), *arguments)
        return STATUSES[status], *(place.raw[self.offset : -1] for place in places[: len(outputs)])

    def keygen(self):
        return self.call("keygen", (LIGHT.pk_bytes, LIGHT.sk_bytes), case().key_coins)

    def encaps(self):
        return self.call("encaps", (LIGHT.ct_bytes, 32), case().pk, case().coins)

    def decaps(self, sk=None):
        return self.call("decaps", (32,), case().ct, sk or case().sk)

    def decaps_held(self):
        return self.call("decaps_held", (32,), case().ct)


def failed(status, *sizes):
    return status, *map(bytes, sizes)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("driver") / "driver.so"
    run(["gcc", *STRICT, "-shared", "-fPIC", SOURCE, "-o", path])
    return ctypes.CDLL(str(path))


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(FOLDER / "driver-0.1.0.tar.xz") as archive:
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    run(["gcc", *STRICT, "-shared", "-fPIC", folder / SOURCE.name, "-o", folder / "driver.so"])
    return ctypes.CDLL(str(folder / "driver.so"))


either_driver = pytest.mark.parametrize("driver", ["library", "released"], indirect=True)


@pytest.fixture
def driver(request):
    with Core("smop8") as core:
        opened = Driver(request.getfixturevalue(getattr(request, "param", "library")), core)
        yield opened
        assert opened.refusals == 0  # each would be a bus fault on a processor


def test_it_is_freestanding(tmp_path):
    run(["gcc", *STRICT, "-ffreestanding", "-fno-pic", "-c", SOURCE, "-o", tmp_path / "driver.o"])
    assert run(["nm", "--undefined-only", tmp_path / "driver.o"]) == ""


def test_sizes_and_texts(library):
    for params in ROUND_3:
        level = regmap.codes("level")[params.name.upper()]
        for name in ("pk_bytes", "sk_bytes", "ct_bytes"):
            function = getattr(library, f"saber_hw_{name}")
            assert (function(level), function(level + 1)) == (getattr(params, name), 0)
    library.saber_hw_status_text.restype = ctypes.c_char_p
    assert len({library.saber_hw_status_text(n) for n in (*STATUSES, 99)}) == len(STATUSES) + 1


@either_driver
@pytest.mark.parametrize("offset", [0, 1, 2])
def test_any_alignment_and_nothing_stays_in_the_core(driver, offset):
    driver.offset = offset
    for call, expected in [
        (driver.keygen, (case().pk, case().sk)),
        (driver.encaps, (case().ct, case().ss)),
        (driver.decaps, (case().ss,)),
    ]:
        assert call() == ("OK", *expected)
        driver.core.wait()
        assert not any(driver.core.fetch("KEY_S") + driver.core.fetch("SHARED_SECRET"))


def test_key_generation_reads_no_word_twice(driver):
    offsets = []
    driver.before_read = offsets.append
    assert driver.keygen()[0] == "OK"
    assert sum(offset >= regmap.DATA_MEMORY for offset in offsets) == LIGHT.sk_bytes // 4


def test_the_version(driver):
    def version():
        word = driver.library.saber_hw_version(ctypes.byref(driver.context))
        return tuple(regmap.decode("VERSION", word).values())

    driver.core.write("CONTROL", regmap.encode("CONTROL", irq_enable=1))
    assert version() == (COPROCESSORS["smop8"].number, 2, 0)
    assert driver.core.read("CONTROL") == regmap.encode("CONTROL", irq_enable=1)

    # As version 0.1, which keeps two bits of CONTROL and refuses to read VERSION
    offsets = []
    driver.before_read = offsets.append
    driver.context.write = Write(lambda _, offset, value: driver.core.write(offset, value & 3))
    assert version() == (0, 1, 0)
    assert driver.core.address("VERSION") not in offsets


def test_bad_arguments_give_zero_outputs(driver):
    pk, sk, ct, given = LIGHT.pk_bytes, LIGHT.sk_bytes, LIGHT.ct_bytes, case()
    for status, name, outputs, *inputs in [
        ("NULL_ARGUMENT", "keygen", (pk, sk), None),
        ("NULL_ARGUMENT", "encaps", (ct, 32), given.pk, None),
        ("NULL_ARGUMENT", "hold_new_key", (pk,), None),
        ("OUTPUT_SIZE", "keygen", (pk - 1, sk), given.key_coins),
        ("OUTPUT_SIZE", "keygen", (pk, sk - 1), given.key_coins),
        ("OUTPUT_SIZE", "encaps", (ct - 1, 32), given.pk, given.coins),
        ("INPUT_LENGTH", "encaps", (ct, 32), given.pk + b"\0", given.coins),
        ("INPUT_LENGTH", "decaps", (32,), given.ct[:-1], given.sk),
        ("INPUT_LENGTH", "decaps", (32,), given.ct, given.sk[:-1]),
        ("INPUT_LENGTH", "hold_key", (), given.sk[:-1]),
        ("KEY_RANGE", "decaps", (32,), given.ct, given.key_with(7, 6)),
        ("KEY_RANGE", "hold_key", (), given.key_with(7, 6)),
        ("NO_KEY", "decaps_held", (32,), given.ct),
        ("BAD_PROGRAM", "load_program", (), bytes(516)),
    ]:
        assert driver.call(name, outputs, *inputs) == failed(status, *outputs), name
    driver.context.level = 2
    assert driver.decaps() == failed("UNKNOWN_LEVEL", 32)
    driver.context.level = 1
    assert driver.decaps() == ("OK", given.ss)
    assert STATUSES[driver.library.saber_hw_run(None)] == "NULL_ARGUMENT"
    driver.context.read = Read()
    assert driver.decaps() == failed("NULL_ARGUMENT", 32)


@pytest.mark.parametrize("word", [0, 2**32 - 1])
def test_no_device(driver, word):
    driver.context.read = Read(lambda bus, offset: word)
    assert driver.encaps() == failed("NO_DEVICE", LIGHT.ct_bytes, 32)


@either_driver
def test_a_time_out_aborts_and_the_next_call_works(driver):
    driver.context.max_polls = 30
    assert driver.keygen() == failed("TIMEOUT", LIGHT.pk_bytes, LIGHT.sk_bytes)
    driver.core.wait()
    assert not any(driver.core.fetch("KEY_S"))
    driver.context.max_polls = 0
    assert driver.keygen() == ("OK", case().pk, case().sk)


@pytest.mark.parametrize("disturb", [Core.reset, lambda core: core.start("wipe")])
def test_an_operation_that_is_cut_short_is_no_success(driver, disturb):
    reads = iter(range(10_000))
    driver.before_read = lambda offset: next(reads) == 20 and disturb(driver.core)
    assert driver.decaps() == failed("FAULT", 32)
    assert driver.decaps() == ("OK", case().ss)


@either_driver
@pytest.mark.parametrize("imported", [False, True])
def test_a_held_key_under_the_lock(driver, imported):
    assert driver.call("lock", ()) == ("OK",)
    assert driver.keygen() == failed("LOCKED", LIGHT.pk_bytes, LIGHT.sk_bytes)
    assert driver.call("load_program", (), bytes(4)) == ("LOCKED",)
    if imported:
        assert driver.call("hold_key", (), case().sk) == ("OK",)
    else:
        assert driver.call("hold_new_key", (LIGHT.pk_bytes,), case().key_coins) == ("OK", case().pk)
    assert driver.decaps(case(seed=1).sk) == failed("KEY_IN_USE", 32)
    assert driver.encaps() == ("OK", case().ct, case().ss)
    for _ in range(2):
        assert driver.decaps_held() == ("OK", case().ss)
    driver.context.level = 3
    assert driver.call("decaps_held", (32,), bytes(1088)) == failed("NO_KEY", 32)
    driver.context.level = 1
    assert driver.call("wipe", ()) == ("OK",)
    assert driver.decaps_held() == failed("NO_KEY", 32)


@either_driver
def test_programs(driver):
    def load_and_run(word):
        assert driver.call("load_program", (), word.to_bytes(4, "little")) == ("OK",)
        return driver.call("run", ())[0]

    driver.context.max_polls = 50
    assert load_and_run(asm.encode("round", [0, 1])) == "TIMEOUT"  # no result ever comes
    assert load_and_run(0xFFFFFFFF) == "BAD_PROGRAM"
    assert load_and_run(asm.encode("clear", [0, 63])) == "OK"
    assert 63 < driver.library.saber_hw_cycles(ctypes.byref(driver.context)) < 80
