"""Trivium, and the streams that FrodoKEM's Trivium variant (not standard) takes from it."""

# No tap is below position 66, so this many steps do not depend on each other.
_STEPS = 64
_MASK = 2**_STEPS - 1
_WARM_UP_BYTES = 1152 // 8


def keystream(key: bytes, iv: bytes, length: int) -> bytes:
    """For a key and an IV of 10 bytes each, in eSTREAM's byte order."""
    # Position p of a register of n bits is bit n - p, and is followed by its later contents.
    a, b, c = int.from_bytes(key, "little") << 13, int.from_bytes(iv, "little") << 4, 0b111
    output = bytearray()
    while len(output) < _WARM_UP_BYTES + length:
        x, y, z = a >> 93 - 66 ^ a, b >> 84 - 69 ^ b, c >> 111 - 66 ^ c
        output += ((x ^ y ^ z) & _MASK).to_bytes(_STEPS // 8, "little")
        x ^= (a >> 93 - 91 & a >> 93 - 92) ^ b >> 84 - 78
        y ^= (b >> 84 - 82 & b >> 84 - 83) ^ c >> 111 - 87
        z ^= (c >> 111 - 109 & c >> 111 - 110) ^ a >> 93 - 69
        a = (a | (z & _MASK) << 93) >> _STEPS
        b = (b | (x & _MASK) << 84) >> _STEPS
        c = (c | (y & _MASK) << 111) >> _STEPS
    return bytes(output[_WARM_UP_BYTES:][:length])


def stream(seed: bytes, index: int, length: int) -> bytes:
    """One of the streams of a 16-byte seed."""
    return keystream(seed[:10], seed[10:] + index.to_bytes(4, "little"), length)
