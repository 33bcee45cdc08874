"""The ways in which a device can play a role, and what each costs: the choices of `fit`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from saber_kem import _figures
from saber_kem._figures import OPERATIONS
from saber_kem.sets import ParameterSet

SECRET = COINS = 32
SEED = 96


class Role(NamedTuple):
    summary: str
    operations: tuple[str, ...]
    buffers: tuple[str, ...]  # in RAM, with the plain calls
    streamed_kinds: tuple[str, ...]  # of the record
    streamed_buffers: tuple[str, ...] = ()


_STREAM = "stream", "faster"
ROLES = {
    "encaps": Role(
        "encapsulates to a key in flash",
        ("encaps",),
        ("coins", "ct", "ss"),
        _STREAM,
        ("coins", "ss"),
    ),
    "encaps-received": Role(
        "encapsulates to a key that it has received",
        ("encaps",),
        ("pk", "coins", "ct", "ss"),
        _STREAM,
        ("pk", "coins", "ss"),
    ),
    "decaps": Role("decapsulates with a key in flash", ("decaps",), ("ct", "ss"), _STREAM, ("ss",)),
    "seed": Role(
        "keeps its key as a seed, sends the public key and decapsulates",
        ("keygen", "decaps"),
        ("seed", "pk", "sk", "ct", "ss"),
        ("seed",),
        ("seed", "ss"),
    ),
    "keygen": Role("makes a key pair", ("keygen",), ("seed", "pk", "sk"), ()),
    "all": Role("does all three", OPERATIONS, ("seed", "pk", "sk", "coins", "ct", "ss"), ()),
}
# It has calls of its own, so it is no answer to a question about the plain ones.
MASKED = Role(
    "decapsulates with a masked key, which lies in RAM", ("decaps",), ("ct", "shares"), ()
)
ALL_ROLES = ROLES | {"masked": MASKED}


class Option(NamedTuple):
    profile: str
    calls: str  # "plain", "masked", or a kind of streamed image
    ram: int  # workspace, tables and stack
    flash: int | None
    cycles: dict[str, int]  # by operation; empty where no model has measured it
    buffers: dict[str, int]


def buffer_sizes(params: ParameterSet, names: Sequence[str]) -> dict[str, int]:
    sizes = {"pk": params.pk_bytes, "sk": params.sk_bytes, "ct": params.ct_bytes}
    sizes |= {"seed": SEED, "coins": COINS, "ss": SECRET, "shares": 2 * SECRET}
    return {name: sizes[name] for name in names}


def cores() -> list[str]:
    return list(_figures.data()["cores"])


def models(core: str) -> list[str]:
    return next((list(row.cycles) for row in _figures.rows(core)), [])


def masked_options(core: str, params: ParameterSet, model: str | None) -> Iterator[Option]:
    for row in _figures.data()["masked"]:
        if (row["core"], row["set"]) == (core, params.name):
            yield Option(
                row["profile"],
                "masked",
                row["workspace"] + row["other_ram"] + row["stack"],
                row["flash"],
                {"decaps": _figures.under(model, row["cycles"])},
                buffer_sizes(params, MASKED.buffers) | {"masked key": row["key"]},
            )


def options(core: str, params: ParameterSet, role: Role, model: str | None) -> Iterator[Option]:
    """Where there are no cycles, the fastest comes first."""
    buffers, rows = buffer_sizes(params, role.buffers), _figures.rows(core, params.name)
    for row in rows:
        cycles = {name: row.time(model)[OPERATIONS.index(name)] for name in role.operations}
        needs = row.ram(role.operations), row.flash_for(role.operations)
        yield Option(row.profile, "plain", *needs, cycles, buffers)
    for profile, memory in _figures.data()["cores"][core].items() if not rows else ():
        ram = memory["stack"] + memory["tables"] + memory["workspace"][params.name]
        yield Option(profile, "plain", ram, None, {}, buffers)

    for row in _figures.data()["streamed"]:
        if (row["core"], row["set"]) == (core, params.name) and row["kind"] in role.streamed_kinds:
            places = {name: row["operations"].index(name) for name in role.operations}
            times = _figures.under(model, row["cycles"])
            stack = max(row["stack"][place] for place in places.values())
            yield Option(
                "tiny",
                row["kind"],
                row["workspace"] + row["other_ram"] + stack,
                row["flash"],
                {name: times[place] for name, place in places.items()},
                buffer_sizes(params, role.streamed_buffers),
            )
