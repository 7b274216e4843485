/* Expands the compact tile at `a_end` into s0-s31 for lb_m4_outer.inc, and leaves `a_end` just past
 * it. Keeps `out` and `a`. */
#include "lb_small.h"

.macro pair_to_fpu number
    vmov s\number, secret
.endm

.macro expand_words words:vararg
    ldmia.w a_end!, {\words}
    .irp word, \words
    .rept LB_SMALL_FIELDS
    .if PAIR < 32
    and.w secret, low, \word, lsr #PAIR % LB_SMALL_FIELDS * LB_SMALL_BITS
    usub16 secret, secret, high
    .altmacro
    pair_to_fpu %PAIR
    .noaltmacro
    .set PAIR, PAIR + 1
    .endif
    .endr
    .endr
.endm

.macro expand_secret
    .set PAIR, 0
    mov.w low, #LB_SMALL_MASK
    mov.w high, #LB_SMALL_BIAS
    expand_words r4, r5, r6, r7, r8, r9, r10, r11
    .if LB_SMALL_WORDS > 8
    expand_words r4, r5, r6
    .endif
.endm
