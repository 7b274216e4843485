/* void lb_howe_row_times_matrix(uint16_t sums[8], const uint16_t *row, const uint16_t *matrix)
 * sums += row (1 x n) * matrix (n x 8), as in section 4.3 of Howe et al. (TCHES 2018): the eight
 * sums stay in registers, and one entry of the row meets a whole row of the matrix.
 * r0: 16 bytes, read and written. r1, r2: word-aligned, read. Stack: 40 bytes. Constant time.
 *
 * The low half of a product depends only on the low halves of its factors, so MLA takes two
 * entries in a register as the lower one, and a shift brings down the other. */
/* clang-format off */
#include "lb_frodo_params.h"
#include "lb_m4_asm.inc"

sums    .req r0
entries .req r0     /* two of the row */
row     .req r1
matrix  .req r2
end     .req r3
first   .req r12    /* four entries of the matrix */
second  .req lr

.macro each_sum move
    .set AT, 0
    .irp sum, r4, r5, r6, r7, r8, r9, r10, r11
    \move \sum, [sums, #AT]
    .set AT, AT + 2
    .endr
.endm

.macro four_products sum0, sum1, sum2, sum3
    ldmia.w matrix!, {first, second}
    mla \sum0, entries, first, \sum0
    lsr.w first, first, #16
    mla \sum1, entries, first, \sum1
    mla \sum2, entries, second, \sum2
    lsr.w second, second, #16
    mla \sum3, entries, second, \sum3
.endm

function lb_howe_row_times_matrix
    push {sums, r4-r11, lr}
    each_sum ldrh
    add.w end, row, #2 * LB_FRODO_N
    .balign 4
1:  ldr entries, [row], #4
    four_products r4, r5, r6, r7
    four_products r8, r9, r10, r11
    lsr.w entries, entries, #16
    four_products r4, r5, r6, r7
    four_products r8, r9, r10, r11
    cmp.w row, end
    bne.w 1b
    pop {sums}
    each_sum strh
    pop {r4-r11, pc}
end_function lb_howe_row_times_matrix
