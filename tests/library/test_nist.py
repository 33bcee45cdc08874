"""The crypto_kem shim draws its coins as NIST's harness expects, and heeds a failing generator."""

import subprocess

import pytest

from saber_kem import model
from saber_kem.sets import SETS
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Status
from tests.library.harness.programs import link
from tools import ROOT
from tools.meter.images import make
from tools.meter.machine import Machine


@pytest.fixture(
    params=[("saber", []), ("firesaber-plus1", ["SET=firesaber_plus1", "PROFILE=tiny"])]
)
def shim(request, tmp_path):
    """The honest exchange, and a function from all that the generator can give to the results."""
    set_name, choices = request.param
    make("library-host")
    flags = [f"-DSABER_NIST_{choice}" for choice in choices]
    source, program = ROOT / "tests/library/harness/nist.c", tmp_path / "nist"
    subprocess.run([ROOT / "build/host/cc", *flags, source, "-o", program], check=True)

    def run(coins):
        lines = subprocess.run(program, input=coins, capture_output=True, check=True).stdout.split()
        return [int(line) for line in lines[:3]], [
            bytes.fromhex(line.decode()) for line in lines[3:]
        ]

    return exchange(set_name), run


def test_exchange(shim):
    honest, run = shim
    outputs = [honest.pk, honest.sk, honest.ct, honest.ss, honest.ss]
    assert run(honest.keygen_coins + honest.encaps_coins) == ([0, 0, 0], outputs)


def test_a_failing_generator_gives_an_error_and_zeros(shim):
    honest, run = shim
    for draws in range(4):
        statuses, outputs = run(honest.keygen_coins[: 32 * draws])
        assert statuses[:2] == [Status.RANDOM if draws < 3 else Status.OK, Status.RANDOM]
        assert not any(b"".join(outputs[0 if draws < 3 else 2 : 4]))


def run_program(folder, files, compiler="gcc"):
    """What the program in these files prints."""
    make("library-host")
    for name, text in files.items():
        (folder / name).write_text(text)
    sources = [name for name in files if not name.endswith(".h")]
    library = [f"-I{ROOT}/include", *sources, ROOT / "build/host/libsaber.a"]
    strict = ["-I.", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
    subprocess.run([compiler, *strict, *library, "-o", "main"], cwd=folder, check=True)
    return subprocess.check_output(folder / "main", text=True)


def secret_of_sevens():
    pk, _ = model.keygen(SETS["saber"], b"\7" * 96)
    return model.encaps(SETS["saber"], pk, b"\7" * 32)[0]


EXCHANGE = """
static unsigned char pk[992], sk[2304], ct[1088], ss[32];
static int exchange(void) {
    return crypto_kem_keypair(pk, sk) || crypto_kem_enc(ct, ss, pk) || crypto_kem_dec(ss, ct, sk);
}
"""
MAIN = """
#include <stdio.h>
int main(void) { return exchange() || printf("%02x%02x", ss[0], ss[31]) < 0; }
"""


def sevens(result, length):
    ending = "return 0;" * (result == "int")
    return f"{result} randombytes(uint8_t *x, {length} n) {{ while (n--) *x++ = 7; {ending} }}\n"


@pytest.mark.parametrize("suffix", ["c", "cpp"])
@pytest.mark.parametrize("length", ["unsigned long long", "size_t"])
@pytest.mark.parametrize("result", ["int", "void"])
def test_each_harness_declares_its_own_generator(result, length, suffix, tmp_path):
    definition = sevens(result, length)
    declaration = definition.split(" {")[0]
    files = {
        "randombytes.h": f"#include <stddef.h>\n#include <stdint.h>\n{declaration};\n",
        f"main.{suffix}": "#include <saber/nist.h>\n" + definition + EXCHANGE + MAIN,
    }
    found = run_program(tmp_path, files, "g++" if suffix == "cpp" else "gcc")
    assert found == secret_of_sevens()[::31].hex()


def test_supercop_links_to_functions_that_it_has_renamed(tmp_path):
    key, constant = "unsigned char *", "const unsigned char *"
    functions = {
        "keypair": [key, key],
        "enc": [key, key, constant],
        "dec": [key, constant, constant],
    }
    header = "#ifndef crypto_kem_H\n#define crypto_kem_H\n"
    for name, parameters in functions.items():
        header += f"#define crypto_kem_{name} crypto_kem_saber_ref_{name}\n"
        header += f"extern int crypto_kem_{name}({', '.join(parameters)});\n"
    files = {
        "crypto_kem.h": header + "#endif\n",
        "randombytes.h": "extern void randombytes(unsigned char *, unsigned long long);\n",
        "kem.c": '#include "crypto_kem.h"\n#include <saber/nist.h>\n',
        "try.c": '#include <stdint.h>\n#include "crypto_kem.h"\n'
        + sevens("void", "unsigned long long")
        + EXCHANGE
        + MAIN,
    }
    assert run_program(tmp_path, files) == secret_of_sevens()[::31].hex()


@pytest.mark.parametrize("set_name", ["saber", "lightsaber-plus3"])
def test_the_macros_are_as_the_generator_of_known_answers_expects(set_name, tmp_path):
    params = SETS[set_name]
    source = f"""
        #include <stdio.h>
        int randombytes(unsigned char *x, unsigned long long xlen); /* as in its rng.h */
        #define SABER_NIST_SET {set_name.replace("-", "_")}
        #include <saber/nist.h>
        int main(void) {{
        #if CRYPTO_PUBLICKEYBYTES + CRYPTO_CIPHERTEXTBYTES == {params.pk_bytes + params.ct_bytes}
            printf("# " CRYPTO_ALGNAME " %d %d", CRYPTO_BYTES, CRYPTO_SECRETKEYBYTES);
        #endif
            return 0;
        }}\n"""
    assert (
        run_program(tmp_path, {"main.c": source}) == f"# {params.level_name} 32 {params.sk_bytes}"
    )


@pytest.mark.parametrize("length", ["unsigned long long", "size_t"])
@pytest.mark.parametrize("core", ["m0", "rv32"])
def test_a_generator_that_is_declared_nowhere_gets_its_length(core, length, tmp_path):
    (tmp_path / "other.c").write_text(
        "#include <stddef.h>\n#include <stdint.h>\n" + sevens("int", length)
    )
    source = "#include <saber/nist.h>\n" + EXCHANGE
    source += "const unsigned char *bench_secret(void) { return exchange() ? NULL : ss; }\n"
    machine = Machine(link(core, source, tmp_path, tmp_path / "other.c"), core)
    assert machine.read(machine.call("bench_secret"), 32) == secret_of_sevens()
