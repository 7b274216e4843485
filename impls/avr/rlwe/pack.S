/* void lb_rlwe_pack(uint8_t bytes[2 N], const int16_t poly[N]);
 *
 * Writes r25:r24 and reads r23:r22. Stack: none. */
#include "steps.inc"

zero = 18
q_high = 19
value = 20
reciprocal = 22
groups = 23

function lb_rlwe_pack
    movw XL, r22
    set_constants
    movw ZL, r24
    ldi groups, N / 4
1:
.rept 4
    load value, X
    shrink_signed value, 0
    lift value
.if SHRUNK - BIAS >= Q
    reduce_once value
.endif
    store Z, value
.endr
    dec groups
    breq 2f
    rjmp 1b
2:  clr r1
    ret
end_function lb_rlwe_pack
