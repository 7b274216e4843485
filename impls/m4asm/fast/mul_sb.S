/* void lb_frodo_mul_sb(uint16_t c[64], const uint16_t *sp, const uint16_t *b)
 * r0: 8 x 8, read and written. r1: 8 x n, read. r2: n x 8, read. Stack: 108 bytes. */
#include "lb_frodo_params.h"
#include "lb_m4_asm.inc"
#include "lb_m4_outer.inc"

columns .req r4     /* of S': the next eight, and their end */
stop    .req r5
rows    .req r6     /* walks down those columns */

function lb_frodo_mul_sb
    enter_outer
    mov columns, r1
    mov a, r2
    add.w stop, columns, #2 * LB_FRODO_N
1:  mov rows, columns
    adds columns, #16
    push {columns, stop}
    load_secret rows
    add.w a_end, a, #16
    outer 16, from_square
    subs out, #16
    adds a, #7 * 16
    pop {columns, stop}
    cmp columns, stop
    bne.w 1b
    leave_outer
end_function lb_frodo_mul_sb
