"""The Python package's table of sets."""

from dataclasses import asdict

from tools.catalog import SETS, Set
from tools.gen.catalog.text import hash_banner


def _entry(s: Set) -> str:
    fields = "".join(f"        {name!r}: {value!r},\n" for name, value in asdict(s).items())
    return f"    {{\n{fields}    }},\n".replace("'", '"')


def generate() -> dict[str, str]:
    table = f"SETS: list[dict[str, Any]] = [\n{''.join(map(_entry, SETS.values()))}]\n"
    text = hash_banner(__name__, "The catalogue's sets.") + f"from typing import Any\n\n{table}"
    return {"python/saber_kem/generated/__init__.py": text}
