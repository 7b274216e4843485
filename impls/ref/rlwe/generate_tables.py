"""The constant tables of the portable Ring-LWE."""

from generating import c_array, write
from generating_rlwe import Ring, for_each_ring


def montgomery(ring: Ring, name: str, values: list[int]) -> str:
    """Factors for `lb_rlwe_multiply`."""
    factors = [ring.centred(value << 16) for value in values]
    return c_array(f"const LB_ROM int16_t {name}[LB_RLWE_N]", factors, 4).replace("0x-", "-0x")


def transform_tables(ring: Ring) -> str:
    """The twiddles of both directions."""
    return montgomery(ring, "lb_rlwe_twiddles", ring.twiddles) + montgomery(
        ring, "lb_rlwe_inverse_twiddles", ring.inverse_twiddles
    )


def sampler_tables(ring: Ring) -> str:
    """The Knuth-Yao tree."""
    tables = {"first": ring.first_table, "second": ring.second_table, "columns": ring.columns}
    return "".join(
        c_array(f"static const LB_ROM uint8_t tree_{name}[{len(table)}]", table, 2)
        for name, table in tables.items()
    )


def constant(ring: Ring) -> str:
    """The public polynomial."""
    return c_array("const LB_ROM uint16_t lb_rlwe_a[LB_RLWE_N] LB_ALIGNED", ring.a, 4)


write("twiddles.c", '#include "lb_rlwe_arithmetic.h"\n' + for_each_ring(transform_tables))
write("constant.c", '#include "lb_rlwe_kernels.h"\n' + for_each_ring(constant))
write("tree.h", '#include "lb_rlwe_kernels.h"\n' + for_each_ring(sampler_tables))
