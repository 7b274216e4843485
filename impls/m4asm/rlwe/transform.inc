/* The registers and loops of both transforms. */
#include "arithmetic.inc"

poly .req r0
q    .req r1
wa   .req r2
wb   .req r3
wc   .req lr
t    .req r12

/* A node's seven factors are in s0-s6: its own, its two children's and its four grandchildren's. */
next_factors .req s7
scaling      .req s8
loop_end     .req s9
poly_start   .req s10
poly_end     .req s11

.macro enter table
    push.w {r4-r11, lr}
    movw q, #Q
    constant t, ONE
    vmov scaling, t
    movw t, #:lower16:\table
    movt t, #:upper16:\table
    vmov next_factors, t
    add.w t, poly, #2 * N
    vmov poly_start, poly_end, poly, t
.endm

.macro load stride, registers:vararg
    .set .Lplace, 0
    .irp x, \registers
    ldrsh.w \x, [poly, #.Lplace]
    .set .Lplace, .Lplace + 2 * \stride
    .endr
.endm

/* Stores x0 and the others, and moves `poly` on by `step` values. */
.macro store step, stride, others:vararg
    .set .Lplace, 2 * \stride
    .irp x, \others
    strh.w \x, [poly, #.Lplace]
    .set .Lplace, .Lplace + 2 * \stride
    .endr
    strh x0, [poly], #2 * \step
.endm

.macro repeat_until end, label
    vmov t, \end
    cmp.w poly, t
    bne.w \label
.endm

/* The includer's `butterfly`, with a factor from a floating-point register. */
.macro butterfly_by x, y, factor
    vmov t, \factor
    butterfly \x, \y, t
.endm

.macro multiply x, w
    mul \x, \x, \w
    smmulr \x, \x, q
.endm

/* Multiplies by the factor in `scaling`. That starts as 1, which only reduces. */
.macro scale values:vararg
    vmov t, scaling
    .irp x, \values
    multiply \x, t
    .endr
.endm

/* Runs `body` on each set of values `stride` apart in the node at `poly`, with the node's
 * first three factors in wa, wb and wc. Leaves `poly` at the node's value number `stride`. */
.macro node stride, body:vararg
    vmov t, next_factors
    add.w wa, poly, #2 * \stride
    vldmia t!, {s0-s6}
    vmov next_factors, t
    vmov loop_end, wa
    vmov wa, wb, s0, s1
    vmov wc, s2
1:  \body
    repeat_until loop_end, 1b
.endm

/* The three middle layers: nodes of 64 values. */
.macro middle_pass body:vararg
    vmov poly, poly_start
2:  node 8, \body
    add.w poly, poly, #2 * (64 - 8)
    repeat_until poly_end, 2b
    vmov poly, poly_start
.endm
