"""What each profile costs on each core, as `make report` recorded it."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

PATH = Path(__file__).with_name("figures.json")
OPERATIONS = ("keygen", "encaps", "decaps")
_Cycles = TypeVar("_Cycles")


def under(model: str | None, by_model: dict[str, _Cycles]) -> _Cycles:
    """The cycles under that model, or else under the first, which is the core's usual one."""
    return by_model[model or next(iter(by_model))]


@dataclass(frozen=True)
class Row:
    """Each list has a figure for each of OPERATIONS."""

    core: str
    profile: str
    set: str
    cycles: dict[str, list[int]]  # by cycle model
    stack: list[int]
    workspace: int
    tables: int  # in RAM
    flash: int
    flash_saved: dict[str, int]  # by linking only some operations, such as "keygen+decaps"

    def time(self, model: str | None = None) -> list[int]:
        return under(model, self.cycles)

    def ram(self, only: Collection[str] = OPERATIONS) -> int:
        stack = max(self.stack[OPERATIONS.index(name)] for name in only)
        return self.workspace + self.tables + stack

    def flash_for(self, only: Collection[str]) -> int:
        key = "+".join(name for name in OPERATIONS if name in only)
        return self.flash - self.flash_saved.get(key, 0)


@cache
def data() -> Any:
    return json.loads(PATH.read_text())


def rows(core: str | None = None, set_name: str | None = None) -> list[Row]:
    return [
        Row(**row, flash_saved=data()["profiles"][f"{row['core']} {row['profile']}"]["flash_saved"])
        for row in data()["rows"]
        if core in (None, row["core"]) and set_name in (None, row["set"])
    ]


def row(core: str, profile: str, set_name: str) -> Row:
    return next(found for found in rows(core, set_name) if found.profile == profile)
