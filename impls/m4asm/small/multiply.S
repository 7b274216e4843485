/* void lb_small_multiply(uint16_t sums[64], const uint16_t matrix[64], const lb_small_tile *secret)
 * r0: read and written. r1, r2: read. All are word-aligned. Stack: 100 bytes. Constant time. */
#include "lb_m4_asm.inc"
#include "lb_m4_outer.inc"
#include "lb_small_expand.inc"

function lb_small_multiply
    enter_outer
    expand_secret
    add.w a_end, a, #16
    outer 16, from_square
    leave_outer
end_function lb_small_multiply
