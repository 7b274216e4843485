/* Montgomery's reduction. A factor is 2^16 times its value; the result is in (0, 2 q). */

.macro set_multiply_constants
    clr zero
    ldi q_high, Q_HIGH
.endm

/* `out` is upper. */
.macro multiply out, value, factor
.if \out == \value
    multiply_wide low, high, \value, \factor
    movw \out, high
.else
    multiply_wide low, \out, \value, \factor
.endif
    montgomery low, \out
    add_constant \out, Q
.endm

/* The factor is below 1.2 q rather than reduced, so its products stay below 2 q for values below
 * 4.4 q. */
.macro to_factor value
    set_word ZL, (65536%Q)*(65536%Q)%Q
    multiply \value, \value, ZL
.endm
