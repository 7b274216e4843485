/* What all Ring-LWE assembly shares: loops over a polynomial, and steps modulo q.
 *
 * The steps clobber r0 and r1, take a fixed time, and read three constant registers, whose numbers
 * the including file sets: `zero`, `q_high` and `reciprocal`.
 *
 * Both primes are 256 * Q_HIGH + 1, so adding q takes only a carry and one byte. */
#include "../include/lb_avr_asm.inc"
#include "lb_rlwe_params.h"

#define N LB_RLWE_N
#define Q LB_RLWE_Q
#define Q_HIGH (Q >> 8)
#define RECIPROCAL (65536 / Q)

.macro set_constants
    clr zero
    set_byte q_high, Q_HIGH
    set_byte reciprocal, RECIPROCAL
.endm

/* A loop of N turns, counted in one register and the T flag. */
.macro count_from_zero counter
    clr \counter
    clt
.endm

.macro repeat_n_times counter, start
    inc \counter
    breq .Llap\@
    rjmp \start
.Llap\@:
#if N == 512
    brts .Lend\@
    set
    rjmp \start
.Lend\@:
#endif
.endm

/* Adds q if the carry is set, as it is after a subtraction that went below zero. */
.macro lift value
    sbc r0, r0
    and r0, q_high
    adc \value, zero
    adc \value+1, r0
.endm

/* Subtracts q times r1, modulo 2^16. */
.macro subtract_multiple value
    sub \value, r1
    sbc \value+1, zero
    mul r1, q_high
    sub \value+1, r0
.endm

/* Any unsigned value becomes one in [0, SHRUNK]. The quotient is estimated from the high byte and
 * never too large; the remainder is largest for 65,535. SHRUNK is 1.54 q or 1.34 q. */
#define SHRUNK (65535 - (255 * RECIPROCAL >> 8) * Q)
.macro shrink value
    mul \value+1, reciprocal
    subtract_multiple \value
.endm

/* The carry and `value`, 17 bits in all, become a value below 1.8 q. Clobbers the upper pair
 * `scratch`. */
.macro shrink_with_carry value, scratch
    mov \scratch, \value+1
    ror \scratch
    ldi \scratch+1, 131072 / Q
    mul \scratch, \scratch+1
    subtract_multiple \value
.endm

/* An upper, signed value becomes one in [-BIAS, SHRUNK - BIAS] + offset, modulo 2^16. */
#define BIAS (32768 % Q)
.macro shrink_signed value, offset
    subi \value+1, 0x80
    shrink \value
    add_constant \value, \offset-BIAS
.endm

/* From [0, 2 q) to [0, q). `value` is upper. */
.macro reduce_once value
    add_constant \value, -Q
    lift \value
.endm

/* Adds the two middle partial products of a and b to the 32 bits in `low` and `high`. */
.macro add_cross_products low, high, a, b
    mul \a, \b+1
    add \low+1, r0
    adc \high, r1
    adc \high+1, zero
    mul \a+1, \b
    add \low+1, r0
    adc \high, r1
    adc \high+1, zero
.endm

/* The unsigned 32-bit product, by "move and add". */
.macro multiply_wide low, high, a, b
    mul \a, \b
    movw \low, r0
    mul \a+1, \b+1
    movw \high, r0
    add_cross_products \low, \high, \a, \b
.endm

/* Montgomery's reduction: `high` becomes t / 2^16 modulo q, in (t / 2^16 - q, t / 2^16], for the t
 * in `low` and `high`. As q = 1 modulo 256, subtracting q times the lowest byte clears it. */
.macro montgomery low, high
    mul \low, q_high
    sub \low+1, r0
    sbc \high, r1
    sbc \high+1, zero
    mul \low+1, q_high
    sub_word \high, 0
.endm
