/* void lb_rlwe_pointwise(uint8_t out[2 N], const uint8_t a[2 N], const int16_t b[N],
 *                        const int16_t c[N]);
 *
 * Writes r25:r24; reads r23:r22, r21:r20 and r19:r18. Stack: 12 bytes.
 *
 * b and c are first brought into [0, 2.3 q), so the sum is below 2.34 q + 2.3 q < 2^16. */
#include "reduction.inc"

out = 8
encoded = 10
zero = 12
q_high = 13
reciprocal = 14
count = 15
sum = 16
low = 18
high = 20
value = 22
factor = 24

function lb_rlwe_pointwise
    save_from 8
    movw out, r24
    movw encoded, r22
    movw XL, r20
    movw YL, r18
    set_constants
    count_from_zero count
1:  movw ZL, encoded
    load factor, Z
    movw encoded, ZL
    to_factor factor
    load value, X
    shrink_signed value, Q
    multiply sum, value, factor
    load value, Y
    shrink_signed value, Q
    add_word sum, value
    shrink sum
    reduce_once sum
    movw ZL, out
    store Z, sum
    movw out, ZL
    repeat_n_times count, 1b
    restore_and_return 8
end_function lb_rlwe_pointwise
