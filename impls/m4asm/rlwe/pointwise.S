/* void lb_rlwe_pointwise(uint8_t out[2 N], const uint8_t a[2 N], const int16_t b[N],
 *                        const int16_t c[N])
 * r0: written; r1, r2, r3: read. r0 and r1 have any alignment. Stack: 36 bytes. Constant time.
 *
 * |a b + c| <= 2^15 q < 2^29, so Barrett's quotient is off by at most 1/2 + 1/16 and the remainder
 * is within (-q, q). Adding q to a half carries exactly if it is negative, which SEL then reads. */
#include "arithmetic.inc"

out    .req r0
at_a   .req r1
at_b   .req r2
at_c   .req r3
as     .req r4
bs     .req r5
low    .req r6
high   .req r7
result .req r8
q      .req r9
both_q .req r10
one    .req r11
end    .req lr

    .equ STEP, 32                       /* bytes in each turn of the loop */

/* Each pair is stored after the next one's loads, where a store is free. */
.macro pair place
    ldrsh.w low, [at_c, #\place]
    ldrsh.w high, [at_c, #\place + 2]
    ldr.w as, [at_a, #\place]
    ldr.w bs, [at_b, #\place]
    .if \place
    str.w result, [out, #\place - 4]
    .endif
    smlabb low, as, bs, low
    smlatt high, as, bs, high
    smmulr as, low, one
    smmulr bs, high, one
    mls low, as, q, low
    mls high, bs, q, high
    pkhbt low, low, high, lsl #16
    uadd16 high, low, both_q
    sel result, high, low
.endm

function lb_rlwe_pointwise
    push.w {r4-r11, lr}
    movw q, #Q
    pkhbt both_q, q, q, lsl #16
    constant one, ONE
    add.w end, out, #2 * N
1:  .irp place, 0, 4, 8, 12, 16, 20, 24, 28
    pair \place
    .endr
    str.w result, [out, #STEP - 4]
    adds out, #STEP
    adds at_a, #STEP
    adds at_b, #STEP
    adds at_c, #STEP
    cmp out, end
    bne 1b
    pop.w {r4-r11, pc}
end_function lb_rlwe_pointwise
