/* void lb_m4_outer(uint16_t *bp, const uint16_t *tile, size_t width, const uint16_t *sp)
 * bp (8 x width) += sp (8 x 8) * tile (8 x width); `width` is even and not 0.
 * r0: rows n entries apart, read and written. r1: read. r3: rows n entries apart, read.
 * All are word-aligned. Stack: 100 bytes. */
/* clang-format off */
#include "lb_m4_asm.inc"
#include "lb_m4_frodo.h"
#include "lb_m4_outer.inc"

function lb_m4_outer
    enter_outer
    add.w a_end, a, r2, lsl #1
    load_secret r3
    outer (2 * LB_FRODO_N), (2 * LB_M4_TILE)
    leave_outer
end_function lb_m4_outer
