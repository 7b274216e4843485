"""The transforms' factors (arithmetic.inc), seven for each node in the order of the passes."""

from generating import c_array, write
from generating_rlwe import Ring, for_each_ring


def tables(ring: Ring) -> str:
    """Both directions' tables."""

    def table(name: str, twiddles: list[int], nodes: list[int], *last: int) -> str:
        family = [k << depth | i for k in nodes for depth in range(3) for i in range(1 << depth)]
        factors = [
            ((w << 32) + ring.q // 2) // ring.q for w in [*(twiddles[k] for k in family), *last]
        ]
        return c_array(f"const uint32_t lb_rlwe_{name}_factors[{len(factors)}]", factors, 8)

    middle, last = range(ring.n // 64, ring.n // 32), range(ring.n // 8, ring.n // 4)
    scale = pow(ring.n, -1, ring.q)
    inverse = [0, ring.inverse_twiddles[1] * scale % ring.q, *ring.inverse_twiddles[2:]]
    return table("forward", ring.twiddles, [1, *middle, *last]) + table(
        "inverse", inverse, [*last, *middle, 1], scale
    )


write("twiddles.c", '#include "lb_rlwe_kernels.h"\n' + for_each_ring(tables))
