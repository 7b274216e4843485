#include "lb_rlwe_arithmetic.h"

uint32_t lb_rlwe_factor(uint16_t b) {
    return (uint16_t)lb_rlwe_multiply((int16_t)b, LB_RLWE_2_32);
}

int16_t lb_rlwe_modmul(int16_t a, uint32_t factor) {
    return lb_rlwe_multiply(a, (int16_t)factor);
}
