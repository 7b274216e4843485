/* void lb_rlwe_ntt(int16_t poly[N]);
 *
 * Changes r25:r24. Stack: 18 bytes.
 *
 * Between layers, values are unsigned and at most SHRUNK + 3 q < 4.55 q, as `multiply` needs. The
 * last layer subtracts 2 q, which makes them fit an int16_t. */
#include "layer.inc"

.macro butterfly offset=0
    multiply product, right, twiddle
    shrink left
.if \offset
    add_constant left, \offset
.endif
    movw right, left
    add_word left, product
    sub_word right, product
    add_constant right, 3*Q
.endm

.macro last_butterfly
    butterfly -2*Q
.endm

function lb_rlwe_ntt
    begin_transform lb_rlwe_forward_factors, N, 1
1:  layer butterfly
    lsr distance+1
    ror distance
    lsl blocks
    ldi ZL, lo8(N / 2)
    cpse blocks, ZL
    rjmp 1b
    layer last_butterfly
    restore_and_return 2
end_function lb_rlwe_ntt
