/* Seo et al.'s reduction in two look-ups: their Algorithms 2 and 3, instruction for instruction.
 *
 * The product must be below 2^28 (q = 7681) or 2^30 (q = 12289). The first table replaces its byte
 * 2. The second replaces byte 3 together with what lies above the 13 or 14 lowest bits of the sum.
 * The result is those bits plus a reduced entry: below 2.07 q or 2.34 q. */
#include "lookup.inc"

.macro set_multiply_constants
    clr zero
.endm

.macro multiply out, value, factor
    multiply_wide low, high, \value, \factor
    mov ZL, high
    look_up 0, lb_rlwe_lut1
    add_word low, 0
    adc high, high /* keeps the carry in bit 0 */
    mov ZL, low+1
#if Q == 7681
    andi low+1, 0x1F
    lsr high
    ror ZL
    andi ZL, 0xF0
    add ZL, high+1
    look_up \out, lb_rlwe_lut2
#else
    andi low+1, 0x3F
    andi high, 0x01
    andi ZL, 0xC0
    add ZL, high+1
    ldi ZH, hi8(lb_rlwe_lut2)
    add ZH, high
    lpm \out, Z
    ldi ZH, hi8(lb_rlwe_lut2 + 512)
    add ZH, high
    lpm \out+1, Z
#endif
    add_word \out, low
.endm
