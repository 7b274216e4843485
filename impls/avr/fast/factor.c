#include "lb_rlwe_arithmetic.h"

uint32_t lb_rlwe_factor(uint16_t b) {
    int16_t w1 = lb_rlwe_lift(lb_rlwe_multiply((int16_t)b, LB_RLWE_2_32));
    int16_t w0 = lb_rlwe_lift(lb_rlwe_multiply(w1, 256));
    return (uint32_t)w1 << 16 | (uint16_t)w0;
}
