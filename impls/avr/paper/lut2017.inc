/* Two look-ups and a final reduction, the method of Seo et al. at ICISC 2017.
 *
 * The tables replace bytes 2 and 3 of any product. That leaves 17 bits for the final reduction. */
#include "lookup.inc"

.macro set_multiply_constants
    clr zero
    ldi q_high, Q_HIGH
.endm

.macro multiply out, value, factor
    multiply_wide low, high, \value, \factor
    mov ZL, high
    look_up 0, lb_rlwe_lut1
    mov ZL, high+1
    look_up \out, lb_rlwe_lut3
    add_word \out, 0
    add_word \out, low
    shrink_with_carry \out, ZL
.endm
