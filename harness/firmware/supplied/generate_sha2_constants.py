"""SHA-2's constants: fractional parts of roots of the first primes (FIPS 180-4, section 4.2)."""

from decimal import Decimal, getcontext

from generating import c_array, write

getcontext().prec = 60
PRIMES = [p for p in range(2, 410) if all(p % d for d in range(2, p))]


def fractions(primes: list[int], degree: int) -> list[int]:
    """The first 64 bits after the point."""
    return [int(Decimal(p) ** (Decimal(1) / degree) * 2**64) % 2**64 for p in primes]


rounds, first, second = fractions(PRIMES, 3), fractions(PRIMES[:8], 2), fractions(PRIMES[8:16], 2)
tables = [
    (32, "sha2_rounds_32", [k >> 32 for k in rounds[:64]]),
    (64, "sha2_rounds_64", rounds),
    (32, "sha224_start", [h % 2**32 for h in second]),
    (32, "sha256_start", [h >> 32 for h in first]),
    (64, "sha384_start", second),
    (64, "sha512_start", first),
]
arrays = (c_array(f"static const LB_ROM uint{b}_t {name}[]", v, b // 4) for b, name, v in tables)
write("sha2_constants.h", '#include "lb_common.h"\n\n' + "".join(arrays))
