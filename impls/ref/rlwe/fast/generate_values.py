"""The sampler's first table with the sign and the reduction folded in."""

from generating import c_array, write
from generating_rlwe import UNFINISHED, Ring, for_each_ring


def values(ring: Ring) -> str:
    """For each first byte, the reduced value, or 0x8000 if the walk goes on."""
    table = [
        0x8000 if x & UNFINISHED else s * x % ring.q for x in ring.first_table for s in (1, -1)
    ]
    return c_array("static const uint16_t first_values[256]", table, 4)


write("values.h", '#include "lb_rlwe_kernels.h"\n' + for_each_ring(values))
