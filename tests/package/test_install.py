"""The library in other people's builds, by the commands and programs of docs/c-api.md."""

import re
import shlex

import pytest

from tests.code_blocks import code_blocks, code_in, shell
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import Library
from tests.library.harness.targets import MAIN_PROFILES
from tests.package.outside import COMPILERS, FOR_EMULATOR, STRICT, assert_as_fast_as_our_build
from tools import ROOT
from tools.meter.images import make
from tools.meter.machine import Machine

pytestmark = pytest.mark.xdist_group("install")

PAGE = "docs/c-api.md"
PROJECT = "cmake_minimum_required(VERSION 3.18)\nproject(app C)\n"
SUCCESS = "Alice and Bob share a secret.\n"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Runs the page's commands, then moves what they installed."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "saber-kem").symlink_to(ROOT)
    assert {language for language, _ in code_blocks(PAGE)} == {"sh", "cmake", "c"}
    assert SUCCESS in shell("".join(code_in(PAGE, "sh")), folder)
    assert (folder / "vendor/saber_m0.S").exists()
    assert (folder / "pqm4/crypto_kem/saber/m4fast/api.h").exists()
    return (folder / "prefix").rename(folder / "moved")


@pytest.fixture(scope="module")
def static(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("static")
    make("library-host")
    shell(f"cmake --install build/host --prefix {prefix}", ROOT)
    return prefix


@pytest.fixture(params=["static", "shared"])
def prefix(request):
    return request.getfixturevalue(request.param)


def build_and_run(source, prefix, folder):
    (folder / "main.c").write_text(source)
    paths = f"export PKG_CONFIG_PATH={prefix}/lib/pkgconfig LD_LIBRARY_PATH={prefix}/lib"
    build = f"cc {STRICT} main.c $(pkg-config --cflags --libs saber)"
    return shell(f"{paths}\n{build}\n./a.out", folder)


def test_pkg_config(prefix, tmp_path):
    assert build_and_run((ROOT / "examples/exchange.c").read_text(), prefix, tmp_path) == SUCCESS
    needs_shared = "libsaber.so.0" in shell("readelf -d a.out", tmp_path)
    assert needs_shared == (prefix / "lib/libsaber.so").exists()


def test_find_package(prefix, tmp_path):
    (tmp_path / "main.c").write_text((ROOT / "examples/exchange.c").read_text())
    lists = PROJECT + "add_executable(app main.c)\n" + code_in(PAGE, "cmake")[0]
    (tmp_path / "CMakeLists.txt").write_text(lists)
    shell(f"cmake -G Ninja -B build -DCMAKE_PREFIX_PATH={prefix}\ncmake --build build", tmp_path)
    assert shell("build/app", tmp_path) == SUCCESS


@pytest.mark.parametrize(("wanted", "found"), [("0.1", True), ("0.2", True), ("0.3", False)])
def test_find_package_serves_every_earlier_version(static, tmp_path, wanted, found):
    lists = f'project(app NONE)\nfind_package(saber {wanted})\nmessage(STATUS "=${{saber_FOUND}}=")'
    (tmp_path / "CMakeLists.txt").write_text(f"cmake_minimum_required(VERSION 3.18)\n{lists}")
    assert f"={found:d}=" in shell(
        f"cmake -G Ninja -B build -DCMAKE_PREFIX_PATH={static}", tmp_path
    )


@pytest.mark.parametrize("index", range(len(code_in(PAGE, "c"))))
def test_a_program_of_the_page(prefix, tmp_path, index):
    build_and_run(code_in(PAGE, "c")[index], prefix, tmp_path)


def assert_only_the_api_is_visible(library, compiler, include):
    names = [f"saber/{path.name}" for path in include.glob("saber/*.h") if path.name != "nist.h"]
    headers = shell(f"{compiler} -E -P -I. {' '.join(names)}", include)  # nist.h is all inline
    headers = re.sub(r"typedef [^{;]*;", "", headers)
    declared = set(re.findall(r"\b(saber_\w+)\(", headers))
    declared |= set(re.findall(r"\bsaber_(?:set|profile)_(?!storage)\w+", headers))

    rows = [line.split() for line in shell(f"readelf -sW {library}").splitlines()]
    defined = [row for row in rows if len(row) == 8 and row[4] != "LOCAL" and row[6].isdigit()]
    assert {row[7] for row in defined if row[5] == "DEFAULT"} == declared
    assert all(row[7].startswith("saber_") for row in defined)


def test_only_the_api_is_visible(prefix):
    [library] = [*prefix.glob("lib/libsaber.a"), *prefix.glob("lib/libsaber.so")]
    assert_only_the_api_is_visible(library, "cc", prefix / "include")


@pytest.mark.parametrize("core", COMPILERS)
def test_only_the_api_is_visible_on_a_core(core):
    make(f"library-{core}")
    library = ROOT / "build" / core / "libsaber.a"
    assert_only_the_api_is_visible(library, COMPILERS[core], ROOT / "include")


def test_the_page_names_every_call_and_status():
    headers = "".join((ROOT / f"include/saber/{name}.h").read_text() for name in ("saber", "bulk"))
    names = re.findall(r"^saber_status (\w+)\(|(SABER_ERROR_\w+) =", headers, re.MULTILINE)
    page = (ROOT / PAGE).read_text()
    assert names and not [name for name in map("".join, names) if name not in page]


def test_add_subdirectory_under_a_cross_compiler(tmp_path):
    """The core is named only by add_compile_options, and Release asks for -O3."""
    (tmp_path / "saber-kem").symlink_to(ROOT)
    (tmp_path / "main.c").write_text("""
        #include <saber/saber.h>
        const void *bench_keep(size_t i) {
            static const void *const used[] = {saber_encaps, saber_decaps, saber_keygen,
                saber_work_bytes, saber_profile_by_name, saber_set_by_name};
            return used[i];
        }
    """)
    (tmp_path / "CMakeLists.txt").write_text(f"""{PROJECT}
        add_compile_options(-mcpu=cortex-m4 -mthumb -ffreestanding)
        add_link_options(-mcpu=cortex-m4 -mthumb {" ".join(shlex.split(FOR_EMULATOR))} -ebench_keep)
        add_executable(app main.c)
        {code_in(PAGE, "cmake")[1]}
    """)
    cross = "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc"
    options = "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_BUILD_TYPE=Release"
    shell(f"cmake -G Ninja -B build {cross} {options}\ncmake --build build", tmp_path)
    shell("cmake --install build --prefix installed\ntest ! -e installed", tmp_path)

    machine = Machine(tmp_path / "build/app", "m4")
    for profile in MAIN_PROFILES:
        Library(machine, profile, "saber").assert_exchange(exchange("saber"))
    assert_as_fast_as_our_build(tmp_path / "build/app", "m4")
