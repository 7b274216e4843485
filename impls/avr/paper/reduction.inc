/* The one thing in which avr-lut, avr-lut2017 and avr-montgomery differ. Each header defines:
 *
 *   multiply out, value, factor   a representative in [0, 3 q) of the product, for a reduced factor
 *                                 and a value below 4.55 q. `out` may be `value`.
 *   to_factor value               turns a reduced value into a factor, in place. Clobbers Z.
 *   set_multiply_constants        sets those constant registers that `multiply` reads.
 *
 * They clobber r0, r1, Z and the upper pairs `low` and `high`. */
#include "../rlwe/steps.inc"

#if defined(LB_AVR_MONTGOMERY)
#include "montgomery.inc"
#elif defined(LB_AVR_LUT2017)
#include "lut2017.inc"
#else
#include "lut.inc"
#endif
