/* What the products with small entries share. */
#include "../include/lb_avr_asm.inc"
#include "stream_params.h"

/* sum += entry * small, modulo 2^16, in 7 cycles. `small` is signed. It and `low`, the entry's low
 * byte, are in r16-r23; the high byte's product is needed only modulo 2^8, where sign is moot. */
.macro multiply_add sum, low, high, small
    mulsu \small, \low
    add \sum, r0
    adc \sum + 1, r1
    mul \small, \high
    add \sum + 1, r0
.endm
