#include "steps.inc"

zero = 1
groups = 18
q_high = 19
value = 20
bits = 22
mask = 23
limit = 24

/* void lb_rlwe_add_message(int16_t poly[N], const uint8_t message[N / 8]);
 *
 * Changes r25:r24 and reads r23:r22. Stack: none.
 * Adding floor(q / 2) is subtracting (q + 1) / 2, whose low byte is 1, like q's. */
function lb_rlwe_add_message
    movw ZL, r24
    movw XL, r22
    ldi q_high, Q_HIGH
    ldi groups, N / 8
1:  ld bits, X+
.rept 8
    peek value, Z
    lsr bits
    sbc mask, mask
    andi mask, hi8((Q + 1) / 2)
    sbc value, zero
    sbc value+1, mask
    lift value
    store Z, value
.endr
    dec groups
    breq 2f
    rjmp 1b
2:  ret
end_function lb_rlwe_add_message

/* void lb_rlwe_read_message(uint8_t message[N / 8], const int16_t poly[N]);
 *
 * Writes r25:r24 and reads r23:r22. Stack: none. */
#define LOWEST_ONE (Q / 4 + 1)
#define ONES (Q - 2 * LOWEST_ONE + 1)

function lb_rlwe_read_message
    movw ZL, r24
    movw XL, r22
    ldi q_high, Q_HIGH
    ldi mask, 0x7F
    ldi limit, hi8(ONES)
    ldi groups, N / 8
1:
.rept 8
    load value, X
    cp mask, value+1
    lift value
    add_constant value, -LOWEST_ONE
    cpi value, lo8(ONES)
    cpc value+1, limit
    ror bits
.endr
    st Z+, bits
    dec groups
    breq 2f
    rjmp 1b
2:  ret
end_function lb_rlwe_read_message
