/* void lb_howe_row_times_matrix(uint16_t sums[8], const uint16_t *row, const uint16_t *matrix)
 * sums += row (1 x n) * matrix (n x 8), as in section 4.3 of Howe et al. (TCHES 2018): the eight
 * sums stay in registers, and one entry of the row meets a whole row of the matrix.
 * r0: 16 bytes, read and written. r1, r2: word-aligned, read. Stack: 40 bytes. Constant time.
 *
 * The low half of a product depends only on the low halves of its factors, so MLA takes two
 * entries in a register as the lower one, and a shift brings down the other. */
#include "lb_frodo_params.h"
#include "lb_m4_asm.inc"

sums    .req r0
entries .req r0     /* two of the row */
row     .req r1
matrix  .req r2
end     .req r3
first   .req r12    /* four entries of the matrix */
second  .req lr
sum0    .req r4
sum1    .req r5
sum2    .req r6
sum3    .req r7
sum4    .req r8
sum5    .req r9
sum6    .req r10
sum7    .req r11

.macro each_sum move
    .set AT, 0
    .irp sum, sum0, sum1, sum2, sum3, sum4, sum5, sum6, sum7
    \move \sum, [sums, #AT]
    .set AT, AT + 2
    .endr
.endm

.macro four_products a, b, c, d
    ldmia.w matrix!, {first, second}
    mla \a, entries, first, \a
    lsr.w first, first, #16
    mla \b, entries, first, \b
    mla \c, entries, second, \c
    lsr.w second, second, #16
    mla \d, entries, second, \d
.endm

function lb_howe_row_times_matrix
    push {sums, r4-r11, lr}
    each_sum ldrh
    add.w end, row, #2 * LB_FRODO_N
    .balign 4
1:  ldr entries, [row], #4
    four_products sum0, sum1, sum2, sum3
    four_products sum4, sum5, sum6, sum7
    lsr.w entries, entries, #16
    four_products sum0, sum1, sum2, sum3
    four_products sum4, sum5, sum6, sum7
    cmp.w row, end
    bne.w 1b
    pop {sums}
    each_sum strh
    pop {r4-r11, pc}
end_function lb_howe_row_times_matrix
