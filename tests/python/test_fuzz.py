import sys
from pathlib import Path

from tests.fuzzing import run_fuzzer

FUZZER = Path(__file__).with_name("fuzz_readers.py")


def fuzz(*python, runs=10000):
    Path("corpus").mkdir()
    return run_fuzzer(sys.executable, *python, "corpus", "-seed=1", f"-runs={runs}")


def test_a_short_seeded_run_finds_nothing(scratch, long_run):
    runs = 10000 if long_run else 1500
    done = fuzz(FUZZER, runs=runs)
    assert done.returncode == 0, done.stdout + done.stderr[-2000:]
    assert f"Done {runs} runs" in done.stderr


def test_it_finds_a_planted_fault(scratch):
    """Without its guard, the PEM reader lets the error of the base64 decoder through."""
    plant = (
        "import runpy, saber_kem._pem as pem; pem.ValueError = KeyError; "
        f"runpy.run_path({str(FUZZER)!r}, run_name='__main__')"
    )
    done = fuzz("-c", plant)
    assert done.returncode != 0 and "decode_body" in done.stdout
