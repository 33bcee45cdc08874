"""Python programs and scripts that were written against a release run, and its files open."""

import inspect
import tarfile
from collections import defaultdict
from functools import reduce

import pytest

import saber_kem
from tests.promises.released import FOLDER, RELEASED, listed
from tools.meter.images import make


@pytest.fixture(scope="module", autouse=True)
def extension():
    make("extension")


def serves(function, arguments):
    """Whether every call that the released signature took still means the same."""
    old, new = inspect.signature(eval(f"lambda {arguments}: None")), inspect.signature(function)
    for place, (name, was) in enumerate(old.parameters.items()):
        now = new.parameters.get(name)
        if not now or now.kind not in (was.kind, now.POSITIONAL_OR_KEYWORD):
            return False
        if was.kind is was.POSITIONAL_OR_KEYWORD and list(new.parameters).index(name) != place:
            return False
        if was.default is not was.empty and (
            now.default is now.empty or was.default not in (..., now.default)
        ):
            return False
    added = [now for name, now in new.parameters.items() if name not in old.parameters]
    return all(now.default is not now.empty or "*" in str(now) for now in added)


def test_names_and_arguments():
    for line in listed("python"):
        name, is_callable, arguments = line.removesuffix(")").partition("(")
        found = reduce(getattr, name.split("."), saber_kem)
        assert not is_callable or serves(found, arguments), line


def test_changed_arguments_are_noticed():
    assert serves(lambda a, b=1, c=2, *, d=3: None, "a, b=1, *, c")
    for changed in ("x, b=1", "b, a", "a, b", "a, b=2", "a, *, b=1", "a, b=1, *, c", "a, /, b=1"):
        assert not serves(eval(f"lambda {changed}: None"), "a, b=1"), changed


def test_sets_and_profiles():
    assert set(RELEASED["profiles"].split()) <= set(saber_kem.raw.PROFILES)
    for alias, name in RELEASED["aliases"].items():
        assert saber_kem.sets.find(alias).name == name


def test_command_lines():
    from saber_kem._cli import build_parser  # needs the extension

    parser = build_parser()
    for line in listed("commands"):
        parser.parse_args(line.split())


def stored_files():
    """By folder. One named SET.16 or SET.24 has keys whose shared secret is cut to that length."""
    folders = defaultdict(dict)
    for archive in FOLDER.glob("keys-*.tar.xz"):
        with tarfile.open(archive) as tar:
            for member in tar:
                folder, name = member.name.split("/")
                folders[folder][name] = tar.extractfile(member).read()
    return folders


STORED = stored_files()


def test_every_released_set_has_stored_files():
    assert set(RELEASED["sets"]) <= set(STORED)


@pytest.mark.parametrize("folder", STORED)
def test_stored_files_open(folder, tmp_path, monkeypatch, capfd):
    from saber_kem._cli import main

    files, set_name = STORED[folder], folder.partition(".")[0]
    monkeypatch.chdir(tmp_path)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    from_seed = saber_kem.PrivateKey.from_seed(set_name, files["seed.raw"])

    for format in (name.split(".")[1] for name in files if name.startswith("private.")):
        named = [set_name] if format in ("raw", "hex") else []
        key = saber_kem.PrivateKey.load(f"private.{format}", *named)
        assert (key.set, key.private_bytes_raw()) == (set_name, from_seed.private_bytes_raw())
        assert saber_kem.PublicKey.load(f"public.{format}", *named) == key.public_key()
        for ciphertext in ("ciphertext.raw", "ciphertext.hex"):
            flags = ["--key", f"private.{format}", "--ciphertext", ciphertext]
            assert main(["decaps", *flags, *(f"--set={name}" for name in named)]) == 0
            assert capfd.readouterr().out == files["secret.hex"].decode()
