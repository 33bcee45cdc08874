"""docs/hardware.json: each configuration's figures, with a digest of what they were measured on."""

import hashlib
import json
import re
from typing import Any

from tools import ROOT
from tools.catalog import COPROCESSORS
from tools.hw import area, route, run, sources, yosys

DATA = ROOT / "docs/hardware.json"
Figures = dict[str, dict[str, Any]]  # by configuration and measure


def recorded() -> Figures:
    stored = json.loads(DATA.read_text()) if DATA.exists() else {}
    return {config: stored.get(config, {}) for config in COPROCESSORS}


def save(config: str, measure: str, value: object, digest: str) -> None:
    figures = recorded()
    digests = {**figures[config].pop("digests", {}), measure: digest}
    figures[config] |= {measure: value, "digests": dict(sorted(digests.items()))}
    rows = {
        name: ",\n".join(f'    "{key}": {json.dumps(value)}' for key, value in own.items())
        for name, own in figures.items()
    }
    DATA.write_text(
        "{\n" + ",\n".join(f'  "{k}": {{\n{v}\n  }}' for k, v in rows.items()) + "\n}\n"
    )


def _tokens(config: str, *defines: str) -> list[str]:
    """The sources as synthesis sees them: without layout, comments, what only simulates, or the
    other configurations' rows of saber_config_pkg."""
    text = run(["verilator", "-E", "-P", "-DSYNTHESIS", *defines, *sources(config)])
    unseen = rf'/\*verilator.*?\*/|"(?!{config}")\w+": return .{{multiplier:.*'
    return re.findall(r'"[^"]*"|\w+|\S', re.sub(unseen, "", text))


def _version(tool: str) -> list[str]:
    pins = yosys.PINS.read_text() + route.PINS.read_text()
    return [line for line in pins.splitlines() if line.startswith(f"yowasp-{tool}==")]


def digest(config: str, measure: str) -> str:
    reader = [_version("yosys"), yosys.SLANG]
    tools: dict[str, list[object]] = {
        "cycles": [],
        "area": [*reader, area.SYNTHESIS, area.COSTS, area.BLOCKS],
        "mhz": [*reader, f"synth_{route.FAMILY}", _version("nextpnr-ecp5"), route.NEXTPNR],
    }
    tools["mhz"] += route.RAM_SITES.get(config, [])
    tokens = _tokens(config, route.DEFINE) if measure == "mhz" else _tokens(config)
    return hashlib.sha256(json.dumps([config, tokens, tools[measure]]).encode()).hexdigest()[:16]


def is_current(config: str, measure: str) -> bool:
    return bool(recorded()[config].get("digests", {}).get(measure) == digest(config, measure))
