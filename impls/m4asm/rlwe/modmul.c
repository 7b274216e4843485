/* The multiplication of arithmetic.inc. */
#include "lb_rlwe_kernels.h"

uint32_t lb_rlwe_factor(uint16_t b) {
    /* Rounded, b 2^32 / q = b floor(2^32 / q) + b (2^32 mod q) / q. */
    const uint32_t whole = UINT32_MAX / LB_RLWE_Q, rest = UINT32_MAX % LB_RLWE_Q + 1;
    return b * whole + (b * rest + LB_RLWE_Q / 2) / LB_RLWE_Q;
}

int16_t lb_rlwe_modmul(int16_t a, uint32_t factor) {
    int32_t product;
    __asm__("smmulr %0, %1, %2" : "=r"(product) : "r"((uint32_t)a * factor), "r"(LB_RLWE_Q));
    return (int16_t)product;
}
