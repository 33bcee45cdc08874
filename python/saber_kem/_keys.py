"""Key objects. They never change, so threads may share them."""

import hashlib
import hmac
import operator
import os
from collections.abc import Iterable
from typing import ClassVar, NoReturn, Self, SupportsIndex

from saber_kem import _formats, _native, _storage
from saber_kem._batch import Bytes, joined, listed, split, steps
from saber_kem._contents import Contents, Kind
from saber_kem._der import Algorithm
from saber_kem._formats import Format
from saber_kem._storage import Output, PathLike
from saber_kem.sets import ParameterSet, find


def fingerprint(pk: bytes) -> str:
    return hashlib.sha3_256(pk).hexdigest()


def _check_private_key(set_name: str, sk: bytes) -> None:
    """Only its stored hash tells a 90s key from one of the same set with SHA-3."""
    try:
        _native.check_secret_key(set_name, "fast", sk)
    except ValueError as error:
        twin = set_name.removesuffix("-90s") if "-90s" in set_name else f"{set_name}-90s"
        try:
            _native.check_secret_key(twin, "fast", sk)
        except ValueError:
            raise error from None
        raise ValueError(f"{error}: it is a key of {twin}, not of {set_name}") from None


class _Key:
    __slots__ = ("_algorithm", "_cut", "_data", "_set")
    _KIND: ClassVar[Kind]

    def __init__(self, algorithm: Algorithm, data: Bytes) -> None:
        """Not for users, who call `from_bytes`, `load` or the like."""
        self._algorithm = algorithm
        self._set = algorithm.params.name
        self._cut = algorithm.secret_length
        self._data = bytes(memoryview(data))

    @classmethod
    def from_bytes(cls, set: str | ParameterSet, data: Bytes) -> Self:
        """From the specification's bytes."""
        return cls(Algorithm(find(set)), data)

    @classmethod
    def decode(cls, data: Bytes | str, set: str | ParameterSet | None = None) -> Self:
        """From the contents of a file: PEM or DER, or with `set` any other format."""
        data = data.encode() if isinstance(data, str) else bytes(memoryview(data))
        contents = _formats.decode(data, cls._KIND, None if set is None else find(set))
        return cls._from_contents(contents)

    @classmethod
    def _from_contents(cls, contents: Contents) -> Self:
        return cls(contents.algorithm, contents.data)

    @classmethod
    def load(cls, path: PathLike, set: str | ParameterSet | None = None) -> Self:
        params = None if set is None else find(set)
        with _storage.naming(path):
            return cls.decode(_storage.read(path, _formats.LIMIT), params)

    def encode(self, format: Format = "pem") -> bytes:
        return _formats.encode(Contents(self._KIND, self._algorithm, self._data), format)

    def save(self, path: PathLike, format: Format = "pem", *, force: bool = False) -> None:
        """Atomically. Without `force`, may raise FileExistsError."""
        self._write(path, self.encode(format), force)

    def _write(self, path: PathLike, data: bytes, force: bool) -> None:
        _storage.write(Output(path, [data], self._KIND is Kind.PRIVATE, lambda existing: force))

    @property
    def set(self) -> str:
        return self._set

    def fingerprint(self) -> str:
        """SHA3-256 of the raw public key, in hex."""
        return fingerprint(self._public_bytes())

    def _public_bytes(self) -> bytes:
        return self._data

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._algorithm == other._algorithm and hmac.compare_digest(self._data, other._data)

    def __hash__(self) -> int:
        return hash(self._public_bytes())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._set} {self.fingerprint()[:16]}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class PublicKey(_Key):
    __slots__ = ("_expanded",)
    _KIND = Kind.PUBLIC

    def __init__(self, algorithm: Algorithm, data: Bytes) -> None:
        super().__init__(algorithm, data)
        self._expanded = _native.expand_pk(self._set, "fast", self._data)

    def encapsulate(self) -> tuple[bytes, bytes]:
        """(shared secret, ciphertext), with coins from the operating system."""
        pair = _native.encaps_expanded(self._set, "fast", self._expanded, os.urandom(32))
        return pair if self._cut == 32 else (pair[0][: self._cut], pair[1])

    def encapsulate_batch(self, count: SupportsIndex) -> list[tuple[bytes, bytes]]:
        """As so many calls of `encapsulate`, but faster."""
        if (count := operator.index(count)) < 0:
            raise ValueError(f"the count is negative: {count}")
        size = self._algorithm.params.ct_bytes
        pairs: list[tuple[bytes, bytes]] = []
        for step in steps(count):
            secrets, ciphertexts = _native.encaps_expanded_batch(
                self._set, "fast", self._expanded, os.urandom(32 * len(step)), len(step)
            )
            pairs += zip(split(secrets, 32, self._cut), split(ciphertexts, size), strict=True)
        return pairs

    def prepared_bytes(self) -> bytes:
        """For a device's flash and saber/prepared.h."""
        return _native.prepare_pk(self._set, "fast", self._data)

    def public_bytes_raw(self) -> bytes:
        return self._data

    def __reduce__(self) -> tuple[object, ...]:
        return self.decode, (self.encode("der"),)


