"""Saber in plain Python, to be read beside the specification.

This is the oracle for every other implementation here. It is slow and not constant time: never
give it a real key.
"""

from collections.abc import Callable, Sequence
from hashlib import sha3_256, sha3_512, sha256, sha512, shake_128
from struct import Struct
from typing import NamedTuple

from saber_kem.sets import Matrix, ParameterSet, find

N = 256
Poly = list[int]
Vector = list[Poly]
_DIGITS = Struct("<" + "H3x" * N)  # the low 16 bits of each 40

# The byte ranges of the XOF's output that Saber+ samples from, by rank.
GAPPED_RANGES = {
    2: [(0, 160), (168, 328), (336, 496), (504, 664)],
    3: [(0, 512), (584, 840)],
    4: [(0, 192), (264, 840)],
}


def hash_h(data: bytes) -> bytes:
    return sha3_256(data).digest()


def hash_g(data: bytes) -> bytes:
    return sha3_512(data).digest()


def xof(seed: bytes, length: int) -> bytes:
    return shake_128(seed).digest(length)


def aes_xof(seed: bytes, length: int) -> bytes:
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    return Cipher(algorithms.AES(seed), modes.CTR(bytes(16))).encryptor().update(bytes(length))


class Symmetric(NamedTuple):
    h: Callable[[bytes], bytes]
    g: Callable[[bytes], bytes]
    xof: Callable[[bytes, int], bytes]


def symmetric(params: ParameterSet) -> Symmetric:
    if params.symmetric == "90s":
        return Symmetric(lambda x: sha256(x).digest(), lambda x: sha512(x).digest(), aes_xof)
    return Symmetric(hash_h, hash_g, xof)


def pack(width: int, polys: Sequence[Poly]) -> bytes:
    return b"".join(
        sum(c % 2**width << width * i for i, c in enumerate(poly)).to_bytes(32 * width, "little")
        for poly in polys
    )


