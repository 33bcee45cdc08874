"""Every core of the catalogue, by gcc and clang, at every level, with a seeded draw of flags."""

import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from tools import ROOT, catalog
from tools.meter.images import make

HARNESS = Path(__file__).parent
CORES = {**catalog.CORES, "host": catalog.Core("host", "x86-64", "", back_end="avx2")}
LEVELS = ["-O0", "-Og", "-O1", "-O2", "-O3", "-Os", "-Oz"]

NO_ASM, NO_CMAKE = "-DSABER_NO_ASM", "no-cmake"
RULE_OUT_ASSEMBLY = {NO_ASM, "-ffixed-r9", "-ffixed-x18", "-mpure-code", "-frwpi"}

# Each flag, and a pattern for the "core compiler" that take it.
FLAGS = {
    NO_ASM: ".*",
    NO_CMAKE: ".*",
    "-flto": ".* gcc|(?!rv|m|arm[79]).*",
    "-fno-omit-frame-pointer": ".*",
    "-fno-inline": ".*",
    "-fno-optimize-sibling-calls": ".*",
    "-fstack-protector-all": ".*",
    "-funroll-loops": ".*",
    "-funsigned-char -fshort-enums": "(rv|m|arm[79]).*",
    "-DSABER_DEBUG": "(rv|m|arm[79]).*",
    "-fPIC": "(?!rv|m|arm[79]).*",
    "-ffixed-r9": r"m(0|3|4|4f|23|33|55) .*",
    "-mpure-code": r"m(3|4|4f|23|33) .*|m0 gcc",
    "-frwpi": r"m(0|4|33) clang",
    "-mno-unaligned-access": r"m(3|4|4f|33|55) .*",
    "-ffixed-x18": r"rv32i? gcc",
    "-msave-restore": r"rv32e? gcc",
    "-mbranch-protection=standard": "aarch64 .*",
    "-masm=intel": "host .*",
    "-fcf-protection": "host .*",
}


def run(*command, folder=ROOT):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@dataclass(frozen=True)
class Build:
    core_name: str
    compiler: str = "gcc"
    level: str = "-O2"
    flags: str = ""

    def __str__(self):
        words = [self.core_name, self.compiler, self.level, *self.flags.split()]
        return "+".join(word.lstrip("-") for word in words)

    @property
    def core(self):
        return CORES[self.core_name]

    @property
    def is_default(self):
        return self == Build(self.core_name)

    @property
    def is_bare(self):
        return self.core_name != "host" and not self.core.qemu

    @property
    def folder(self):
        return ROOT / "build" / (self.core_name if self.is_default else f"matrix/{self}")

    @property
    def kernels(self):
        if RULE_OUT_ASSEMBLY.isdisjoint(self.flags.split()):
            return self.core.back_end or "portable"
        return "nomul" if self.core.back_end in ("nomul", "rv32i") else "portable"

    @property
    def may_call_multiply(self):
        """These call __mulsi3 for sizes and indices, however those are written."""
        return self.level == "-O0" and self.core_name in ("rv32i", "rv32e")

    @property
    def command(self):
        """The compiler, with every flag that the user gives."""
        tools = self.core.tools
        words = [f"{tools}gcc"]
        if self.compiler == "clang":
            words = ["clang", *[f"--target={tools[:-1]}"] * bool(tools)]
            words += ["-mno-relax"] * tools.startswith("riscv")  # which lld 14 needs
        elif self.is_bare:  # as if hosted, but with no C library to take headers from
            words += ["-ffreestanding", "-fbuiltin"]
        flags = [flag for flag in self.flags.split() if flag != NO_CMAKE]
        return [*words, *self.core.flags.split(), self.level, *flags]

    def library(self):
        """The archive; or, as an IDE makes them, an object for every file."""
        if self.is_default:
            make(f"library-{self.core_name}")
            return [self.folder / "libsaber.a"]
        run("tools/install.sh", self.core_name)
        self.folder.mkdir(parents=True, exist_ok=True)
        compiler, *flags = self.command
        if NO_CMAKE in self.flags:
            sources = sorted(ROOT.glob("src/**/*.[cS]"))
            objects = [self.folder / f"{i}-{path.stem}.o" for i, path in enumerate(sources)]
            for source, made in zip(sources, objects, strict=True):
                run(compiler, *flags, "-Iinclude", "-Isrc", "-c", source, "-o", made)
            return objects
        settings = {
            "SYSTEM_NAME": "Generic",
            "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
            "C_COMPILER": compiler,
            "C_FLAGS": " ".join(flags),
            "AR": "/usr/bin/" + ("ar" if compiler == "clang" else f"{compiler}-ar"),
            "C_ARCHIVE_FINISH": "true",
        }
        options = [f"-DCMAKE_{name}={value}" for name, value in settings.items()]
        run("cmake", "-G", "Ninja", "-S", ROOT, "-B", self.folder, "-DSABER_WERROR=ON", *options)
        run("ninja", "-C", self.folder)
        return [self.folder / "libsaber.a"]

    def link(self, library):
        """With all that the headers declare. A bare program gets no memcpy, and seldom libgcc."""
        headers = "".join(path.read_text() for path in ROOT.glob("include/saber/*.h"))
        kept = {*re.findall(r"\b(saber_\w+)\(", headers), "program_work_bytes"}
        kept |= {f"saber_set_{name}" for name in catalog.SETS}
        kept |= {f"saber_profile_{name}" for name in catalog.PROFILES}
        flags = [f"-Wl,-u,{name.replace('-', '_')}" for name in sorted(kept)]
        # lld 14 cannot link big-endian Arm.
        linker = replace(self, compiler="gcc") if self.core_name == "m4-big" else self
        flags += ["-fuse-ld=lld"] * (linker.compiler == "clang")
        if self.may_call_multiply or "-msave-restore" in self.flags:
            gcc = f"{self.core.tools}gcc", *self.core.flags.split()
            flags += [run(*gcc, "-print-libgcc-file-name").strip()]
        if not self.is_bare:
            flags += [HARNESS / "agent.c", "-static" if self.core.qemu else "-no-pie"]
            flags += ["-idirafter", "/usr/include"]  # for Valgrind's header
        elif self.core.machine.startswith("qemu"):
            flags += [HARNESS / "agent.c", "-nostdlib", "-Wl,-u,main"]
            flags += ["-Wl,-Ttext=0x60000000,--section-start=.vectors=0x10000000"]
        else:
            flags += ["-nostdlib", "-T", "tools/meter/image.ld", "-Wl,-e,0"]
        # A program need not know of SABER_NO_ASM, and Valgrind's header needs AT&T's syntax.
        command = [word for word in linker.command if word not in (NO_ASM, "-masm=intel")]
        program = self.folder / "program"
        run(*command, "-Iinclude", HARNESS / "program.c", "-o", program, *library, *flags)
        return program


def _drawn(core, compiler, level):
    rng = Random(f"{core} {compiler} {level}")
    suited = [flag for flag, takers in FLAGS.items() if re.fullmatch(takers, f"{core} {compiler}")]
    flags = set(rng.sample(suited, rng.randint(1, 3)))
    if NO_CMAKE in flags:  # which alone can see these
        flags -= RULE_OUT_ASSEMBLY - {NO_ASM, "-frwpi"}
    return Build(core, compiler, level, " ".join(sorted(flags)))


DEFAULTS = [Build(core) for core in CORES]
DRAWN = [
    _drawn(core, compiler, level)
    for core in CORES
    for compiler in ("gcc", "clang")
    for level in LEVELS
    if not (core.startswith("rv32e") and compiler == "clang")  # clang 14 has no RV32E
]
