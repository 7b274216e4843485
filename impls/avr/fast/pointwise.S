/* void lb_rlwe_pointwise(uint8_t out[2 N], const uint8_t a[2 N], const int16_t b[N],
 *                        const int16_t c[N]);
 *
 * Writes r25:r24; reads r23:r22, r21:r20 and r19:r18. Stack: 14 bytes.
 *
 * Adding 2^15 makes c unsigned. Montgomery's reduction then gives (a b + c) / 2^16 + 1 / 2, in
 * (-3 q / 2, (q + 1) / 2], where 1 / 2 is (q + 1) / 2. The offset that makes this unsigned also
 * removes the half, and a multiplication by 2^16 leaves the result in (-q, q). */
#include "constants.h"
#include "multiply.inc"

#define HALF ((Q + 1) / 2)

radix = 6 /* the factor for 2^16, or its negative */
out = 10
encoded = 12
zero = 14
q_high = 15
left = 16
right = 18
low = 20
high = 22
count = 24

function lb_rlwe_pointwise
    save_from 6
    movw out, r24
    movw encoded, r22
    movw XL, r20
    movw YL, r18
    clr zero
    set_byte q_high, Q_HIGH
    set_word ZL, lb_rlwe_radix_factor
    load_flash radix, 4
    count_from_zero count
1:  movw ZL, encoded
    load left, Z
    movw encoded, ZL
    load right, X
    load low, Y
    subi low+1, 0x80
    mulsu right+1, left+1
    movw high, r0
    mul right, left
    add_word low, 0
    adc high, zero
    adc high+1, zero
    mul right, left+1
    add low+1, r0
    adc high, r1
    adc high+1, zero
    mulsu right+1, left
    sbc high+1, zero /* extends the sign */
    add low+1, r0
    adc high, r1
    adc high+1, zero
    montgomery low, high
#if RADIX_NEGATED
    set_word low, HALF
    sub_word low, high
    multiply left, low, radix
#else
    add_constant high, 2*Q-HALF
    multiply left, high, radix
#endif
    lift left
    movw ZL, out
    store Z, left
    movw out, ZL
    repeat_n_times count, 1b
    restore_and_return 6
end_function lb_rlwe_pointwise