class PrivateKey(_Key):
    """Whichever way one is made, its range and its stored H(pk) are checked."""

    __slots__ = ("_expanded", "_public", "_seed")
    _KIND = Kind.PRIVATE

    def __init__(self, algorithm: Algorithm, data: Bytes) -> None:
        super().__init__(algorithm, data)
        _check_private_key(self._set, self._data)
        self._expanded = _native.expand_sk(self._set, "fast", self._data)
        self._public: PublicKey | None = None
        self._seed: bytes | None = None

    @classmethod
    def _from_contents(cls, contents: Contents) -> Self:
        key = cls(contents.algorithm, contents.data)
        key._seed = contents.seed
        return key

    @classmethod
    def generate(cls, set: str | ParameterSet = "saber") -> Self:
        """With coins from the operating system."""
        return cls.from_seed(set, os.urandom(96))

    @classmethod
    def from_seed(cls, set: str | ParameterSet, coins: Bytes) -> Self:
        """The same 96 coins always give the same key."""
        key = cls.from_bytes(set, _native.keygen(set, "fast", coins)[1])
        key._seed = bytes(memoryview(coins))
        return key

    def seed(self) -> bytes:
        """The 96 coins that make this key. One that was read in full does not know them."""
        if self._seed is None:
            raise ValueError("this key was read in full, and its seed cannot be found from that")
        return self._seed

    def encode(self, format: Format = "pem", *, as_seed: bool = False) -> bytes:
        seed = self.seed() if as_seed else None
        return _formats.encode(Contents(self._KIND, self._algorithm, self._data, seed=seed), format)

    def save(
        self, path: PathLike, format: Format = "pem", *, force: bool = False, as_seed: bool = False
    ) -> None:
        """Atomically, with mode 600. Without `force`, may raise FileExistsError."""
        self._write(path, self.encode(format, as_seed=as_seed), force)

    def public_key(self) -> PublicKey:
        if self._public is None:
            self._public = PublicKey(self._algorithm, self._public_bytes())
        return self._public

    def decapsulate(self, ciphertext: Bytes) -> bytes:
        """An altered ciphertext is no error: it gives an unrelated secret."""
        secret = _native.decaps_expanded(self._set, "fast", self._expanded, ciphertext)
        return secret if self._cut == 32 else secret[: self._cut]

    def decapsulate_batch(self, ciphertexts: Iterable[Bytes]) -> list[bytes]:
        """As `decapsulate` for each, but faster."""
        size, secrets = self._algorithm.params.ct_bytes, []
        for [some], count in joined(listed("ciphertexts", ciphertexts, size)):
            found = _native.decaps_expanded_batch(self._set, "fast", self._expanded, some, count)
            secrets += split(found, 32, self._cut)
        return secrets

    def private_bytes_raw(self) -> bytes:
        return self._data

    def _public_bytes(self) -> bytes:
        return self._algorithm.params.public_part(self._data)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key is not pickled, lest it leak; use its encode method")
