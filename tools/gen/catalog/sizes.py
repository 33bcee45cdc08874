"""The size constants. Each rule here has a twin that the library runs, and a test compares them."""

from collections.abc import Callable

from tools.catalog import MULTIPLIERS, SETS, Profile, Set, profiles_on
from tools.gen.catalog.text import by_back_end, c_name, define
from tools.gen.common.c import bare_header

LANE, SEED, NIBBLES, STATE, CARRY, PACKED_ENTRY = 8, 32, 128, 200, 80, 416
SUM = 512
LABEL = 24  # begins an expanded key
# src/wide: the group, a transformed polynomial, and the XOF's output for s and for an entry of A.
WIDE_GROUP, WIDE_SPECTRUM, WIDE_SECRET_STREAM, WIDE_ENTRY_STREAM, WAYS = 4608, 1024, 840, 424, 4


def pk_bytes(s: Set) -> int:
    return 320 * s.rank + SEED


def sk_bytes(s: Set) -> int:
    return 32 * s.secret_bits * s.rank + pk_bytes(s) + 2 * SEED


def ct_bytes(s: Set) -> int:
    return 320 * s.rank + 32 * s.t_bits


def carry_bytes(s: Set) -> int:
    return CARRY if s.matrix == "paired" else LANE * s.uniform


def plain_work_bytes(s: Set, profile: Profile) -> int:
    """As saber_plain_work_bytes in src/kem/schedule.c."""
    rows, columns = MULTIPLIERS[profile.by_rows], MULTIPLIERS[profile.by_columns]
    if profile.strategy == "prepare_once" and rows.secret_bytes:
        secrets = s.rank * rows.secret_bytes
    else:
        secrets = s.rank * NIBBLES + rows.secret_bytes
    by_rows = rows.scratch_bytes + rows.sum_bytes + secrets

    if s.matrix == "transposed" or (s.matrix, profile.strategy) == ("indexed", "prefer_columns"):
        sums = s.rank + 1
    else:  # only key generation goes by columns, and it keeps what sums it can in pk and sk
        rooms = pk_bytes(s), pk_bytes(s) + 2 * SEED
        sums = max(0, s.rank - sum((room - LANE + 1) // columns.sum_bytes for room in rooms))
    by_columns = (
        columns.scratch_bytes + STATE + NIBBLES + columns.secret_bytes + sums * columns.sum_bytes
    )
    return STATE + carry_bytes(s) + SEED + max(by_rows, by_columns)


def work_bytes(s: Set, profile: Profile, ways: int = 1) -> int:
    if not profile.vectors:
        return plain_work_bytes(s, profile)
    streams = WIDE_SECRET_STREAM + WIDE_ENTRY_STREAM * s.rank**2
    return WIDE_GROUP + 3 * s.rank * WIDE_SPECTRUM + ways * streams


def tables_bytes(s: Set, profile: Profile, *, secret: bool) -> int:
    """An expanded key holds A packed; or the spectra of A and b, and s prepared."""
    if not profile.vectors:
        return PACKED_ENTRY * s.rank**2
    return (s.rank + 1 + 2 * secret) * s.rank * WIDE_SPECTRUM


def streams(profile: Profile) -> bool:
    """As is_served in src/stream/api.c."""
    rows = MULTIPLIERS[profile.by_rows]
    return not rows.secret_bytes and rows.scratch_bytes < rows.sum_bytes == SUM


def stream_work_bytes(s: Set, profile: Profile, layout: str) -> int | str:
    """As work_bytes in src/stream/api.c. A set that is not served gets a word for the compiler."""
    if s.matrix == "transposed":
        return f"{c_name(s.name)}_is_not_streamed"
    seed_a = SEED if layout == "seed" or s.matrix == "indexed" else 0
    tail = SUM + SEED if layout == "seed" else STATE
    scratch = MULTIPLIERS[profile.by_rows].scratch_bytes
    secret = s.rank * NIBBLES + scratch
    if layout == "least":
        secret = min(secret, NIBBLES + max(scratch, STATE + LANE * s.mu - NIBBLES // 4))
    return STATE + carry_bytes(s) + 2 * SEED + SUM + secret + seed_a + tail


BY_SET: dict[str, Callable[[Set], int]] = {"PK": pk_bytes, "SK": sk_bytes, "CT": ct_bytes}
BY_PROFILE: dict[str, Callable[[Set, Profile], int]] = {
    "WORK": work_bytes,
    "BATCH_WORK": lambda s, p: work_bytes(s, p, WAYS),
    "EXPANDED_PK": lambda s, p: LABEL + pk_bytes(s) + SEED + tables_bytes(s, p, secret=False),
    "EXPANDED_SK": lambda s, p: LABEL + sk_bytes(s) + tables_bytes(s, p, secret=True),
}
STREAM_LAYOUTS = {"STREAM_WORK": "least", "STREAM_FASTER_WORK": "faster", "SEED_WORK": "seed"}


def _rows(rows: dict[str, list[int | str]]) -> str:
    """A row that repeats an earlier one names it."""
    text, first = "", dict[tuple[int | str, ...], str]()
    for name, sizes in rows.items():
        if (twin := first.setdefault(tuple(sizes), name)) != name:
            text += define(name, twin)
        else:
            largest = max(size for size in sizes if isinstance(size, int))
            text += define(f"{name}(set)", f"set({', '.join(map(str, [*sizes, largest]))})")
    return text


def _profile_rows(back_end: str) -> str:
    return _rows(
        {
            f"SABER_{size}_{c_name(name)}_": [rule(s, profile) for s in SETS.values()]
            for size, rule in BY_PROFILE.items()
            for name, profile in profiles_on(back_end).items()
        }
    ) + _rows(
        {
            f"SABER_{size}_{c_name(name)}_": [
                stream_work_bytes(s, profile, layout) for s in SETS.values()
            ]
            for size, layout in STREAM_LAYOUTS.items()
            for name, profile in profiles_on(back_end).items()
            if streams(profile)
        }
    )


def _column(index: int, name: str) -> str:
    parameters = [*(f"_{i}" for i in range(index)), "size", *(["..."] if name != "any" else [])]
    return f"#define SABER_SET_{c_name(name)}_({','.join(parameters)}) size\n"


def _titles() -> str:
    """For CRYPTO_ALGNAME. The last column is that of `any`."""
    titles = ", ".join(f'"{title}"' for title in [*(s.title for s in SETS.values()), "any"])
    return define("SABER_TITLE_(set)", f"set({titles})")


def generate() -> dict[str, str]:
    parts = [
        '#include "saber/core.h"\n',
        "".join(_column(index, name) for index, name in enumerate([*SETS, "any"])),
        _rows({f"SABER_{size}_": [*map(rule, SETS.values())] for size, rule in BY_SET.items()}),
        _titles(),
        by_back_end(_profile_rows),
    ]
    summary = "Private to saber/sizes.h: a row of bytes for each size, and a column for each set."
    text = bare_header(__name__, summary, "SABER_GENERATED_SIZES_H", "\n".join(parts))
    return {"include/saber/generated/sizes.h": text}
