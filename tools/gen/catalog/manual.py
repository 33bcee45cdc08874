"""The manual's tables of sets, profiles and instructions."""

from itertools import groupby

from tools.catalog import FOLDER, INSTRUCTIONS, PROFILES, SETS
from tools.gen.catalog.sizes import BY_SET
from tools.pages import table, with_sections


def _code(text: str) -> str:
    return f"`{text}`" if text else ""


def _sets() -> list[str]:
    return table(
        ["set", "also named", "public key", "private key", "ciphertext", "object identifier"],
        (
            [
                _code(s.name),
                ", ".join(_code(name) for name in (s.alias, *s.foreign_names) if name),
                *(str(size(s)) for size in BY_SET.values()),
                s.oid,
            ]
            for s in SETS.values()
        ),
    )


def _other_profiles() -> list[str]:
    others = (profile for profile in PROFILES.values() if not profile.main)
    return table(
        ["profiles", "what they are"],
        (
            [", ".join(_code(profile.name) for profile in alike), summary]
            for summary, alike in groupby(others, lambda profile: profile.summary)
        ),
    )


def _instructions() -> list[str]:
    return table(
        ["opcode", "instruction", "engine", "effect"],
        (
            [
                f"`0x{i.opcode:02x}`",
                _code(f"{i.name} {', '.join(i.operands)}".strip()),
                ("", "hash", "feed", "pack")[i.opcode >> 4],
                i.effect,
            ]
            for i in INSTRUCTIONS.values()
        ),
    )


def generate() -> dict[str, str]:
    pages = {
        "docs/formats.md": {"sets": _sets()},
        "docs/choosing.md": {"other-profiles": _other_profiles()},
        "docs/programs.md": {"instructions": _instructions()},
    }
    return {page: with_sections(FOLDER.parent / page, parts) for page, parts in pages.items()}
