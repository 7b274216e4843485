"""The constant tables of the portable AES and Keccak."""

from generating import aes_columns, c_array, keccak_round_constants, write

write(
    "aes_table.c",
    '#include "lb_aes_public.h"\n\n'
    + c_array("const LB_ROM uint32_t lb_aes_table[256]", aes_columns(), 8),
)
write(
    "keccak_constants.h",
    '#include "lb_common.h"\n\n'
    + c_array(
        "static const LB_ROM uint64_t keccak_round_constants[24]", keccak_round_constants(), 16
    ),
)
