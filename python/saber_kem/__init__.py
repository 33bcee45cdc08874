"""The Saber key encapsulation mechanism.

key = saber_kem.PrivateKey.generate("saber")
secret, ciphertext = key.public_key().encapsulate()
assert key.decapsulate(ciphertext) == secret
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["PrivateKey", "PublicKey", "conformance", "device", "kat", "model", "raw", "sets"]

if TYPE_CHECKING:
    from saber_kem import conformance, device, kat, model, raw, sets
    from saber_kem._keys import PrivateKey, PublicKey

    __version__: str
else:
    # On demand, so that the model and the device client work where nothing has been compiled.
    def __getattr__(name: str) -> object:
        if name == "__version__":
            value = import_module("saber_kem._native").VERSION
        elif name in ("PrivateKey", "PublicKey"):
            value = getattr(import_module("saber_kem._keys"), name)
        elif name in __all__:
            value = import_module(f"saber_kem.{name}")
        else:
            raise AttributeError(f"module 'saber_kem' has no attribute {name!r}")
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
