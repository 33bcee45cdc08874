"""Starts a libFuzzer program from a test."""

import subprocess

# libFuzzer limits its peak memory, and Linux carries that peak over an exec. So a small shell
# forks it: a worker of the long tests has used more than the limit.
FORKED = ["sh", "-c", '"$@"; exit $?', "sh"]


def run_fuzzer(*line, **options):
    return subprocess.run(
        [*FORKED, *line], capture_output=True, text=True, errors="replace", check=False, **options
    )
