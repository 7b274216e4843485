/* void lb_frodo_sample(uint16_t *words, size_t count)
 * r0: `count` entries, a multiple of 8, word-aligned, read and written. Stack: 36 bytes.
 *
 * Two samples to a register. A word w passes the table's entry T when w >> 1 > T, that is when
 * w > 2T + 1, which fits 16 bits. USUB16 compares and SEL picks, so no sample causes a branch. */
#include "lb_frodo_params.h"
#include "lb_m4_asm.inc"

words   .req r0
end     .req r1
limit   .req r2
passed  .req r3     /* how many entries a sample has passed if it passes this one */
scratch .req r12
zero    .req lr
word0   .req r4     /* pairs of uniform words */
word1   .req r5
word2   .req r6
word3   .req r7
size0   .req r8     /* and their magnitudes */
size1   .req r9
size2   .req r10
size3   .req r11

    .equ BOTH, 0x00010001

.macro compare uniform, magnitude, before
    usub16 scratch, limit, \uniform
    sel \magnitude, \before, passed
.endm

/* The magnitude, negated in the halves where the uniform word is odd. */
.macro sign uniform, magnitude
    and.w \uniform, \uniform, #BOTH
    usub16 scratch, zero, \magnitude
    usub16 \uniform, zero, \uniform
    sel \magnitude, \magnitude, scratch
.endm

function lb_frodo_sample
    cmp r1, #0
    it eq
    bxeq lr
    push {r4-r11, lr}
    add.w end, words, r1, lsl #1
    mov.w zero, #0
    .balign 4
1:  ldmia.w words, {word0-word3}
    .set PASSED, 0
    .irp entry, LB_FRODO_CDF
    .set PASSED, PASSED + BOTH
    movw limit, #2 * \entry + 1
    movt limit, #2 * \entry + 1
    mov.w passed, #PASSED
    .if PASSED == BOTH
    compare word0, size0, zero
    compare word1, size1, zero
    compare word2, size2, zero
    compare word3, size3, zero
    .else
    compare word0, size0, size0
    compare word1, size1, size1
    compare word2, size2, size2
    compare word3, size3, size3
    .endif
    .endr
    sign word0, size0
    sign word1, size1
    sign word2, size2
    sign word3, size3
    stmia.w words!, {size0-size3}
    cmp.w words, end
    bne.w 1b
    pop {r4-r11, pc}
end_function lb_frodo_sample
