/* void lb_rlwe_intt(int16_t poly[N]);
 * void lb_rlwe_intt_scaled(int16_t poly[N], const __flash uint32_t scale[2]);
 *
 * Both change r25:r24. Stack: 20 bytes. No branch or address depends on the values. The second
 * takes values in [0, 2 q), and the two factors of its last layer: for differences, then for sums.
 * Both must have W0 + W1 < q, so that the results are in (-q, q).
 *
 * Between passes, values are in [0, 2 q). An inverse twiddle's sign is not free, so a product is
 * in (-q, 2 q) until it is lifted. For q = 12289, every product is lifted and every sum shrunk.
 * For q = 7681 a pass's first layer does neither: its sums are in [0, 4 q), and the second layer's
 * sums and differences in [0, 8 q), which still fits 16 bits. */
#include "constants.h"
#include "pass.inc"

#define TWIDDLES lb_rlwe_inverse_factors

/* `offset` is the multiple of q that keeps the difference from being negative. */
.macro butterfly left, right, twiddle, offset
    movw scratch, \left
    sub_word scratch, \right
    add_constant scratch, \offset
    add_word \left, \right
    multiply \right, scratch, \twiddle
.endm

/* The same, back into [0, 2 q). `floor` is the least that the sum can be. */
.macro reducing_butterfly left, right, twiddle, offset=2*Q, floor=0
    butterfly \left, \right, \twiddle, \offset
    lift \right
.if \floor
    add_constant \left, -(\floor)
.endif
    shrink \left
.endm

/* The last layer, whose table holds the negated twiddle if that has the right sign. */
.macro scaling_butterfly left, right, twiddle, scale, offset=2*Q, floor=0
#if LAST_TWIDDLE_NEGATED
    movw scratch, \right
    sub_word scratch, \left
#else
    movw scratch, \left
    sub_word scratch, \right
#endif
    add_constant scratch, \offset
    add_word \right, \left
.if \floor
    add_constant \right, -(\floor)
.endif
    multiply \left, \right, \scale
    multiply \right, scratch, \twiddle
.endm

#if N == 256
.macro lower_butterfly left, right, twiddle
    butterfly \left, \right, \twiddle, 2*Q
.endm

.macro upper_layer twiddle
    reducing_butterfly v0, v2, \twiddle, 4*Q
    reducing_butterfly v1, v3, \twiddle, 3*Q, -2*Q
.endm
#else
.macro lower_butterfly left, right, twiddle
    reducing_butterfly \left, \right, \twiddle
.endm

.macro upper_layer twiddle
    reducing_butterfly v0, v2, \twiddle
    reducing_butterfly v1, v3, \twiddle
.endm
#endif

.macro first_turn
    load_flash first, 4
    lower_butterfly v0, v1, first
    load_flash first, 4
    lower_butterfly v2, v3, first
    load_flash first, 4
    upper_layer first
.endm

.macro middle_turn
    lower_butterfly v0, v1, first
    lower_butterfly v2, v3, second
    upper_layer third
.endm

/* N = 256. A fourth factor fills Y and Z, so `stop` lives on the stack. */
last_scale = YL
.macro last_turn
    lower_butterfly v0, v1, first
    lower_butterfly v2, v3, second
    scaling_butterfly v0, v2, third, last_scale, 4*Q
    scaling_butterfly v1, v3, third, last_scale, 3*Q, -2*Q
    pop stop
    push stop
.endm

/* N = 512. */
.macro last_layer
    scaling_butterfly v0, v1, first, second
.endm

function lb_rlwe_intt
    set_word 22, lb_rlwe_inverse_scale
    jmp lb_rlwe_intt_scaled
end_function lb_rlwe_intt

function lb_rlwe_intt_scaled
    begin_transform TWIDDLES
    push r23
    push r22
    neighbour_pass first_turn
    subi XH, hi8(2 * N)
    ldi reciprocal, RECIPROCAL
    pass middle_turn, 8, TWIDDLES+12*(N/4+N/16)
    pass middle_turn, 32, TWIDDLES+12*(N/4+N/16+N/64)
#if N == 256
    load_flash first, 8
    pop ZL
    pop ZH
    load_flash third, 4
    load_flash v0, 4
    movw YL, v0
    movw ZL, v1
    set_stop scratch, 128
    push scratch
    stop = 0
    block last_turn, 128
    pop stop
#else
    pass middle_turn, 128, TWIDDLES+12*(N/4+N/16+N/64+N/256)
    pop ZL
    pop ZH
    load_flash first, 8
    halves_pass last_layer
#endif
    restore_and_return 2
end_function lb_rlwe_intt_scaled
