/* void lb_rlwe_pack(uint8_t bytes[2 N], const int16_t poly[N])
 * r0: written, at any alignment. r1: read. Stack: 36 bytes. Constant time.
 *
 * x ONE + ONE / 2 is (x + 1/2) / q modulo 1, wrong by at most 2^-18, which is less than 1 / (2 q).
 * Unsigned, times q and rounded down, it is x modulo q. */
/* clang-format off */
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
1:  .irp i, 5, 6, 7, 8, 9, 10, 11
    ldrsh.w r\i, [poly, #2 * (\i - 4)]
    .endr
    ldrsh.w r4, [poly], #16
    .irp i, 4, 5, 6, 7, 8, 9, 10, 11
    mla r\i, r\i, one, half
    .endr
    .irp i, 4, 5, 6, 7, 8, 9, 10, 11
    umull half, r\i, r\i, q
    .endr
    lsr.w half, one, #1
    .irp i, 5, 6, 7, 8, 9, 10, 11
    strh.w r\i, [bytes, #2 * (\i - 4)]
    .endr
    strh.w r4, [bytes], #16
    cmp poly, end
    bne 1b
    pop.w {r4-r11, pc}
end_function lb_rlwe_pack
