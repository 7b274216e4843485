"""The tables of avr-lut, avr-lut2017 and avr-montgomery."""

from generating import write
from generating_rlwe import Ring, byte_planes, flash_table, for_each_ring


def factors(ring: Ring, radix: int) -> str:
    """The twiddles in the order of their use. The inverse's last layer also divides by n."""
    layers = (2**i for i in range(ring.n.bit_length() - 2, 0, -1))
    inverse = [w for first in layers for w in ring.inverse_twiddles[first : 2 * first]]
    inverse += [w * pow(ring.n, -1, ring.q) for w in (ring.inverse_twiddles[1], 1)]
    return "".join(
        flash_table(f"lb_rlwe_{name}_factors", [w * radix % ring.q for w in table], bits=16)
        for name, table in (("forward", ring.twiddles[1:]), ("inverse", inverse))
    )


def twiddle_tables(ring: Ring) -> str:
    """In the form that the chosen reduction takes."""
    return (
        f"#if defined(LB_AVR_MONTGOMERY)\n{factors(ring, 2**16)}#else\n{factors(ring, 1)}#endif\n"
    )


def reduction_tables(ring: Ring) -> str:
    """Residues of byte 2; of byte 3 with the bits above q's width; and of byte 3 alone."""
    width = ring.q.bit_length()
    top_values, middle_values = 2 ** (2 * (width + 1) - 24), 2 ** (17 - width)
    tables = (
        [byte << 16 for byte in range(256)],
        [
            middle << width | top << 24
            for middle in range(middle_values)
            for top in range(top_values)
        ],
        [byte << 24 for byte in range(256)],
    )
    return "".join(
        flash_table(f"lb_rlwe_lut{i}", byte_planes([x % ring.q for x in table]), paged=True)
        for i, table in enumerate(tables, 1)
    )


write("twiddles.c", '#include "lb_common.h"\n' + for_each_ring(twiddle_tables))
write("lut_tables.c", '#include "lb_common.h"\n' + for_each_ring(reduction_tables))
