/* Multiplication by a constant w, stored in four registers as W0 = 2^8 w and W1 = 2^16 w mod q. */
#include "../rlwe/steps.inc"

/* For any unsigned value v0 + 256 v1, t = v0 W0 + v1 W1 is 256 times the product and has three
 * bytes. One byte of Montgomery's reduction leaves (t >> 8) - (t & 255) Q_HIGH, which lies in
 * (-q, W0 + W1): within (-q, 2 q), and within (-q, q) for the forward twiddles, whose signs the
 * scheme chooses so. The carry is set if it is negative. Clobbers `value`.
 *
 * With `signed`, the value is signed and the result within (-3 q / 2, 3 q / 2). The value and W1
 * must then be in r16-r23. */
.macro multiply out, value, factor, signed=0
    mul \value, \factor+1
    movw \out, r0
.if \signed
    mulsu \value+1, \factor+3
.else
    mul \value+1, \factor+3
.endif
    add_word \out, 0
    mul \value, \factor
    mov \value, r0
    add \out, r1
    adc \out+1, zero
.if \signed
    mulsu \value+1, \factor+2
    sbc \out+1, zero
.else
    mul \value+1, \factor+2
.endif
    add \value, r0
    adc \out, r1
    adc \out+1, zero
    mul \value, q_high
    sub_word \out, 0
.endm

/* Moves an upper, unsigned value by q towards 2^15, into [q, 65,535 - q]. Clobbers the upper pair
 * `scratch`. */
.macro centre value, scratch
    cpi \value+1, 0x80
    sbc \scratch, \scratch
    mov \scratch+1, \scratch
    eor \scratch+1, q_high
    ori \scratch, 1 /* q or -q */
    sub_word \value, \scratch
.endm

/* For q = 12289: any unsigned value becomes a signed one in (-2^13, 2^13). `rounding` is a register
 * that holds ROUNDING, which spreads the estimate's error over both sides. */
#define ROUNDING 160
.macro shrink_to_signed value, rounding
    mul \value+1, reciprocal
    add r0, \rounding
    adc r1, zero
    subtract_multiple \value
.endm
