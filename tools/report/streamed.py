"""The tables of docs/streaming.md."""

from typing import Any

from saber_kem import _figures
from tools.catalog import MAIN_CORES, MAIN_PROFILES
from tools.pages import table
from tools.report.tables import kilo

CALLER_BYTES = {"stream": 32 + 32, "faster": 32 + 32, "seed": 96 + 32}  # coins and shared secret


def ram(row: dict[str, Any]) -> int:
    return int(row["workspace"] + row["other_ram"] + max(row["stack"]) + CALLER_BYTES[row["kind"]])


def time(row: dict[str, Any]) -> list[int]:
    return list(_figures.under(None, row["cycles"]))


def figures(kind: str) -> list[str]:
    rows = [row for row in _figures.data()["streamed"] if row["kind"] == kind]
    times = "kcycles: " + " / ".join(rows[0]["operations"])
    header = ["core", "set", "RAM", "workspace", "stack", "flash", times, "between yields"]

    def cells(row: dict[str, Any]) -> list[object]:
        memory = [ram(row), row["workspace"], max(row["stack"]), row["flash"]]
        longest = kilo([max(row["between_yields"])])
        return [row["core"], f"`{row['set']}`", *memory, kilo(time(row)), longest]

    return table(header, map(cells, rows))


def yields() -> list[str]:
    recorded = _figures.data()["yields"]
    rows = [
        [core, *(kilo(recorded[f"{core} {profile}"]) for profile in MAIN_PROFILES)]
        for core in MAIN_CORES
    ]
    return table(["core", *(f"`{profile}`" for profile in MAIN_PROFILES)], rows)
