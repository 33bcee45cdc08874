"""Reads catalog/, whose files explain their fields. Needs the standard library alone."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, TypeVar

from tools import ROOT

FOLDER = ROOT / "catalog"
Fields = dict[str, Any]
T = TypeVar("T")
NEVER_COPIED = ("oid", "alias", "foreign_names")  # by `like`, since they identify an entry


def _require(entry: object, **allowed: Sequence[object]) -> None:
    for name, choices in allowed.items():
        if (value := getattr(entry, name)) not in choices:
            raise ValueError(f"{name} is {value}, not one of: {', '.join(map(str, choices))}")


@dataclass(frozen=True)
class Set:
    name: str
    family: str
    oid: str
    rank: int
    mu: int
    t_bits: int
    secret_bits: int
    matrix: str
    cm_rounding: int
    gapped_keygen: bool = False
    gapped_encrypt: bool = False
    q_bits: int = 13
    symmetric: str = "sha3"
    alias: str = ""
    foreign_names: Sequence[str] = ()

    def __post_init__(self) -> None:
        """The kernels have only these widths, and their bounds count on mu."""
        _require(self, rank=[2, 3, 4], t_bits=[3, 4, 6], q_bits=[12, 13], symmetric=["sha3", "90s"])
        if self.uniform:
            _require(self, mu=[2], secret_bits=[12])
        else:
            _require(self, mu=[14 - 2 * self.rank], secret_bits=[4, 13])
        if self.uniform or self.symmetric == "90s":
            _require(self, matrix=["plain"], gapped_keygen=[False], gapped_encrypt=[False])
        _require(self, matrix=["plain", "paired", "indexed", "transposed"])

    @property
    def uniform(self) -> bool:
        return self.q_bits == 12

    @property
    def title(self) -> str:
        """The name that heads a known-answer file."""
        level = {2: "LightSaber", 3: "Saber", 4: "FireSaber"}[self.rank]
        return "u" * self.uniform + level + "-90s" * (self.symmetric == "90s")


@dataclass(frozen=True)
class Multiplier:
    name: str
    sum_bytes: int
    scratch_bytes: int
    secret_bytes: int = 0
    when: str = ""
    otherwise: str = ""


@dataclass(frozen=True)
class Profile:
    name: str
    summary: str
    keccak: str
    codec: str
    by_rows: str
    by_columns: str
    strategy: str
    vectors: str = ""
    needs_vectors: bool = False
    main: bool = False
    portable: bool = False
    only_on: Sequence[str] = ()


@dataclass(frozen=True)
class BackEnd:
    name: str
    optional: bool = False
    replace: Mapping[str, str] = field(default_factory=dict)
    profiles: Mapping[str, Fields] = field(default_factory=dict)

    def tune(self, profile: Profile) -> Profile:
        changes: Fields = {
            role: self.replace[kernel]
            for role in ("keccak", "codec", "by_rows", "by_columns")
            if (kernel := getattr(profile, role)) in self.replace and not profile.portable
        }
        for pattern, fields in self.profiles.items():
            if fnmatchcase(profile.name, pattern):
                changes |= _spelled_out(fields)
        return replace(profile, **changes)


@dataclass(frozen=True)
class Core:
    name: str
    title: str
    tools: str
    flags: str = ""
    back_end: str = ""
    reset: str = ""
    models: Sequence[str] = ()
    main: bool = False
    machine: str = ""
    qemu: str = ""
    stack_bytes: int = 0


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    core: str
    qemu: str
    has_generator: bool = False
    masked_set: str = "firesaber"


@dataclass(frozen=True)
class Coprocessor:
    name: str
    multiplier: str
    lanes: int
    parameters: Mapping[str, str] = field(default_factory=dict)
    size: int = 0
    hash_buffers: int = 0
    serial_hash: int = 0
    no_lut_ram: int = 0
    feeds: int = 1
    wipe_cycles: int = 2048
    number: int = 0
    held_results: int = 1
    held_products: int = 0
    stops_secrets: int = 0


@dataclass(frozen=True)
class Instruction:
    name: str
    opcode: int
    effect: str
    operands: Sequence[str] = ()


def _spelled_out(fields: Fields) -> Fields:
    """A profile's `multiplier` stands for both of them."""
    fields = dict(fields)
    if multiplier := fields.pop("multiplier", None):
        return {"by_rows": multiplier, "by_columns": multiplier} | fields
    return fields


def read(
    file: Path, kind: Callable[..., T], spell_out: Callable[[Fields], Fields] = dict
) -> dict[str, T]:
    entries = tomllib.loads(file.read_text(encoding="utf-8"))

    def fields_of(name: str) -> Fields:
        own = spell_out(entries[name])
        inherited = fields_of(own.pop("like")) if "like" in own else {}
        return {key: value for key, value in inherited.items() if key not in NEVER_COPIED} | own

    def entry(name: str) -> T:
        try:
            return kind(name, **fields_of(name))
        except KeyError as error:
            raise ValueError(f"catalog/{file.name}, {name}: there is no entry {error}") from None
        except (TypeError, ValueError) as error:
            raise ValueError(f"catalog/{file.name}, {name}: {error}") from None

    return {name: entry(name) for name in entries}


SETS = read(FOLDER / "sets.toml", Set)
MULTIPLIERS = read(FOLDER / "multipliers.toml", Multiplier)
PROFILES = read(FOLDER / "profiles.toml", Profile, _spelled_out)
BACK_ENDS = read(FOLDER / "back_ends.toml", BackEnd)
CORES = read(FOLDER / "cores.toml", Core)
BOARDS = read(FOLDER / "boards.toml", Board)
COPROCESSORS = read(FOLDER / "coprocessors.toml", Coprocessor)
INSTRUCTIONS = read(FOLDER / "instructions.toml", Instruction)

MAIN_PROFILES = tuple(name for name, profile in PROFILES.items() if profile.main)
MAIN_CORES = tuple(name for name, core in CORES.items() if core.main)
METERED_CORES = tuple(name for name, core in CORES.items() if core.models)


def profiles_on(back_end: str) -> dict[str, Profile]:
    """The profiles that a back end has, with its kernels. Without one, they are portable."""
    return {
        name: BACK_ENDS[back_end].tune(profile) if back_end else profile
        for name, profile in PROFILES.items()
        if not profile.only_on or back_end in profile.only_on
    }
