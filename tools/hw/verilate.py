"""Lints the RTL and builds its simulators with Verilator."""

import argparse
import subprocess
import sys

from tools.hw import configurations, sources


def lint(config: str) -> int:
    command = ["verilator", "--lint-only", "-Wall", "--top-module", "saber_coprocessor"]
    return subprocess.run([*command, f'-GConfig="{config}"', *sources()]).returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["lint"])
    parser.add_argument("configs", nargs="+", choices=configurations())
    sys.exit(max(map(lint, parser.parse_args().configs)))


if __name__ == "__main__":
    main()
