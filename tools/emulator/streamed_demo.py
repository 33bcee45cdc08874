"""`make demo-2k`: the Python package agrees a key with firmware/programs/streamed.c."""

import hashlib
import io
import sys
from pathlib import Path

import saber_kem
from tools.emulator.emulator import BoardError
from tools.emulator.seed import fresh_seed, seed_address
from tools.emulator.small_chip import FLASH_BYTES, RAM_BYTES, SmallChip
from tools.meter.images import flash_content

KEYS_AT = 0x3300  # as in the board's memory.ld


class Server:
    """It knows the chip's public key, and the chip knows its."""

    def __init__(self, chip_key: "saber_kem.PublicKey") -> None:
        self.private_key = saber_kem.PrivateKey.generate("saber")
        self._secret, ciphertext = chip_key.encapsulate()
        self._unsent, self._received = io.BytesIO(ciphertext), b""
        self.key = b""

    def answer(self, line: bytes) -> bytes:
        match line.decode().split():
            case ["ct", piece]:
                self._received += bytes.fromhex(piece)
            case ["need", count]:
                return self._unsent.read(int(count, 16))
            case ["ok", check]:
                secrets = self.private_key.decapsulate(self._received) + self._secret
                derived = hashlib.sha3_512(secrets).digest()
                if derived[32:].hex() != check:
                    raise BoardError("the chip has another key")
                self.key = derived[:32]
            case _:
                raise BoardError(f"the chip said: {line.decode()}")
        return b""


def provision(image: Path) -> tuple[SmallChip, Server]:
    """Writes new keys to the chip's flash, and a one-time seed to its RAM."""
    chip_key = saber_kem.PrivateKey.generate("saber")
    server = Server(chip_key.public_key())
    keys = chip_key.private_bytes_raw() + server.private_key.public_key().public_bytes_raw()
    chip = SmallChip(flash_content(image).ljust(KEYS_AT, b"\xff") + keys)
    chip.write_ram(seed_address(image), fresh_seed())
    return chip, server


def main(image: Path) -> None:
    chip, server = provision(image)
    chip.run(server.answer)
    flash = len(flash_content(image))
    print(f"an emulated RV32EC chip and the server agree on {server.key.hex()}")
    print(f"RAM: {chip.ram_used():,} of {RAM_BYTES:,} bytes")
    print(
        f"flash: {flash:,} bytes of program, {FLASH_BYTES - KEYS_AT:,} for keys, of {FLASH_BYTES:,}"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
