/* void lb_rlwe_ntt(int16_t poly[N])
 * r0: 2 N bytes, read and written. Stack: 36 bytes. Constant time.
 *
 * Three passes of two or three layers. A layer adds at most H to a value's size, and of a pass's
 * inputs only x0 reaches the outputs without a multiplication. Sizes after each pass, from [0, q):
 *
 *     q = 7681:   q + 2 H;  x0 reduced, 4 H;  7 H = 26,887
 *     q = 12289:  q + 3 H = 30,724;  x0 reduced, 4 H;  x0 reduced, 4 H = 24,580 */
#include "transform.inc"

/* (x, y) = (x + w y, x - w y). `w` may be t. */
.macro butterfly x, y, w
    mul t, \y, \w
    smmlsr \y, t, q, \x
    smmlar \x, t, q, \x
.endm

.macro two_layers a, b, c, d
    butterfly \a, \c, wa
    butterfly \b, \d, wa
    butterfly \a, \b, wb
    butterfly \c, \d, wc
.endm

.macro radix4 stride
    load \stride, x0, x1, x2, x3
    two_layers x0, x1, x2, x3
    store 1, \stride, x1, x2, x3
.endm

.macro radix8 stride, reducing
    load \stride, x0, x1, x2, x3, x4, x5, x6, x7
    .if \reducing
    scale x0
    .endif
    two_layers x0, x2, x4, x6
    two_layers x1, x3, x5, x7
    butterfly_by x0, x1, s3
    butterfly_by x2, x3, s4
    butterfly_by x4, x5, s5
    butterfly_by x6, x7, s6
    store 1, \stride, x1, x2, x3, x4, x5, x6, x7
.endm

function lb_rlwe_ntt
    enter lb_rlwe_forward_factors
    .if N == 256
    node 64, radix4 64
    .else
    node 64, radix8 64, 0
    .endif
    middle_pass radix8 8, 1

    /* Nodes of eight values use their factors once, so those come straight from the table. */
factors .req wc
    vmov factors, next_factors
3:  load 1, x0, x1, x2, x3, x4, x5, x6, x7
    ldr.w wb, [factors, #4]
    ldr wa, [factors], #28
    .if N == 512
    scale x0
    .endif
    butterfly x0, x4, wa
    butterfly x1, x5, wa
    butterfly x2, x6, wa
    butterfly x3, x7, wa
    butterfly x0, x2, wb
    butterfly x1, x3, wb
    ldr wb, [factors, #8 - 28]
    ldr t, [factors, #12 - 28]
    ldr wa, [factors, #16 - 28]
    butterfly x0, x1, t
    butterfly x2, x3, wa
    butterfly x4, x6, wb
    butterfly x5, x7, wb
    ldr t, [factors, #20 - 28]
    ldr wa, [factors, #24 - 28]
    strh.w x1, [poly, #2]
    butterfly x4, x5, t
    butterfly x6, x7, wa
    .irp i, 2, 3, 4, 5, 6, 7
    strh.w x\i, [poly, #2 * \i]
    .endr
    strh x0, [poly], #16
    repeat_until poly_end, 3b
    pop.w {r4-r11, pc}
end_function lb_rlwe_ntt
