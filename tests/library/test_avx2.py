"""The AVX2 kernels, the choice at run time, and what it leaves behind."""

import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from saber_kem import model
from tests.library.harness.bulk import LABEL_BYTES, Bulk, bulk
from tests.library.harness.exchanges import exchange, flip
from tests.library.harness.library import DIRT, Library, Status
from tests.library.harness.memory import native, read_native, text_at
from tests.library.harness.process import Process
from tests.library.harness.products import N, inner_products
from tests.library.harness.programs import lines_of_disassembly
from tests.library.harness.targets import EACH_COMPILER, machine, probe, profiles
from tools import ROOT

pytestmark = pytest.mark.skipif("avx2" not in profiles("host"), reason="needs x86-64")
POLY, SPECTRUM, OVERRUN = 512, 1024, 16


@pytest.fixture
def host():
    found = machine("sanitized")
    found.free_all()
    return found


def kernel(host, name, *arguments):
    watermark = host.allocate(bytes(8))
    return host.call(f"saber_avx2_{name}", *arguments, watermark)


def poly(host, values):
    return host.allocate(native(host, "h", values), read_only=True)


def test_products_are_exact(host):
    for number, (_, a, s, expected) in enumerate(inner_products()):
        host.free_all()
        sizes = SPECTRUM * len(a), 2 * SPECTRUM * len(a), POLY, SPECTRUM
        spectra, secrets, out, scratch = (host.allocate(DIRT * size) for size in sizes)
        for j in range(len(a)):
            kernel(host, "transform", spectra + j * SPECTRUM, poly(host, a[j]))
            kernel(host, "prepare", secrets + 2 * j * SPECTRUM, poly(host, s[j]))
        kernel(host, "inner_product", out, spectra, secrets, len(a), scratch)
        assert read_native(host, "H", out, N) == [c % 2**16 for c in expected], number


@pytest.mark.parametrize("width", [1, 3, 4, 6, 10, 13])
def test_fields(host, width):
    for data in (bytes(32 * width), b"\xff" * 32 * width, Random(width).randbytes(32 * width)):
        (fields,) = model.unpack(width, data)
        out, packed = host.allocate(DIRT * POLY), host.allocate(DIRT * (len(data) + OVERRUN))
        kernel(host, "unpack", out, host.allocate(data + DIRT * OVERRUN), width)
        assert read_native(host, "h", out, N) == model.centre(width, fields)
        noisy = [((field << 2 | 3) - 7) - 2**15 * (field > 0) * (width < 13) for field in fields]
        kernel(host, "pack", packed, poly(host, noisy), width, 2, 7)
        assert host.read(packed, len(data)) == data


