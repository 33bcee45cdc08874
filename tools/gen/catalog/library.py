"""The C objects of the sets and profiles, and their declarations."""

from dataclasses import replace
from itertools import groupby

from tools.catalog import (
    BACK_ENDS,
    MAIN_PROFILES,
    MULTIPLIERS,
    PROFILES,
    SETS,
    Profile,
    Set,
    profiles_on,
)
from tools.gen import banner
from tools.gen.catalog import sizes
from tools.gen.catalog.text import by_back_end, c_name, define
from tools.gen.common.c import bare_header

_KERNEL_TYPES = {
    "keccak": "saber_keccak",
    "codec": "saber_codec",
    "vectors": "saber_vector_kernels",
}


def _for_each(kind: str, names: list[str]) -> str:
    return define(f"SABER_FOR_EACH_{kind}(X)", " ".join(f"X({c_name(name)})" for name in names))


def _names_h() -> str:
    body = ""
    for family, members in groupby(SETS.values(), lambda s: s.family):
        body += f"/* {family} */\n"
        body += "".join(f"extern const saber_set saber_set_{c_name(s.name)};\n" for s in members)
    body += "\n" + _for_each("SET", list(SETS)) + "\n"
    body += "".join(f"extern const saber_profile saber_profile_{p};\n" for p in MAIN_PROFILES)
    summary = "Part of saber/saber.h: every set, and the main profiles."
    return bare_header(__name__, summary, "SABER_GENERATED_NAMES_H", body)


def _profiles_h() -> str:
    body = by_back_end(lambda back_end: _for_each("PROFILE", list(profiles_on(back_end))))
    return bare_header(__name__, "Part of saber/profiles.h.", "SABER_GENERATED_PROFILES_H", body)


def _name_of(back_end: str) -> str:
    return define("SABER_BACK_END", f'"{back_end or "portable"}"')


def _catalog_h() -> str:
    profiles = [p for back_end in ["", *BACK_ENDS] for p in profiles_on(back_end).values()]
    body = by_back_end(_name_of, lambda _: _name_of("")) + "\n"
    for role, c_type in _KERNEL_TYPES.items():
        names = sorted({getattr(profile, role) for profile in profiles} - {""})
        body += "".join(f"extern const {c_type} {name};\n" for name in names)
    for name, m in MULTIPLIERS.items():
        body += f"\nextern const saber_multiplier {name};\n"
        body += f"#define SABER_SIZES_{name} \\\n    .secret_bytes = {m.secret_bytes}, "
        body += f".sum_bytes = {m.sum_bytes}, .scratch_bytes = SABER_SCRATCH_{name}\n"
        body += f"#define SABER_SCRATCH_{name} {m.scratch_bytes}\n"
    body += "\n/* The public sizes count on these. */\nenum {\n"
    for name in ["LABEL", "WIDE_GROUP", "WIDE_SPECTRUM", "WIDE_SECRET_STREAM", "WIDE_ENTRY_STREAM"]:
        body += f"    SABER_{name}_BYTES = {getattr(sizes, name)},\n"
    summary = "Part of kernels.h: every kernel that a profile names."
    return bare_header(__name__, summary, "SABER_CATALOG_H", body + "};\n")


def _fields(fields: dict[str, object]) -> str:
    return "".join(f"    .{name} = {value},\n" for name, value in fields.items() if value)


def _set(s: Set) -> str:
    name, matrix = c_name(s.name), "doubled" if s.uniform else s.matrix
    params: dict[str, object] = {
        "rank": s.rank,
        "t_bits": s.t_bits,
        "secret_bits": s.secret_bits,
        "matrix": f"SABER_MATRIX_{matrix.upper()}",
        "mu": s.mu,
        "cm_rounding": s.cm_rounding,
        "gapped_keygen": s.gapped_keygen and "true",
        "gapped_encrypt": s.gapped_encrypt and "true",
    }
    details: dict[str, object] = {
        "name": f"{name}_name",
        "symmetric": f"&saber_{s.symmetric}",
        "read_matrix": f"saber_read_{'plain' if matrix == 'transposed' else matrix}_matrix",
        "uniform": s.uniform and "&saber_uniform_secret",
    }
    return (
        f'static const char {name}_name[] = "{s.name}";\n'
        f"static const saber_set_details {name}_details = {{\n{_fields(details)}}};\n"
        f"const saber_set saber_set_{name} = {{{{\n{_fields(params)}}}, &{name}_details}};\n"
    )


def _multiplier(name: str) -> str:
    return f"&{name.upper()}_IF_SUITED" if MULTIPLIERS[name].when else f"&{name}"


def _profile(p: Profile) -> str:
    name = c_name(p.name)
    fields: dict[str, object] = {
        "name": f"{name}_name",
        "keccak": f"&{p.keccak}",
        "codec": f"&{p.codec}",
        "by_rows": _multiplier(p.by_rows),
        "by_columns": _multiplier(p.by_columns),
        "strategy": f"SABER_{p.strategy.upper()}",
        "vectors": p.vectors and f"&{p.vectors}",
        "needs_vectors": p.needs_vectors and "true",
    }
    return (
        f'static const char {name}_name[] = "{p.name}";\n'
        f"const saber_profile saber_profile_{name} = {{\n{_fields(fields)}}};\n"
    )


def _in_plain_c(tuned: Profile) -> Profile:
    """Its portable form, with the first multipliers that fit the workspace that programs give."""
    plain = replace(PROFILES[tuned.name], vectors="")
    small, tiny = PROFILES["small"], PROFILES["tiny"]
    smallest = "saber_mul_schoolbook_on_stack"
    pairs = [*((p.by_rows, p.by_columns) for p in (plain, small, tiny)), (smallest, smallest)]
    return next(
        choice
        for choice in (replace(plain, by_rows=rows, by_columns=columns) for rows, columns in pairs)
        if all(sizes.work_bytes(s, choice) <= sizes.work_bytes(s, tuned) for s in SETS.values())
    )


def _profiles_c() -> str:
    text = (
        banner(__name__, "The profiles.") + '#include "saber/profiles.h"\n#include "kernels.h"\n\n'
    )
    for name, m in MULTIPLIERS.items():
        if m.when:
            macro = f"#define {name.upper()}_IF_SUITED"
            text += f"#if {m.when}\n{macro} {name}\n#else\n{macro} {m.otherwise}\n#endif\n\n"
    return text + by_back_end(
        lambda b: "\n".join(map(_profile, profiles_on(b).values())),
        lambda b: "\n".join(_profile(_in_plain_c(p)) for p in profiles_on(b).values()),
    )


def generate() -> dict[str, str]:
    sets = ['#include "kem/usaber.h"\n', *map(_set, SETS.values())]
    return {
        "include/saber/generated/names.h": _names_h(),
        "include/saber/generated/profiles.h": _profiles_h(),
        "src/generated/catalog.h": _catalog_h(),
        "src/kem/generated/sets.c": banner(__name__, "The sets.") + "\n".join(sets),
        "src/kem/generated/profiles.c": _profiles_c(),
    }
