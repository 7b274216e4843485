/* void lb_frodo_sample(uint16_t *words, size_t count)
 * r0: `count` entries, a multiple of 8, word-aligned, read and written. Stack: 36 bytes.
 *
 * Two samples to a register. A word w passes the table's entry T when w >> 1 > T, that is when
 * w > 2T + 1, which fits 16 bits. USUB16 compares and SEL picks, so nothing branches on a sample. */
/* clang-format off */
#include "lb_frodo_params.h"
#include "lb_m4_asm.inc"

words   .req r0
end     .req r1
limit   .req r2
passed  .req r3     /* how many entries a sample has passed if it passes this one */
scratch .req r12
zero    .req lr
/* r4-r7 hold the uniform words, and r8-r11 their magnitudes. */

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
1:  ldmia.w words, {r4-r7}
    .set PASSED, 0
    .irp entry, LB_FRODO_CDF
    .set PASSED, PASSED + BOTH
    movw limit, #2 * \entry + 1
    movt limit, #2 * \entry + 1
    mov.w passed, #PASSED
    .if PASSED == BOTH
    compare r4, r8, zero
    compare r5, r9, zero
    compare r6, r10, zero
    compare r7, r11, zero
    .else
    compare r4, r8, r8
    compare r5, r9, r9
    compare r6, r10, r10
    compare r7, r11, r11
    .endif
    .endr
    sign r4, r8
    sign r5, r9
    sign r6, r10
    sign r7, r11
    stmia.w words!, {r8-r11}
    cmp.w words, end
    bne.w 1b
    pop {r4-r11, pc}
end_function lb_frodo_sample
