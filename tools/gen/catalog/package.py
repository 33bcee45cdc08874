"""The Python package's tables of sets."""

from dataclasses import asdict

from tools.catalog import SETS, Set
from tools.gen.catalog.text import line_banner

# Stored keys carry these: never change one. The second is the UUID in docs/formats.md.
ARCS = {
    "BC": "1.3.6.1.4.1.22554.5.3",
    "OWN": "2.25.301171653998017090393597967935656629676",
}


def _parameters(s: Set) -> str:
    names = ("name", "family", "oid", "alias", "foreign_names")
    fields = {key: value for key, value in asdict(s).items() if key not in names}
    if s.matrix == "transposed":
        fields |= {"matrix": "plain", "transposed_encrypt": True}
    return (
        "{\n" + "".join(f"        {key!r}: {value!r},\n" for key, value in fields.items()) + "    }"
    )


def _oid(s: Set) -> str:
    arc, ending = s.oid.split(".", 1)
    return f"{ARCS[arc]}.{ending}"


def generate() -> dict[str, str]:
    sets = SETS.values()
    tables = {
        "SETS: dict[str, dict[str, Any]]": {s.name: _parameters(s) for s in sets},
        "OIDS": {s.name: repr(_oid(s)) for s in sets},
        "TITLES": {s.name: repr(s.title) for s in sets},
        "ALIASES": {s.alias: repr(s.name) for s in sets if s.alias},
        "FOREIGN_NAMES": {name.lower(): repr(s.name) for s in sets for name in s.foreign_names},
    }
    text = line_banner(__name__, "The catalogue's sets.") + "from typing import Any\n"
    for name, rows in tables.items():
        entries = "".join(f"    {key!r}: {value},\n" for key, value in rows.items())
        text += f"\n{name} = {{\n{entries}}}\n".replace("'", '"')
    return {"python/saber_kem/generated/__init__.py": text}
