"""Reads a sensor's lines from standard input, and prints the readings that are genuine."""

import argparse
import sys
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from saber_kem import PrivateKey


class Server:
    def __init__(self, key: PrivateKey) -> None:
        self._key = key
        self._ciphertexts: set[bytes] = set()
        self._session: ChaCha20Poly1305 | None = None
        self._latest = 0

    def handle(self, line: str) -> str:
        """Says what the line held. Raises ValueError if it is malformed, altered or replayed."""
        match line.split():
            case ["session", ciphertext]:
                return self._open_session(bytes.fromhex(ciphertext))
            case ["reading", nonce, sealed]:
                return self._open_reading(bytes.fromhex(nonce), bytes.fromhex(sealed))
        raise ValueError(f"neither one session nor one reading: {line.strip()[:60]!a}")

    def _open_session(self, ciphertext: bytes) -> str:
        # An altered ciphertext gives an unrelated secret, which shows at the first reading.
        secret = self._key.decapsulate(ciphertext)
        if ciphertext in self._ciphertexts:
            raise ValueError("the session is a replay")
        self._ciphertexts.add(ciphertext)
        self._session, self._latest = ChaCha20Poly1305(secret), 0
        return f"session opened by a {self._key.set} ciphertext of {len(ciphertext)} bytes"

    def _open_reading(self, nonce: bytes, sealed: bytes) -> str:
        if not self._session:
            raise ValueError("no session is open")
        try:
            reading = self._session.decrypt(nonce, sealed, None)
        except InvalidTag:
            raise ValueError("the reading or its session was altered") from None
        number = int.from_bytes(nonce, "little")
        if number <= self._latest:
            raise ValueError("the reading is a replay")
        self._latest = number
        return f"reading {number}: {int.from_bytes(reading, 'little', signed=True) / 100:.2f} C"


def serve(key: PrivateKey) -> bool:
    """True if there were lines, and all were accepted."""
    server, accepted, refused = Server(key), 0, 0
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            if line.strip():
                print(server.handle(line.decode("latin-1")), flush=True)
                accepted += 1
        except ValueError as error:
            print(f"line {number} refused: {error}", file=sys.stderr)
            refused += 1
    if not accepted + refused:
        print("the sensor said nothing", file=sys.stderr)
    return accepted > 0 and not refused


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", type=Path, help="the server's private key")
    parser.add_argument(
        "--provision",
        metavar="SET",
        help="instead, make the key if there is none, and print its public half for sensor.c",
    )
    options = parser.parse_args()
    try:
        if options.provision and not options.key.exists():
            PrivateKey.generate(options.provision).save(options.key)
        key = PrivateKey.load(options.key)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    if options.provision:
        print(",".join(map(str, key.public_key().public_bytes_raw())))
    elif not serve(key):
        sys.exit(1)


if __name__ == "__main__":
    main()
