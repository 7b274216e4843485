/* void lb_rlwe_intt(int16_t poly[N])
 * r0: 2 N bytes, read and written. Stack: 36 bytes. Constant time.
 *
 * The passes of ntt.S, backwards. Of a pass's outputs, x0 is the sum of all its inputs and is
 * reduced; the others are sums of at most four products, so at most 4 H = 2 q + 2 in size. Nothing
 * that is multiplied exceeds 32 H, about 16 q. The last layer multiplies every value, by 1 / N too,
 * so the results are at most H in size. */
#include "transform.inc"

/* (x, y) = (x + y, w (x - y)). */
.macro butterfly x, y, w
    sub.w \y, \x, \y
    rsb \x, \y, \x, lsl #1
    multiply \y, \w
.endm

.macro two_layers a, b, c, d
    butterfly \a, \b, wb
    butterfly \c, \d, wc
    butterfly \a, \c, wa
    butterfly \b, \d, wa
.endm

.macro radix4 stride
    load \stride, x0, x1, x2, x3
    two_layers x0, x1, x2, x3
    scale x0, x1
    store 1, \stride, x1, x2, x3
.endm

.macro radix8 stride, sums:vararg
    load \stride, x0, x1, x2, x3, x4, x5, x6, x7
    butterfly_by x0, x1, s3
    butterfly_by x2, x3, s4
    butterfly_by x4, x5, s5
    butterfly_by x6, x7, s6
    two_layers x0, x2, x4, x6
    two_layers x1, x3, x5, x7
    scale \sums
    store 1, \stride, x1, x2, x3, x4, x5, x6, x7
.endm

function lb_rlwe_intt
    enter lb_rlwe_inverse_factors
factors .req wc
    vmov factors, next_factors
3:  load 1, x0, x1, x2, x3, x4, x5, x6, x7
    ldr.w wa, [factors, #12]
    ldr.w wb, [factors, #16]
    ldr.w t, [factors, #4]
    butterfly x0, x1, wa
    butterfly x2, x3, wb
    butterfly x0, x2, t
    butterfly x1, x3, t
    ldr.w wa, [factors, #20]
    ldr.w wb, [factors, #24]
    ldr.w t, [factors, #8]
    butterfly x4, x5, wa
    butterfly x6, x7, wb
    butterfly x4, x6, t
    butterfly x5, x7, t
    ldr wa, [factors], #28
    butterfly x0, x4, wa
    butterfly x1, x5, wa
    butterfly x2, x6, wa
    butterfly x3, x7, wa
    scale x0
    store 8, 1, x1, x2, x3, x4, x5, x6, x7
    repeat_until poly_end, 3b
    vmov next_factors, factors

    middle_pass radix8 8, x0

    /* The root's own factor includes 1 / N, and the table ends with 1 / N for the sums. */
    vmov t, next_factors
    vldr scaling, [t, #28]
    .if N == 256
    node 64, radix4 64
    .else
    node 64, radix8 64, x0, x1, x2, x3
    .endif
    pop.w {r4-r11, pc}
end_function lb_rlwe_intt
