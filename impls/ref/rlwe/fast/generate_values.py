"""The sampler's first table with the sign and the reduction folded in."""

from generating import c_array, write
from generating_rlwe import Ring, for_each_ring


def values(ring: Ring) -> str:
    """For each first byte, the reduced value, or 0x8000 if the walk goes on."""
    table = [min(value, 0x8000) for value in ring.signed_first_table]
    return c_array("static const uint16_t first_values[256]", table, 4)


write("values.h", '#include "lb_rlwe_kernels.h"\n' + for_each_ring(values))
