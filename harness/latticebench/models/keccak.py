"""Keccak-f[1600], straight from FIPS 202."""

import struct

_MASK = 2**64 - 1


def _rotate(lane: int, bits: int) -> int:
    return (lane << bits % 64 | lane >> -bits % 64) & _MASK


def permute(state: bytes) -> bytes:
    """The permutation of 200 bytes."""
    a, register = list(struct.unpack("<25Q", state)), 1
    for _ in range(24):
        parity = [a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20] for x in range(5)]
        a = [
            lane ^ parity[(i - 1) % 5] ^ _rotate(parity[(i + 1) % 5], 1) for i, lane in enumerate(a)
        ]
        x, y, moving = 1, 0, a[1]
        for t in range(24):
            x, y = y, (2 * x + 3 * y) % 5
            moving, a[x + 5 * y] = a[x + 5 * y], _rotate(moving, (t + 1) * (t + 2) // 2)
        a = [
            a[y + x] ^ ~a[y + (x + 1) % 5] & a[y + (x + 2) % 5]
            for y in range(0, 25, 5)
            for x in range(5)
        ]
        for j in range(7):
            a[0] ^= (register & 1) << (2**j - 1)
            register = register << 1 ^ (register >> 7) * 0x171
    return struct.pack("<25Q", *a)