def unpack(width: int, data: bytes) -> Vector:
    size = 32 * width
    numbers = (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
    return [[number >> width * i & 2**width - 1 for i in range(N)] for number in numbers]


def centre(width: int, poly: Poly) -> Poly:
    half = 2 ** (width - 1)
    return [(c + half) % 2**width - half for c in poly]


def multiply(a: Poly, b: Poly) -> Poly:
    """The product modulo x^256 + 1 and 2^13, through one long integer product at x = 2^40."""

    def evaluate(poly: Poly) -> int:
        return int.from_bytes(_DIGITS.pack(*[c % 2**13 for c in poly]), "little")

    product = (evaluate(a) * evaluate(b)).to_bytes(2 * _DIGITS.size, "little")
    low, high = _DIGITS.iter_unpack(product)
    return [(x - y) % 2**13 for x, y in zip(low, high, strict=True)]


def inner_product(a: Vector, b: Vector) -> Poly:
    products = [multiply(x, y) for x, y in zip(a, b, strict=True)]
    return [sum(column) % 2**13 for column in zip(*products, strict=True)]


def rounded_product(
    matrix: list[Vector], s: Vector, *, transposed: bool, q_bits: int = 13
) -> Vector:
    rows = [list(column) for column in zip(*matrix, strict=True)] if transposed else matrix
    h1 = 2 ** (q_bits - 11)
    return [[(c + h1) % 2**q_bits >> q_bits - 10 for c in inner_product(row, s)] for row in rows]


def expand_matrix(params: ParameterSet, seed: bytes) -> list[Vector]:
    stream = symmetric(params).xof(seed, 840 * 8)  # the most: eight pairs, of five blocks each
    size = 32 * params.q_bits

    def entry(i: int, j: int) -> bytes:
        k = params.rank * i + j
        if params.matrix is Matrix.PLAIN:
            return stream[size * k : size * (k + 1)]
        if params.matrix is Matrix.INDEXED:
            return xof(seed + bytes([i, j]), 416)
        pair = stream[840 * (k // 2) :]
        return pair[504:840] + pair[424:504] if k % 2 else pair[:416]

    indices = range(params.rank)
    return [[unpack(params.q_bits, entry(i, j))[0] for j in indices] for i in indices]


def expand_secret(params: ParameterSet, seed: bytes, *, gapped: bool) -> Vector:
    stream = symmetric(params).xof(seed, 840)
    if params.uniform:
        return [centre(2, fields) for fields in unpack(2, stream[: 64 * params.rank])]
    if gapped:
        stream = b"".join(stream[start:end] for start, end in GAPPED_RANGES[params.rank])
    half = params.mu // 2
    return [
        [(field % 2**half).bit_count() - (field >> half).bit_count() for field in fields]
        for fields in unpack(params.mu, stream[: 32 * params.mu * params.rank])
    ]


def encrypt(params: ParameterSet, pk: bytes, message: bytes, seed: bytes) -> bytes:
    b, matrix = unpack(10, pk[:-32]), expand_matrix(params, pk[-32:])
    s = expand_secret(params, seed, gapped=params.gapped_encrypt)
    b_prime = rounded_product(matrix, s, transposed=params.transposed_encrypt, q_bits=params.q_bits)
    cm = [
        (v + params.cm_rounding - 512 * bit) % 1024 >> 10 - params.t_bits
        for v, bit in zip(inner_product(b, s), unpack(1, message)[0], strict=True)
    ]
    return pack(10, b_prime) + pack(params.t_bits, [cm])


def decrypt(params: ParameterSet, s: Vector, ct: bytes) -> bytes:
    split = 320 * params.rank
    b_prime, [cm] = unpack(10, ct[:split]), unpack(params.t_bits, ct[split:])
    h2 = 256 - 2 ** (9 - params.t_bits) + params.cm_rounding
    bits = [
        (v + h2 - (c << 10 - params.t_bits)) % 1024 >> 9
        for v, c in zip(inner_product(b_prime, s), cm, strict=True)
    ]
    return pack(1, [bits])


def split_secret_key(params: ParameterSet, sk: bytes) -> tuple[Vector, bytes, bytes, bytes]:
    """s, pk, H(pk) and z."""
    fields = unpack(params.secret_bits, sk[: params.secret_bytes])
    s = [centre(params.secret_bits, poly) for poly in fields]
    return s, params.public_part(sk), sk[-64:-32], sk[-32:]


def _require(**lengths: tuple[bytes, int]) -> None:
    for name, (value, length) in lengths.items():
        if len(value) != length:
            raise ValueError(f"{name} must be {length} bytes long, not {len(value)}")


def keygen(set: str | ParameterSet, coins: bytes) -> tuple[bytes, bytes]:
    """(pk, sk) from the 96 coins d, σ and z."""
    params = find(set)
    h, _, expand = symmetric(params)
    _require(coins=(coins, 96))
    d, sigma, z = coins[:32], coins[32:64], coins[64:]
    seed = expand(d, 32)
    s = expand_secret(params, sigma, gapped=params.gapped_keygen)
    matrix = expand_matrix(params, seed)
    b = rounded_product(matrix, s, transposed=not params.transposed_encrypt, q_bits=params.q_bits)
    pk = pack(10, b) + seed
    return pk, pack(params.secret_bits, s) + pk + h(pk) + z


def encaps(set: str | ParameterSet, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
    """(shared secret, ciphertext) from 32 coins."""
    params = find(set)
    h, g, _ = symmetric(params)
    _require(pk=(pk, params.pk_bytes), coins=(coins, 32))
    message = h(coins)
    derived = g(message + h(pk))
    ct = encrypt(params, pk, message, derived[32:])
    return h(derived[:32] + h(ct)), ct


def decaps(set: str | ParameterSet, sk: bytes, ct: bytes) -> bytes:
    params = find(set)
    h, g, _ = symmetric(params)
    _require(sk=(sk, params.sk_bytes), ct=(ct, params.ct_bytes))
    s, pk, pk_hash, _ = split_secret_key(params, sk)
    message = decrypt(params, s, ct)
    derived = g(message + pk_hash)
    if encrypt(params, pk, message, derived[32:]) != ct:
        return rejection_key(sk, ct, params)
    return h(derived[:32] + h(ct))


def rejection_key(sk: bytes, ct: bytes, set: str | ParameterSet = "saber") -> bytes:
    """What decapsulation gives for a ciphertext that encapsulation did not make."""
    h = symmetric(find(set)).h
    return h(sk[-32:] + h(ct))


class Trace(NamedTuple):
    """The values within one exchange, in the order in which they arise."""

    seed_a: bytes
    A: list[Vector]
    s: Vector
    b: Vector
    pk: bytes
    sk: bytes
    m: bytes
    r: bytes  # the seed of s'
    s_prime: Vector
    b_prime: Vector
    cm: Poly
    ct: bytes
    ss: bytes


def trace(set: str | ParameterSet, keygen_coins: bytes, encaps_coins: bytes) -> Trace:
    params = find(set)
    h, g, _ = symmetric(params)
    pk, sk = keygen(params, keygen_coins)
    ss, ct = encaps(params, pk, encaps_coins)
    m, split = h(encaps_coins), 320 * params.rank
    r = g(m + h(pk))[32:]
    return Trace(
        seed_a=pk[-32:],
        A=expand_matrix(params, pk[-32:]),
        s=split_secret_key(params, sk)[0],
        b=unpack(10, pk[:split]),
        pk=pk,
        sk=sk,
        m=m,
        r=r,
        s_prime=expand_secret(params, r, gapped=params.gapped_encrypt),
        b_prime=unpack(10, ct[:split]),
        cm=unpack(params.t_bits, ct[split:])[0],
        ct=ct,
        ss=ss,
    )
