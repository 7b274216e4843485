/* void lb_frodo_sample(uint16_t *words, size_t count);
 *
 * words: `count` words, read and written. Stack: 3 bytes. Every word takes the same time. */
#include "../include/lb_avr_asm.inc"
#include "lb_frodo_params.h"

#define low r18
#define high r19
#define value r20
#define temp r21
#define count 22 /* r22, r23 */

    .set .Lthresholds, 0
.irp threshold, LB_FRODO_CDF
    .set .Lthresholds, .Lthresholds + 1
.endr

function lb_frodo_sample
    movw XL, r24
    movw ZL, r24
    rjmp 2f
1:  ld low, X+
    ld high, X+
    /* word >> 1 exceeds a threshold t unless word < 2t + 2. */
    ldi value, .Lthresholds
.irp threshold, LB_FRODO_CDF
    ldi temp, hi8(2 * \threshold + 2)
    cpi low, lo8(2 * \threshold + 2)
    cpc high, temp
    sbci value, 0
.endr
    /* With the mask m of the sign, the entry is (value ^ m) - m. Bit 7 fills its high byte. */
    lsr low
    sbc temp, temp
    eor value, temp
    sub value, temp
    st Z+, value
    lsl value
    sbc value, value
    st Z+, value
2:  subi count, 1
    sbci count + 1, 0
    brcs 3f
    rjmp 1b
3:  ret
end_function lb_frodo_sample
