/* The message's way in and out, a byte and eight values at a time. Constant time. */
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
1:  ldrb bits, [message], #1
    .irp i, 0, 1, 2, 3
    ldr.w x\i, [poly, #4 * \i]
    .endr
    orr.w bits, bits, bits, lsl #15     /* each odd bit, 16 places above the even one before it */
    .irp i, 0, 1, 2, 3
    and.w t, lowest, bits, lsr #2 * \i
    mla x\i, t, half, x\i               /* below 3 q / 2 in each half */
    usub16 t, x\i, both_q
    sel x\i, t, x\i
    str.w x\i, [poly, #4 * \i]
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
1:  move_eight ldrsh, poly, 2
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    mla x\i, x\i, one, quarter
    .endr
    lsr.w bits, x0, #31
    .irp i, 1, 2, 3, 4, 5, 6, 7
    lsr.w x\i, x\i, #31
    orr.w bits, bits, x\i, lsl #\i
    .endr
    strb bits, [message], #1
    cmp poly, end
    bne 1b
    pop.w {r4-r11, pc}
end_function lb_rlwe_read_message
