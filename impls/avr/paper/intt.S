/* void lb_rlwe_intt(int16_t poly[N]);
 *
 * Changes r25:r24. Stack: 18 bytes.
 *
 * A butterfly shrinks both its inputs, so their sum and their difference plus 2 q are unsigned and
 * below 3.6 q. The last layer also divides by N, and leaves values in [-q, SHRUNK - q]. */
#include "layer.inc"

/* Leaves the difference in `product`. */
.macro sum_and_difference
    shrink left
    shrink right
    movw product, left
    add_word left, right
    sub_word product, right
    add_constant product, 2*Q
.endm

.macro butterfly
    sum_and_difference
    multiply right, product, twiddle
.endm

/* The table ends with the last twiddle over N, and then 1 / N. */
.macro last_butterfly
    butterfly
    movw ZL, twiddles
    load_flash product, 2
    multiply left, left, product
.irp value, left, right
    shrink \value
    add_constant \value, -Q
.endr
.endm

function lb_rlwe_intt
    begin_transform lb_rlwe_inverse_factors, 2, N/2
1:  layer butterfly
    lsl distance
    rol distance+1
    dec blocks /* so that 0 halves to 128 */
    lsr blocks
    inc blocks
    ldi ZL, 1
    cpse blocks, ZL
    rjmp 1b
    layer last_butterfly
    restore_and_return 2
end_function lb_rlwe_intt
