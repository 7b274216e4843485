/* void lb_m4_outer(uint16_t *bp, const uint16_t *tile, size_t width, const uint16_t *sp)
 * bp (8 x width) += sp (8 x 8) * the transpose of tile (width x 8); `width` is even and not 0.
 * r0: rows n entries apart, read and written. r1: read. r3: rows n entries apart, read.
 * All are word-aligned. Stack: 100 bytes. */
#include "lb_frodo_params.h"
#include "lb_m4_asm.inc"
#include "lb_m4_outer.inc"

.macro from_columns
    ldr.w left1, [a, #4]
    ldr.w left2, [a, #8]
    ldr.w left3, [a, #12]
    ldr.w right0, [a, #16]
    ldr.w right1, [a, #20]
    ldr.w right2, [a, #24]
    ldr.w right3, [a, #28]
    ldr left0, [a], #32
    ldr low, [out], #4
.endm

function lb_m4_outer
    enter_outer
    add.w a_end, a, r2, lsl #4
    load_secret r3
    outer (2 * LB_FRODO_N), from_columns
    leave_outer
end_function lb_m4_outer
