/* SamplePolyCBD with eta = 2, from interleaved lanes. Coefficient i of a lane's 16 is bit 2i of both
 * its words, less bit 2i + 1 of both. Constant time. */
#include "lanes.inc"

poly      .req r0
state     .req r1
rotations .req r2
end       .req r3
w0        .req r4
w1        .req r5
w2        .req r6
w3        .req r7
x0        .req r8
x1        .req r9
x2        .req r10
x3        .req r11
ones      .req r12
threes    .req lr

/* Eight coefficients, from bytes with numbers 0, 4, 1, 5 in `a` and 2, 6, 3, 7 in `b`. */
.macro write_eight adding, a, b
    .if \adding
    .irp n, 0, 1, 2, 3
    ldr.w w\n, [poly, #4 * \n]
    .endr
    .endif
    widen \adding, w1, \b, 0
    widen \adding, w2, \a, 8
    widen \adding, w3, \b, 8
    str.w w1, [poly, #4]
    str.w w2, [poly, #8]
    str.w w3, [poly, #12]
    widen \adding, w0, \a, 0
    str w0, [poly], #16
.endm

.macro widen adding, pair, bytes, rotation
    .if \adding
    sxtab16 \pair, \pair, \bytes, ror #\rotation
    .else
    sxtb16 \pair, \bytes, ror #\rotation
    .endif
.endm

.macro binomial adding
    push.w {r4-r11, lr}
    address rotations, .Lrotations_end
    add.w end, poly, #POLY_SIZE
    mov.w ones, #0x55555555
    mov.w threes, #0x03030303
1:  load_rotated w0, w1, x0, x1
    and.w x0, ones, w0
    and.w x2, ones, w1
    add.w x0, x0, x2                            /* what counts for each coefficient */
    and.w x1, ones, w0, lsr #1
    and.w x2, ones, w1, lsr #1
    add.w x1, x1, x2                            /* and against it */
    .irp n, 0, 1, 2, 3
    turned and, x2, threes, x0, 2 * \n
    turned and, x3, threes, x1, 2 * \n
    ssub8 w\n, x2, x3                           /* coefficients n, n + 4, n + 8 and n + 12 */
    .endr
    pkhbt x0, w0, w1, lsl #16
    pkhbt x1, w2, w3, lsl #16
    pkhtb x2, w1, w0, asr #16
    pkhtb x3, w3, w2, asr #16
    write_eight \adding, x0, x1
    write_eight \adding, x2, x3
    cmp.w poly, end
    bne.w 1b
    pop.w {r4-r11, pc}
.endm

    .section .rodata.binomial_rotations, "a", %progbits
    rotation_table
.Lrotations_end:

/* void lb_m4_mlkem_binomial(lb_mlkem_poly *a, const lb_keccak_state *state)
 * r0: 512 bytes, written. r1: 128 bytes, read. Stack: 36 bytes. */
function lb_m4_mlkem_binomial
    binomial 0
end_function lb_m4_mlkem_binomial

/* void lb_m4_mlkem_add_binomial(lb_mlkem_poly *a, const lb_keccak_state *state)
 * The same, but r0 is read too. */
function lb_m4_mlkem_add_binomial
    binomial 1
end_function lb_m4_mlkem_add_binomial
