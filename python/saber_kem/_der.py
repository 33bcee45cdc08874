"""Keys as SubjectPublicKeyInfo and PKCS#8, in Bouncy Castle's layout."""

import re
from typing import Annotated, NamedTuple

from cryptography.hazmat import asn1
from cryptography.x509 import ObjectIdentifier

from saber_kem import generated
from saber_kem._text import FormatError
from saber_kem.sets import ROUND_3, SETS, ParameterSet


class Algorithm(NamedTuple):
    """What an object identifier names."""

    params: ParameterSet
    secret_length: int = 32  # some of Bouncy Castle's cut the shared secret short

    @property
    def cuts_secrets(self) -> bool:
        return self.secret_length != 32


# Stored keys carry these: never change one.
OIDS = {Algorithm(SETS[name]): oid for name, oid in generated.OIDS.items()} | {
    Algorithm(params, length): f"1.3.6.1.4.1.22554.5.3.{3 * row + level}"
    for row, length in enumerate((16, 24))
    for level, params in enumerate(ROUND_3, 1)
}
_ALGORITHMS = {oid: algorithm for algorithm, oid in OIDS.items()}

# SEQUENCE { [version,] SEQUENCE { OID. Only PKCS#8 has the version.
_START = re.compile(rb"\x30(?:[\0-\x7f]|\x81.|\x82..)(\x02\x01.)?\x30.\x06", re.DOTALL)


@asn1.sequence
class _PublicKeyInfo:
    algorithm: list[asn1.TLV]
    key: asn1.BitString


@asn1.sequence
class _PublicKey:
    pk: bytes


@asn1.sequence
class _PrivateKeyInfo:
    version: int
    algorithm: list[asn1.TLV]
    key: bytes
    attributes: Annotated[asn1.SetOf[asn1.TLV] | None, asn1.Implicit(0)] = None
    public_key: Annotated[asn1.BitString | None, asn1.Implicit(1)] = None


# A private key's field holds OCTET STRING sk, or [0] IMPLICIT OCTET STRING seed, as ML-KEM's does.
SEED_BYTES = 96
_SEED_START = bytes([0x80, SEED_BYTES])


def begins_like_key(data: bytes) -> bool:
    """True even of a cut file. Of random raw keys, true of one in 2^32."""
    return bool(_START.match(data)) and (data[1] == 0x82 or len(data) < 260)


def encode(algorithm: Algorithm, key: bytes, *, private: bool) -> bytes:
    """A private key may be given as its seed."""
    oid = asn1.encode_der(ObjectIdentifier(OIDS[algorithm]))
    identifier = [asn1.decode_der(asn1.TLV, oid)]
    if private:
        nested = _SEED_START + key if len(key) == SEED_BYTES else asn1.encode_der(key)
        return asn1.encode_der(_PrivateKeyInfo(version=0, algorithm=identifier, key=nested))
    bits = asn1.BitString(asn1.encode_der(_PublicKey(pk=key)), 0)
    return asn1.encode_der(_PublicKeyInfo(algorithm=identifier, key=bits))


def decode(data: bytes) -> tuple[Algorithm, bytes, bool]:
    """The algorithm, the raw key or its seed, and whether it is private."""
    start = _START.match(data)
    if not start:
        raise FormatError("neither a SubjectPublicKeyInfo nor a PKCS#8 key")
    try:
        if start[1]:
            private = asn1.decode_der(_PrivateKeyInfo, data)
            if private.version not in (0, 1):
                raise FormatError(f"PKCS#8 version {private.version} is unknown")
            return _identify(private.algorithm), _key_or_seed(private.key), True
        public = asn1.decode_der(_PublicKeyInfo, data)
        algorithm = _identify(public.algorithm)
        if public.key.padding_bits():
            raise FormatError("the key is not a whole number of bytes")
        return algorithm, asn1.decode_der(_PublicKey, public.key.as_bytes()).pk, False
    except FormatError:
        raise
    except ValueError:
        raise FormatError(_diagnose(data)) from None


def _key_or_seed(nested: bytes) -> bytes:
    if nested.startswith(_SEED_START) and len(nested) == len(_SEED_START) + SEED_BYTES:
        return nested.removeprefix(_SEED_START)
    key = asn1.decode_der(bytes, nested)
    if len(key) == SEED_BYTES:
        raise FormatError(f"wrong length: {SEED_BYTES} bytes, but not tagged as a seed")
    return key


def _identify(identifier: list[asn1.TLV]) -> Algorithm:
    oid = identifier[0].parse(ObjectIdentifier).dotted_string
    if oid not in _ALGORITHMS:
        raise FormatError(f"not a Saber key: its algorithm is {oid}")
    if len(identifier) > 1:
        raise FormatError("the key's algorithm has parameters, and Saber takes none")
    return _ALGORITHMS[oid]


def _diagnose(data: bytes) -> str:
    start = 2 + (data[1] - 0x80 if data[1] > 0x80 else 0)
    announced = start + (int.from_bytes(data[2:start], "big") if start > 2 else data[1])
    if announced > len(data):
        return f"the key is cut short: {len(data)} of {announced} bytes of DER"
    if announced < len(data):
        return f"the key ends after {announced} of {len(data)} bytes of DER"
    return "the key's DER is damaged"
