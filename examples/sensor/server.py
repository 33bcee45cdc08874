"""Talks to a sensor through a command, and prints the readings that are genuine."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from hashlib import sha3_256
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from saber_kem import PrivateKey

LABEL = b"saber-kem sensor 1"
LINE_LIMIT = 4096


class Server:
    """One wire. It keeps nothing that it would need after a restart."""

    def __init__(self, folder: Path, send: Callable[[str], object]) -> None:
        self._key = PrivateKey.load(folder / "server.pem")
        self._sensors = {path.stem: path.read_bytes() for path in folder.glob("*.sensor")}
        self._send = send
        self._challenged: tuple[str, X25519PrivateKey] | None = None
        self._session: tuple[str, ChaCha20Poly1305] | None = None
        self._latest = 0

    def handle(self, line: str) -> str | None:
        """The reading in a line, if any. Raises ValueError if it is malformed, forged or stale."""
        match line.split():
            case []:
                pass
            case ["hello", name]:
                self._challenge(name)
            case ["session", reply, ciphertext]:
                self._open_session(bytes.fromhex(reply), bytes.fromhex(ciphertext))
            case ["reading", nonce, sealed]:
                return self._open_reading(bytes.fromhex(nonce), bytes.fromhex(sealed))
            case _:
                raise ValueError(f"not a line of the protocol: {line.strip()[:60]!a}")
        return None

    def _challenge(self, name: str) -> None:
        if name not in self._sensors:
            raise ValueError(f"no sensor is named {name[:60]!a}")
        ephemeral = X25519PrivateKey.generate()
        self._challenged = name, ephemeral
        self._send(f"challenge {name} {ephemeral.public_key().public_bytes_raw().hex()}")

    def _open_session(self, reply: bytes, ciphertext: bytes) -> None:
        """A forgery gives an unrelated key, which shows at the first reading."""
        if not self._challenged:
            raise ValueError("no challenge is open")
        (name, ephemeral), self._challenged = self._challenged, None  # it serves once
        challenge = ephemeral.public_key().public_bytes_raw()
        said = self._key.public_key().public_bytes_raw() + challenge + reply + ciphertext
        key = sha3_256(
            self._sensors[name]
            + self._key.decapsulate(ciphertext)
            + ephemeral.exchange(X25519PublicKey.from_public_bytes(reply))
            + sha3_256(LABEL + said + name.encode()).digest()
        )
        self._session, self._latest = (name, ChaCha20Poly1305(key.digest())), 0

    def _open_reading(self, nonce: bytes, sealed: bytes) -> str:
        if not self._session:
            raise ValueError("no session is open")
        name, cipher = self._session
        try:
            value = int.from_bytes(cipher.decrypt(nonce, sealed, None), "little", signed=True)
        except InvalidTag:
            raise ValueError("the reading or its session is not genuine") from None
        number = int.from_bytes(nonce, "little")
        if number <= self._latest:
            raise ValueError("the reading is a replay")
        self._latest = number
        return f"{name}, reading {number}: {value / 100:.2f} C"


def serve(folder: Path, command: list[str]) -> bool:
    """True if there were readings, and no line was refused."""
    readings = refused = 0
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="latin-1"
    ) as wire:
        assert wire.stdout
        server = Server(folder, partial(print, file=wire.stdin, flush=True))
        for number, line in enumerate(iter(partial(wire.stdout.readline, LINE_LIMIT), ""), 1):
            try:
                if reading := server.handle(line):
                    print(reading, flush=True)
                    readings += 1
            except ValueError as error:
                print(f"line {number} refused: {error}", file=sys.stderr)
                refused += 1
    if not readings:
        print("the sensor gave no reading", file=sys.stderr)
    return readings > 0 and not refused


def provision(folder: Path, set_name: str, name: str) -> str:
    """Makes the keys that are missing, and gives what sensor.c needs of them."""
    server, sensor = folder / "server.pem", folder / f"{name}.sensor"
    if not server.exists():
        PrivateKey.generate(set_name).save(server)
    if not sensor.exists():
        sensor.touch(0o600)
        sensor.write_bytes(os.urandom(32))
    public_key = PrivateKey.load(server).public_key().public_bytes_raw()
    return (
        f'static const char sensor_name[] = "{name}";\n'
        f"static const uint8_t sensor_key[32] = {{{','.join(map(str, sensor.read_bytes()))}}};\n"
        f"static const uint8_t server_key[] = {{{','.join(map(str, public_key))}}};"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds server.pem, and NAME.sensor for each")
    parser.add_argument("command", nargs="*", help="speaks for the sensor; put -- before it")
    parser.add_argument("--provision", nargs=2, metavar=("SET", "NAME"), help=provision.__doc__)
    options = parser.parse_args()
    if bool(options.command) == bool(options.provision):
        parser.error("give either a command or --provision")
    try:
        if options.provision:
            print(provision(options.folder, *options.provision))
        elif not serve(options.folder, options.command):
            sys.exit(1)
    except (OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
