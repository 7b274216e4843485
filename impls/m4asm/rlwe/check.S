/* uint8_t lb_rlwe_is_reduced(const uint8_t bytes[2 N])
 * r0: read, at any alignment. Stack: 36 bytes. Constant time. */
#include "arithmetic.inc"

bytes   .req r0
excess  .req r1
largest .req r2
end     .req r3

function lb_rlwe_is_reduced
    push.w {r4-r11, lr}
    mov.w excess, #0
    constant largest, "(Q - 1) * 0x10001"
    add.w end, bytes, #2 * N
1:  move_eight ldr, bytes, 4
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    uqsub16 x\i, x\i, largest
    orr.w excess, excess, x\i
    .endr
    cmp bytes, end
    bne 1b
    clz r0, excess
    lsrs r0, #5
    pop {r4-r11, pc}
end_function lb_rlwe_is_reduced
