"""Writes the amalgamation or pqm4's directories, and prints their paths."""

import argparse
import sys
from pathlib import Path

from tools.package.amalgamation import BACK_END_OF, amalgamate
from tools.package.pqm4 import directories


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=["amalgamation", "pqm4"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--core", choices=BACK_END_OF)
    arguments = parser.parse_args()

    files = directories() if arguments.form == "pqm4" else amalgamate(arguments.core)
    for name, text in files.items():
        path = arguments.folder.expanduser() / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            sys.exit(f"cannot write {path}: {error.strerror}")
        print(path)


if __name__ == "__main__":
    main()
