/* void lb_rlwe_pack(uint8_t bytes[2 N], const int16_t poly[N])
 * r0: written, at any alignment. r1: read. Stack: 36 bytes. Constant time.
 *
 * x ONE + ONE / 2 is (x + 1/2) / q modulo 1, wrong by at most 2^-18, which is less than 1 / (2 q).
 * Unsigned, times q and rounded down, it is x modulo q. */
#include "arithmetic.inc"

bytes .req r0
poly  .req r1
q     .req r2
one   .req r3
half  .req r12
end   .req lr

function lb_rlwe_pack
    push.w {r4-r11, lr}
    movw q, #Q
    constant one, ONE
    lsr.w half, one, #1
    add.w end, poly, #2 * N
1:  move_eight ldrsh, poly, 2
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    mla x\i, x\i, one, half
    .endr
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    umull half, x\i, x\i, q
    .endr
    lsr.w half, one, #1
    move_eight strh, bytes, 2
    cmp poly, end
    bne 1b
    pop.w {r4-r11, pc}
end_function lb_rlwe_pack
