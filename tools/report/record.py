"""Measures everything that the report shows, into the one data file."""

import hashlib
import json
import subprocess
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from typing import Any

from saber_kem import _figures
from saber_kem.sets import ROUND_3, SETS
from tools import ROOT
from tools.catalog import CORES, MAIN_CORES, MAIN_PROFILES, METERED_CORES
from tools.meter import generation, masked, paper, prepared, streamed
from tools.meter.images import OPERATIONS, build_image, flash_content, make, measure, profiles
from tools.report import memory, without_m
from tools.report.ml_kem import RIVALS

LEVELS = [params.name for params in ROUND_3]
Measured = tuple[dict[str, object], list[dict[str, object]]]  # a profile's facts, and its rows


def sets_of(profile: str) -> list[str]:
    """The three levels, two sets that take the most stack, and those that the profile is for."""
    usual = [*LEVELS, "ulightsaber", "ulightsaber-90s"]
    if profile in MAIN_PROFILES:
        return list(SETS)
    if profile.startswith("strategy"):
        return usual + [f"{level}-plus{profile[len('strategy')]}" for level in LEVELS]
    return usual + list(paper.SETS if profile in paper.PROFILES else [])


def compiler(core: str) -> str:
    """Its name and exact build."""
    make(f"library-{core}")
    version = subprocess.check_output([ROOT / "build" / core / "cc", "--version"], text=True)
    return version.splitlines()[0]


def code_digest(core: str, profile: str) -> str:
    """All sets share the code, so while this holds, so do the profile's figures."""
    return hashlib.sha256(flash_content(build_image(core, profile, "saber"))).hexdigest()[:16]


def row(core: str, profile: str, set_name: str) -> dict[str, object]:
    found = measure(core, profile, set_name)
    return {
        "core": core,
        "profile": profile,
        "set": set_name,
        "cycles": found.cycles_by_model,
        "stack": [cost.stack for cost in found.costs],
        "workspace": found.workspace,
        "tables": found.static_ram - found.workspace,
        "flash": found.flash,
    }


def _profile(core: str, profile: str) -> Measured:
    def flash(only: str) -> int:
        return len(flash_content(build_image(core, profile, "saber", only)))

    whole = flash("")
    subsets = ["+".join(some) for count in (1, 2) for some in combinations(OPERATIONS, count)]
    saved = {only: whole - flash(only) for only in subsets}
    rows = [row(core, profile, set_name) for set_name in sets_of(profile)]
    print(f"measured {core} {profile}", flush=True)
    return {"digest": code_digest(core, profile), "flash_saved": saved}, rows


def _profile_if_changed(core: str, profile: str) -> Measured:
    facts = _figures.data()["profiles"].get(f"{core} {profile}")
    if not facts or facts["digest"] != code_digest(core, profile):
        return _profile(core, profile)
    rows = _figures.data()["rows"]
    return facts, [row for row in rows if (row["core"], row["profile"]) == (core, profile)]


def _one_item_a_line(data: dict[str, Any]) -> str:
    def section(items: Any) -> str:
        if isinstance(items, dict):
            lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in items.items())
            return "{\n" + ",\n".join(lines) + "\n}"
        return "[\n" + ",\n".join(map(json.dumps, items)) + "\n]"

    return (
        "{\n" + ",\n".join(f'"{name}": {section(items)}' for name, items in data.items()) + "\n}\n"
    )


def record(*, keep_unchanged: bool) -> None:
    pairs = [(core, profile) for core in MAIN_CORES for profile in profiles()]
    with ProcessPoolExecutor() as pool:
        results = list(
            pool.map(_profile_if_changed if keep_unchanged else _profile, *zip(*pairs, strict=True))
        )
        microcontrollers = [core for core in METERED_CORES if not CORES[core].qemu]
        kinds = product(microcontrollers, streamed.KINDS, LEVELS)
        streamed_rows = list(pool.map(streamed.row, *zip(*kinds, strict=True)))
        cores = dict(zip(CORES, pool.map(memory.of_core, CORES), strict=True))
        yielding = list(product(MAIN_CORES, MAIN_PROFILES))
        yields = list(pool.map(streamed.plain_yields, *zip(*yielding, strict=True)))
        images = product(MAIN_CORES, masked.PROFILES, LEVELS)
        masked_rows = list(pool.map(masked.row, *zip(*images, strict=True)))
    data = {
        "compilers": {core: compiler(core) for core in MAIN_CORES},
        "profiles": {
            " ".join(pair): facts for pair, (facts, _) in zip(pairs, results, strict=True)
        },
        "rows": [row for _, rows in results for row in rows],
        "cores": cores,
        "streamed": streamed_rows,
        "masked": masked_rows,
        "without_m": [row(core, profile, "saber") for core, profile in without_m.PAIRS],
        "prepared": {" ".join(pair): prepared.cycles(*pair) for pair in RIVALS},
        "yields": dict(zip(map(" ".join, yielding), yields, strict=True)),
        "generation": {core: generation.measure(core) for core in MAIN_CORES},
        "products": paper.product_rows(),
    }
    _figures.PATH.write_text(_one_item_a_line(data))