@pytest.mark.parametrize("mu", [6, 8, 10])
def test_the_sampler_on_every_field(host, mu):
    for first in range(0, 2**mu, N // 2):
        fields = [(first + i) % 2**mu for i in range(N)]
        data, out = model.pack(mu, [fields])[: 16 * mu + OVERRUN], host.allocate(DIRT * N)
        kernel(host, "sample_half", out, host.allocate(data), mu)
        s = [(f % 2 ** (mu // 2)).bit_count() - (f >> mu // 2).bit_count() for f in fields]
        assert read_native(host, "h", out, N // 2) == s[: N // 2]


@pytest.mark.parametrize("cpu", ["Nehalem", "SandyBridge", "Haswell,-bmi2", "Haswell,-xsave"])
def test_a_cpu_without_avx2(cpu):
    old, honest = Process(probe("host"), ["qemu-x86_64", "-cpu", cpu]), exchange("saber")
    Library(old, "fast", "saber").assert_exchange(honest)
    fast, avx2 = (Bulk(old, name, "saber") for name in ("fast", "avx2"))
    key = fast.make(fast.expand_sk(honest.sk))
    assert fast.make(fast.decaps_batch(key, [honest.ct] * 2)) == 2 * honest.ss
    assert avx2.check_secret_key(honest.sk) == Status.CPU
    avx2.assert_refuses(avx2.expand_sk(honest.sk), Status.CPU)
    plain = avx2.lay_out("decaps", {"ss": 32}, {"ct": honest.ct, "sk": honest.sk})
    avx2.assert_refuses(plain, Status.CPU)


def test_fast_chooses_avx2():
    """The wide code's tables are not the fallback's."""
    keys = [
        saber.make(saber.expand_pk(exchange("saber").pk))
        for saber in (bulk("host", "fast"), bulk("host", "avx2"))
    ]
    assert keys[0][LABEL_BYTES:] == keys[1][LABEL_BYTES:]


@pytest.mark.parametrize("target", ["host", *EACH_COMPILER])
@pytest.mark.parametrize("profile", ["avx2", "fast"])
def test_the_dead_stack_does_not_depend_on_secrets(target, profile):
    saber = bulk(target, profile, "firesaber-plus1")

    def stacks(seed):
        honest = exchange("firesaber-plus1", seed)
        ct, key = flip(honest.ct, 0) if seed else honest.ct, saber.make(saber.expand_sk(honest.sk))
        for lay_out in (
            lambda: saber.expand_sk(honest.sk),
            lambda: saber.keygen_batch([honest.keygen_coins]),
            lambda: saber.encaps_batch([honest.pk] * 4, [honest.encaps_coins] * 4),
            lambda: saber.decaps_expanded(key, ct),
            lambda: saber.lay_out("decaps", {"ss": 32}, {"ct": ct, "sk": honest.sk}),
        ):
            saber.machine.paint_stack()
            saber.make(lay_out())
            yield saber.machine.dead_stack()

    assert [a == b for a, b in zip(list(stacks(0)), stacks(1), strict=True)] == [True] * 5


@pytest.mark.parametrize("profile", ["avx2", "fast"])
def test_vector_registers_are_cleared(profile, tmp_path):
    source, program = Path(__file__).with_name("vector_registers.c"), tmp_path / "program"
    subprocess.run([probe("host").with_name("cc"), source, "-o", program], check=True, cwd=ROOT)
    found = subprocess.check_output([program, profile], text=True).split()
    assert found == ["set"] + ["clear"] * 8


def test_fast_takes_avx512_where_the_cpu_has_it():
    def kernels(process):
        return text_at(process, process.call("saber_kernels_name"))

    flags = Path("/proc/cpuinfo").read_text().split()
    assert kernels(machine("host")) == ("avx512" if "avx512vl" in flags else "avx2")
    haswell = Process(probe("host"), ["qemu-x86_64", "-cpu", "Haswell"])
    assert kernels(haswell) == "avx2"
    Library(haswell, "fast", "saber").assert_exchange(exchange("saber"))


def misuses_of_vectors(instructions):
    """Those in which what was in a vector register decides an address or a comparison. The code is
    straight but for one loop, so one pass follows it."""
    tainted = set()
    for line in instructions:
        name, _, operands = line.split("\t")[1].split("#")[0].strip().partition(" ")
        addresses = set(re.findall(r"%\w+", "".join(re.findall(r"\(.*?\)", operands))))
        registers = re.findall(r"%\w+", re.sub(r"\(.*?\)", "(,)", operands))
        secret = {each for each in {*registers, *addresses} if each in tainted or "mm" in each}
        if secret & addresses or (secret and re.search("cmp|test|comi", name)):
            yield line
        if registers and not operands.endswith(")"):
            moved = name.startswith(("mov", "vmov", "lea", "pop"))
            sources = registers[:-1] if moved else registers
            (tainted.add if secret & set(sources) else tainted.discard)(registers[-1])


def test_the_avx512_permutations_in_machine_code(tmp_path):
    """Valgrind cannot run these. Nor may they use 512 bits, for which a CPU pauses to slow down."""
    library = probe("host").with_name("libsaber.a")
    subprocess.run(["ar", "x", library, "keccak_avx512.c.o"], cwd=tmp_path, check=True)
    code = lines_of_disassembly(re.compile(r"^ +\w+:\t"), "host", tmp_path / "keccak_avx512.c.o")
    assert any("vpternlog" in line for line in code) and not any("zmm" in line for line in code)
    assert not list(misuses_of_vectors(code))
    for planted in ("test %rax,%rax", "mov (%rdi,%rax,1),%rcx"):
        assert list(misuses_of_vectors(["0:\tvmovq %xmm3,%rax", f"1:\t{planted}"]))
