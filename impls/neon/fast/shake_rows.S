/* void lb_shake_rows(uint16_t a[2 * N], const lb_keccak_state states[2])
 *
 * Two rows of A, one in each half of the vector registers, where the states stay from the first
 * block to the last. Writes `a` and reads `states`. Stack: 64 bytes. */
#include "keccak.inc"
#include "lb_neon_shake.h"
#if defined(LB_NEON_SHA3)
#include "round_sha3.inc"
#else
#include "round_neon.inc"
#endif

row0     .req x0
states   .req x1
row1     .req x2
blocks   .req x3
constant .req x4

function lb_shake_rows
    push_vectors
    vector_load 0, states
    vector_load 1, states
    add row1, row0, #LB_SHAKE_ROW_BYTES
    mov blocks, #LB_SHAKE_ROW_BLOCKS
1:  vector_permute constant
    lanes_0_to_12 st, 0, row0
    lanes_0_to_12 st, 1, row1
    subs blocks, blocks, #1
#if LB_SHAKE_ROW_IS_CUT
    b.eq 2f
#endif
    lanes_13_to_20 st, 0, row0
    lanes_13_to_20 st, 1, row1
    b.ne 1b
2:  pop_vectors
    ret
end_function lb_shake_rows
