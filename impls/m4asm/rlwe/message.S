/* The message's way in and out, a byte and eight values at a time. Constant time. */
/* clang-format off */
#include "arithmetic.inc"

/* void lb_rlwe_add_message(int16_t poly[N], const uint8_t message[N / 8])
 * r0: read and written. r1: read. Stack: 36 bytes. */
poly    .req r0
message .req r1
bits    .req r2
t       .req r3
lowest  .req r8
half    .req r9
both_q  .req r10
end     .req lr

function lb_rlwe_add_message
    push.w {r4-r11, lr}
    mov.w lowest, #0x00010001
    movw half, #Q / 2
    constant both_q, "Q * 0x10001"
    add.w end, poly, #2 * N
1:  ldrb.w bits, [message], #1
    .irp i, 4, 5, 6, 7
    ldr.w r\i, [poly, #4 * (\i - 4)]
    .endr
    orr.w bits, bits, bits, lsl #15     /* each odd bit, 16 places above the even one before it */
    .irp i, 4, 5, 6, 7
    and.w t, lowest, bits, lsr #2 * (\i - 4)
    mla r\i, t, half, r\i               /* below 3 q / 2 in each half */
    usub16 t, r\i, both_q
    sel r\i, t, r\i
    str.w r\i, [poly, #4 * (\i - 4)]
    .endr
    add.w poly, poly, #16
    cmp poly, end
    bne 1b
    pop.w {r4-r11, pc}
end_function lb_rlwe_add_message

    release poly, message

/* void lb_rlwe_read_message(uint8_t message[N / 8], const int16_t poly[N])
 * r0: written. r1: read. Stack: 36 bytes.
 *
 * A bit is the top one of d / q + 1/4 modulo 1. That lies at least 1 / (4 q) from 0 and from 1/2,
 * and d ONE is wrong by less than q / 2^33, which is far less. */
message .req r0
poly    .req r1
one     .req r3
quarter .req r12

function lb_rlwe_read_message
    push.w {r4-r11, lr}
    constant one, ONE
    mov.w quarter, #1 << 30
    add.w end, poly, #2 * N
1:  .irp i, 5, 6, 7, 8, 9, 10, 11
    ldrsh.w r\i, [poly, #2 * (\i - 4)]
    .endr
    ldrsh.w r4, [poly], #16
    .irp i, 4, 5, 6, 7, 8, 9, 10, 11
    mla r\i, r\i, one, quarter
    .endr
    lsr.w bits, r4, #31
    .irp i, 5, 6, 7, 8, 9, 10, 11
    lsr.w r\i, r\i, #31
    orr.w bits, bits, r\i, lsl #\i - 4
    .endr
    strb.w bits, [message], #1
    cmp poly, end
    bne 1b
    pop.w {r4-r11, pc}
end_function lb_rlwe_read_message
