/* uint8_t lb_rlwe_is_reduced(const uint8_t bytes[2 N]);
 *
 * Reads r25:r24. Stack: none. */
#include "steps.inc"

groups = 18
q_high = 19
value = 20
verdicts = 22
all = 24

function lb_rlwe_is_reduced
    movw XL, r24
    ldi q_high, Q_HIGH
    ldi groups, N / 8
    ldi all, 0xFF
1:
.rept 8
    load value, X
    cpi value, lo8(Q)
    cpc value+1, q_high
    rol verdicts
.endr
    and all, verdicts
    dec groups
    brne 1b
    cpi all, 0xFF /* the carry is set unless all are reduced */
    ldi r24, 1
    sbci r24, 0
    ret
end_function lb_rlwe_is_reduced
