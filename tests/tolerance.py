"""Figures hold exactly under the compilers that they were recorded with, and roughly otherwise."""

from functools import cache

from saber_kem import _figures
from tools.report.record import compiler

SHARE = 0.15  # of cycles, and beyond a limit
CODE_SHARE = 0.3  # of a profile's recorded code, which compilers unroll differently
STACK_BYTES = 192


@cache
def is_exact(core):
    return _figures.data().get("compilers", {}).get(core) in (None, compiler(core))


def share(core):
    return 0 if is_exact(core) else SHARE


def code_share(core):
    return 0 if is_exact(core) else CODE_SHARE


def stack(core):
    return 0 if is_exact(core) else STACK_BYTES
