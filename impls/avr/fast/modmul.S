/* int16_t lb_rlwe_modmul(int16_t a, uint32_t factor);
 *
 * a is r25:r24 and the factor r23:r20. Stack: none. */
#include "multiply.inc"

value = 18
factor = 20
zero = 26
q_high = 27

function lb_rlwe_modmul
    clr zero
    ldi q_high, Q_HIGH
    movw value, r24
    multiply 24, value, factor
    clr r1
    ret
end_function lb_rlwe_modmul
