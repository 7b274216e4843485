"""FrodoKEM in its three versions, on whole matrices."""

import hashlib
from functools import lru_cache

import numpy as np
from Crypto.Cipher import AES
from Crypto.Hash import cSHAKE128, cSHAKE256
from numpy.typing import NDArray

from latticebench.schemes.frodo import Frodo, trivium

Matrix = NDArray[np.uint16]

_CDF = {
    640: [4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766],
    976: [5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766],
    1344: [9142, 23462, 30338, 32361, 32725, 32765],
}
_CDF_640_ROUND1 = [4727, 13584, 20864, 26113, 29434, 31278, 32176, 32560, 32704, 32751, 32764]


def words(data: bytes) -> Matrix:
    """Little-endian 16-bit numbers."""
    return np.frombuffer(data, "<u2")


def to_bytes(matrix: Matrix) -> bytes:
    """Row after row, little-endian."""
    return matrix.astype("<u2").tobytes()


def _xof(bits: int, data: bytes, length: int, domain: int | None) -> bytes:
    if domain is None:
        return (hashlib.shake_128 if bits == 128 else hashlib.shake_256)(data).digest(length)
    new = cSHAKE128.new if bits == 128 else cSHAKE256.new
    return new(data, domain.to_bytes(2, "little")).read(length)


def _hash(p: Frodo, data: bytes, length: int, domain: int) -> bytes:
    return _xof(128 if p.n == 640 else 256, data, length, domain if p.version == "round1" else None)


@lru_cache(maxsize=4)
def generate_a(p: Frodo, seed: bytes) -> Matrix:
    """The public matrix, not reduced."""
    if p.generator == "AES":
        blocks = np.zeros((p.n, p.n), np.uint16)
        blocks[:, 0::8] = np.arange(p.n)[:, None]
        blocks[:, 1::8] = np.arange(0, p.n, 8)
        data = AES.new(seed, AES.MODE_ECB).encrypt(to_bytes(blocks))
    elif p.generator == "Trivium":
        data = b"".join(trivium.stream(seed, i, 2 * p.n) for i in range(p.n))
    elif p.version == "round1":
        data = b"".join(_xof(128, seed, 2 * p.n, 256 + i) for i in range(p.n))
    else:
        data = b"".join(
            _xof(128, i.to_bytes(2, "little") + seed, 2 * p.n, None) for i in range(p.n)
        )
    return words(data).reshape(p.n, p.n)


def noise(p: Frodo, seed: bytes, *, encrypting: bool) -> Matrix:
    """The entries of S transposed and E, or of S', E' and E'', one after another."""
    lengths = [16 * p.n, 16 * p.n, 128] if encrypting else [16 * p.n, 16 * p.n]
    if p.version == "round1":
        first = 4 if encrypting else 1
        data = b"".join(_hash(p, seed, length, first + i) for i, length in enumerate(lengths))
    else:
        data = _hash(p, (b"\x96" if encrypting else b"\x5f") + seed, sum(lengths), 0)
    if p.generator == "Trivium":
        data = trivium.stream(data[:16], 0, len(data))
    cdf = _CDF_640_ROUND1 if (p.n, p.version) == (640, "round1") else _CDF[p.n]
    magnitude = np.searchsorted(cdf, words(data) >> 1)
    return np.where(words(data) & 1, -magnitude, magnitude).astype(np.uint16)


def pack(p: Frodo, matrix: Matrix) -> bytes:
    """The low bits of each entry, most significant first."""
    bits = np.unpackbits(matrix.astype(">u2").ravel().view(np.uint8)).reshape(-1, 16)
    return np.packbits(bits[:, 16 - p.log_q :]).tobytes()


def unpack(p: Frodo, data: bytes) -> Matrix:
    """The inverse of `pack`."""
    bits = np.unpackbits(np.frombuffer(data, np.uint8)).reshape(-1, p.log_q)
    return (bits @ (1 << np.arange(p.log_q))[::-1]).astype(np.uint16)


def keygen(p: Frodo, coins: bytes) -> tuple[bytes, bytes]:
    """pk and sk."""
    s, seed, z = coins[: p.secret_bytes], coins[p.secret_bytes : -16], coins[-16:]
    seed_a = _hash(p, z, 16, 0)
    st, e = np.split(noise(p, seed, encrypting=False), 2)
    pk = seed_a + pack(p, generate_a(p, seed_a) @ st.reshape(8, p.n).T + e.reshape(p.n, 8))
    pkh = b"" if p.version == "round1" else _hash(p, pk, p.secret_bytes, 0)
    return pk, s + pk + to_bytes(st) + pkh


def _encrypt(p: Frodo, pk: bytes, pkh: bytes, mu: bytes, salt: bytes) -> tuple[bytes, bytes, bytes]:
    """The ciphertext, k, and round 1's d."""
    round1, size = p.version == "round1", p.secret_bytes
    seeds = _hash(p, (pk if round1 else pkh) + mu + salt, p.seed_bytes + size * (1 + round1), 3)
    seed, k, d = seeds[: p.seed_bytes], seeds[p.seed_bytes :][:size], seeds[p.seed_bytes + size :]
    entries = noise(p, seed, encrypting=True)
    sp, ep = entries[: 16 * p.n].reshape(2, 8, p.n)
    bits, message = size // 8, int.from_bytes(mu, "little")
    digits = np.array([(message >> bits * i) % 2**bits for i in range(64)], np.uint16)
    v = (sp @ unpack(p, pk[16:]).reshape(p.n, 8)).ravel() + entries[16 * p.n :]
    c1 = pack(p, sp @ generate_a(p, pk[:16]) + ep)
    return c1 + pack(p, v + digits * np.uint16(2 ** (p.log_q - bits))) + d + salt, k, d


def _secret(p: Frodo, ct: bytes, k: bytes, d: bytes) -> bytes:
    return _hash(p, ct[: len(ct) - len(d)] + k + d, p.secret_bytes, 7)


def encaps(p: Frodo, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
    """ct and ss."""
    mu, salt = coins[: p.secret_bytes], coins[p.secret_bytes :]
    ct, k, d = _encrypt(p, pk, _hash(p, pk, p.secret_bytes, 0), mu, salt)
    return ct, _secret(p, ct, k, d)


def decaps(p: Frodo, sk: bytes, ct: bytes) -> bytes:
    """ss, or the rejection secret."""
    size, bits = p.secret_bytes, p.secret_bytes // 8
    s, pk, rest = sk[:size], sk[size:][: p.sizes["pk"]], sk[size + p.sizes["pk"] :]
    entries = unpack(p, ct[: p.log_q * (p.n + 8)])
    product = entries[:-64].reshape(8, p.n) @ words(rest[: 16 * p.n]).reshape(8, p.n).T
    shift = p.log_q - bits
    digits = ((entries[-64:] - product.ravel()).astype(int) + 2 ** (shift - 1) >> shift) % 2**bits
    mu = sum(int(digit) << bits * i for i, digit in enumerate(digits)).to_bytes(size, "little")
    again, k, d = _encrypt(p, pk, rest[16 * p.n :], mu, ct[len(ct) - p.salt_bytes :])
    return _secret(p, ct, k if again == ct else s, d)


def rejection_secret(p: Frodo, sk: bytes, ct: bytes) -> bytes:
    """What `decaps` gives for an invalid ciphertext. Only round 1 has to decrypt for that."""
    if p.version == "round1":
        return decaps(p, sk, ct)
    return _secret(p, ct, sk[: p.secret_bytes], b"")
