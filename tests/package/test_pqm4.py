"""`make pqm4` gives directories that build with pqm4's conventions, and run on an emulated M4."""

import hashlib
import re
from itertools import product

import pytest
from unicorn import UC_HOOK_BLOCK

from tests.code_blocks import shell
from tests.library.harness.exchanges import exchange
from tests.library.harness.targets import LEVELS, MAIN_PROFILES
from tests.package.outside import (
    COMPILERS,
    FOR_EMULATOR,
    SECTIONS,
    assert_as_fast_as_our_build,
    assert_no_residue,
)
from tools.meter.images import make
from tools.meter.machine import Machine

pytestmark = pytest.mark.xdist_group("pqm4")

CC = f"{COMPILERS['m4']} -mfloat-abi=hard -mfpu=fpv4-sp-d16"
CFLAGS = f"-O3 -std=gnu99 -Wall -Wextra -Wshadow -Werror -fno-common {SECTIONS}"

RANDOMBYTES_H = """
#include <stddef.h>
#include <stdint.h>
#define randombytes PQCLEAN_randombytes
int randombytes(uint8_t *output, size_t n);
"""
DRIVER = """
#include "api.h"
#include "randombytes.h"

unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
unsigned char ss[CRYPTO_BYTES], opened[CRYPTO_BYTES];
static const volatile uint8_t *next;

int randombytes(uint8_t *output, size_t n) {
    while (n--) *output++ = *next++;
    return 0;
}

int exchange(const uint8_t *coins) {
    next = coins;
    return crypto_kem_keypair(pk, sk) || crypto_kem_enc(ct, ss, pk) ||
           crypto_kem_dec(opened, ct, sk) || next != coins + 128;
}
"""


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pqm4")
    make("pqm4", f"OUT={folder}")
    (folder / "randombytes.h").write_text(RANDOMBYTES_H)
    (folder / "driver.c").write_text(DRIVER)
    return folder


def objects(tree, directory):
    """Of every .c and .S there. Equal sources are compiled once."""
    names = []
    for source in sorted(directory.glob("*.[cS]")):
        names.append(hashlib.sha256(source.read_bytes()).hexdigest() + ".o")
        if not (tree / names[-1]).exists():
            shell(f"{CC} {CFLAGS} -I. -c {source} -o {names[-1]}", tree)
    return " ".join(names)


@pytest.mark.parametrize(("level", "profile"), list(product(LEVELS, MAIN_PROFILES)))
def test_a_directory(tree, level, profile):
    directory, honest = tree / "crypto_kem" / level / f"m4{profile}", exchange(level)
    inputs = f"-I{directory} driver.c {objects(tree, directory)}"
    shell(f"{CC} {CFLAGS} {FOR_EMULATOR} -Wl,--gc-sections,-e,exchange {inputs}", tree)

    machine = Machine(tree / "a.out", "m4")
    assert [name for name in machine.symbols if name.startswith("saber_profile_")] == [
        f"saber_profile_{profile}"
    ]
    assert (
        machine.call("exchange", machine.allocate(honest.keygen_coins + honest.encaps_coins)) == 0
    )
    sizes = dict(re.findall(r"^(\w+) B \w+ (\w+)", shell("nm -P a.out", tree), re.MULTILINE))
    outputs = {"pk": honest.pk, "sk": honest.sk, "ct": honest.ct, "ss": honest.ss}
    for name, expected in (outputs | {"opened": honest.ss}).items():
        assert machine.read(machine.symbol(name), int(sizes[name], 16)) == expected, name


def test_the_reference_gives_the_test_vectors_on_the_host(tree):
    directory, honest = tree / "crypto_kem/saber/ref", exchange("saber")
    coins = ",".join(map(str, honest.keygen_coins + honest.encaps_coins))
    (tree / "main.c").write_text(
        f'#include <stdio.h>\n#include "driver.c"\nstatic const uint8_t coins[] = {{{coins}}};\n'
        "int main(void) { if (exchange(coins)) return 1;"
        ' for (int i = 0; i < 32; i++) printf("%02x", opened[i]); return 0; }'
    )
    flags = CFLAGS.replace("-O3", "-O0")  # which compiles soonest
    command = f"gcc {flags} -I. -I{directory} main.c {directory}/*.c -o host && ./host"
    assert shell(command, tree) == honest.ss.hex()


@pytest.mark.long
def test_the_hashing_profile_counts_the_hashing(tree):
    """Here the clock is a word that counts the bytes of code that have run."""
    directory, honest = tree / "crypto_kem/lightsaber/m4fast", exchange("lightsaber")
    (tree / "hal.h").write_text("#include <stdint.h>\nuint64_t hal_get_time(void);\n")
    (tree / "hal.c").write_text(
        '#include "hal.h"\nunsigned long long hash_cycles;\nvolatile uint32_t now;\n'
        "uint64_t hal_get_time(void) { return now; }"
    )
    inputs = f"-DPROFILE_HASHING -I. -I{directory} driver.c hal.c {directory}/*.[cS]"
    flags = CFLAGS.replace("-O3", "-O1")
    shell(f"{CC} {flags} {FOR_EMULATOR} -Wl,--gc-sections,-e,exchange {inputs} -o timed", tree)
    machine, elapsed = Machine(tree / "timed", "m4"), [0]

    def tick(emulator, _address, size, _data):
        elapsed[0] += size
        emulator.mem_write(machine.symbol("now"), elapsed[0].to_bytes(4, "little"))

    machine.emulator.hook_add(UC_HOOK_BLOCK, tick)
    assert (
        machine.call("exchange", machine.allocate(honest.keygen_coins + honest.encaps_coins)) == 0
    )
    hashing = int.from_bytes(machine.read(machine.symbol("hash_cycles"), 8), "little")
    assert 0.6 < hashing / elapsed[0] < 0.9


def test_its_flags_cost_no_speed_and_leave_no_residue(tree):
    inputs = objects(tree, tree / "crypto_kem/saber/m4fast")
    shell(f"{CC} {FOR_EMULATOR} -Wl,--defsym,PQCLEAN_randombytes=0 {inputs} -o whole", tree)
    assert_as_fast_as_our_build(tree / "whole", "m4")
    assert_no_residue(Machine(tree / "whole", "m4"))
