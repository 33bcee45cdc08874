"""Builds and serves devices through make, as a user does."""

import subprocess

from saber_kem.device import Device
from tools import ROOT


def make(*arguments, script=b"", check=True):
    done = subprocess.run(["make", "-s", *arguments], cwd=ROOT, input=script, capture_output=True)
    assert not (check and done.returncode), done.stderr.decode()
    return done


def build(program, board, *settings):
    done = make("firmware-elf", f"PROGRAM={program}", f"BOARD={board}", *settings)
    return ROOT / done.stdout.decode().strip()


def serve(*settings):
    return Device.spawn(
        ["make", "-s", "serve", *settings], cwd=ROOT, timeout=120, start_timeout=900
    )
