/* uint8_t lb_rlwe_checked_product(int16_t d[N], const uint8_t ct[4 N], const uint8_t sk[2 N]);
 *
 * Writes r25:r24; reads r23:r22 and r21:r20. Stack: 8 bytes.
 *
 * c1 * sk + c2 is below q^2, so Montgomery's reduction gives a value in (-q, 0.19 q). */
#include "../rlwe/steps.inc"

zero = 12
q_high = 13
verdicts = 14
all = 15
left = 16
right = 18
low = 20
high = 22
count = 24

.macro load_checked value, pointer
    load \value, \pointer
    cpi \value, lo8(Q)
    cpc \value+1, q_high
    rol verdicts
.endm

function lb_rlwe_checked_product
    save_from 12
    clr zero
    set_byte q_high, Q_HIGH
    set_byte all, 7
    movw ZL, r24
    movw XL, r22
    movw YL, r20
    count_from_zero count
1:  load_checked left, X
    load_checked right, Y
    add_constant XL, 2*N-2
    load_checked low, X
    subi XH, hi8(2 * N)
    and all, verdicts
    mul left+1, right+1
    movw high, r0
    mul left, right
    add_word low, 0
    adc high, zero
    adc high+1, zero
    add_cross_products low, high, left, right
    montgomery low, high
    add_constant high, Q
    store Z, high
    repeat_n_times count, 1b
    mov r24, all
    inc r24
    andi r24, 8
    restore_and_return 12
end_function lb_rlwe_checked_product
