"""The table of masked decapsulation."""

from typing import Any

from saber_kem import _figures
from tools.pages import table
from tools.report.tables import kilo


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
