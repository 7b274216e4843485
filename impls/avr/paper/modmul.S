#include "reduction.inc"

low = 18
factor = 20
high = 22
value = 24
zero = 26
q_high = 27

/* int16_t lb_rlwe_modmul(int16_t a, uint32_t factor);
 *
 * a is r25:r24 and the factor r21:r20. Stack: none. */
function lb_rlwe_modmul
    set_multiply_constants
    multiply value, value, factor
    clr r1
    ret
end_function lb_rlwe_modmul

/* uint32_t lb_rlwe_factor(uint16_t b);
 *
 * Stack: none. */
function lb_rlwe_factor
    set_multiply_constants
    to_factor value
    movw r22, value
    set_word 24, 0
    clr r1
    ret
end_function lb_rlwe_factor
