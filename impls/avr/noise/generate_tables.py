"""The tables of the XMEGA's sampler and software AES."""

from generating import aes_double, aes_sbox, write
from generating_rlwe import Ring, byte_planes, flash_table, for_each_ring


def sampler_tables(ring: Ring) -> str:
    """The Knuth-Yao tree. Here the first table takes the sign as well, and gives a residue."""
    return (
        flash_table("lb_rlwe_first_table", byte_planes(ring.signed_first_table), paged=True)
        + flash_table("lb_rlwe_second_table", ring.second_table)
        + flash_table("lb_rlwe_columns", ring.columns)
    )


write("tree.c", '#include "lb_common.h"\n' + for_each_ring(sampler_tables))
write(
    "aes_bytes.c",
    '#include "lb_common.h"\n\n/* The S-box, then the double of each byte. */\n'
    + flash_table("lb_aes_bytes", [*aes_sbox(), *map(aes_double, range(256))], paged=True),
)
