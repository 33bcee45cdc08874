"""The tables of masked decapsulation."""

from typing import Any

from saber_kem import _figures
from tools.pages import table
from tools.report.ml_kem import shown
from tools.report.tables import kilo

# Abdulrahman et al.'s code at level 3, run once under the model `m4`: for speed, and for stack.
PEER = {"kcycles": (2189, 2633), "RAM": (16128, 8420), "random bytes": (3476, 3476)}


def time(row: dict[str, Any]) -> int:
    return int(_figures.under(None, row["cycles"]))


def ram(row: dict[str, Any]) -> int:
    return int(row["workspace"] + row["other_ram"] + row["stack"])


def figures() -> list[str]:
    def cells(row: dict[str, Any]) -> list[object]:
        plain = _figures.row(row["core"], "fast", row["set"]).time()[-1]
        times = kilo([time(row)]), f"{time(row) / plain:.2f}"
        sizes = ram(row), row["stack"], row["key"], row["flash"], row["random"]
        return [row["core"], f"`{row['profile']}`", f"`{row['set']}`", *times, *sizes]

    header = ["core", "profile", "set", "kcycles", "times plain", "RAM", "stack", "key", "flash"]
    return table([*header, "random bytes"], map(cells, _figures.data()["masked"]))


def headline() -> dict[str, int]:
    rows = {(row["core"], row["profile"], row["set"]): row for row in _figures.data()["masked"]}
    row = rows["m4", "fast", "saber"]
    return dict(zip(PEER, (round(time(row) / 1000), ram(row), row["random"]), strict=True))


def comparison() -> list[str]:
    rows = [
        [name, *(cell for theirs in PEER[name] for cell in (theirs, shown([ours / theirs])))]
        for name, ours in headline().items()
    ]
    header = ["", "their build for speed", "ours ÷ that", "their build for stack", "ours ÷ that"]
    return table(header, rows)
