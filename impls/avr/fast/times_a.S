/* void lb_rlwe_add_times_a(uint8_t out[2 N], const int16_t b[N], const int16_t c[N]);
 * void lb_rlwe_subtract_times_a(uint8_t out[2 N], const int16_t b[N], const int16_t c[N]);
 *
 * Both write r25:r24, and read r23:r22 and r21:r20. Stack: 9 bytes.
 *
 * a is stored as factors. Adding 2^15 makes c unsigned; OFFSET takes that back modulo q, and
 * exceeds 3 q / 2, so that it also makes the product unsigned. Their sum has 17 bits. */
#include "multiply.inc"

#define OFFSET (3 * Q - BIAS)

count = 11
out = 12
zero = 14
q_high = 15
value = 16
factor = 18
product = 22
sum = 24

.macro times_a name, subtract
function \name
    save_from 11
    movw out, r24
    movw XL, r22
    movw YL, r20
    clr zero
    set_byte q_high, Q_HIGH
    set_word ZL, lb_rlwe_a_factors
    count_from_zero count
1:  load value, X
    load_flash factor, 4
.if \subtract
    multiply product, value, factor, 1
    set_word sum, OFFSET
    sub_word sum, product
.else
    multiply sum, value, factor, 1
    add_constant sum, OFFSET
.endif
    load value, Y
    subi value+1, 0x80
    add_word sum, value
    shrink_with_carry sum, value
    reduce_once sum
    movw value, ZL
    movw ZL, out
    store Z, sum
    movw out, ZL
    movw ZL, value
    repeat_n_times count, 1b
    restore_and_return 11
end_function \name
.endm

times_a lb_rlwe_add_times_a, 0
times_a lb_rlwe_subtract_times_a, 1
