/* The portable kernels' arithmetic modulo q: signed, without branches or divisions. */
#ifndef LB_RLWE_ARITHMETIC_H
#define LB_RLWE_ARITHMETIC_H

#include "lb_rlwe_kernels.h"

/* twiddles.c: times 2^16, at most q / 2 in size. Entry 0 is unused. */
extern const LB_ROM int16_t lb_rlwe_twiddles[LB_RLWE_N];
extern const LB_ROM int16_t lb_rlwe_inverse_twiddles[LB_RLWE_N];

#define LB_RLWE_2_16 ((int16_t)(INT32_C(65536) % LB_RLWE_Q))
#define LB_RLWE_2_32 ((int16_t)((int32_t)LB_RLWE_2_16 * LB_RLWE_2_16 % LB_RLWE_Q))

/* x / 2^16 modulo q, at most |x| / 2^16 + q / 2 in size. As (q - 1)^2 is a multiple of 2^16, the
 * inverse of q is 2 - q. */
static inline int16_t lb_rlwe_montgomery(int32_t x) {
    int16_t multiple = (int16_t)((unsigned)x * (2u - LB_RLWE_Q));
    return (int16_t)((x - (int32_t)multiple * LB_RLWE_Q) >> 16);
}

/* x * factor / 2^16 modulo q: at most 3 q / 4 in size if the factor is at most q / 2. */
static inline int16_t lb_rlwe_multiply(int16_t x, int16_t factor) {
    return lb_rlwe_montgomery((int32_t)x * factor);
}

/* Barrett's reduction: a representative at most q / 2 + 4 in size. */
static inline int16_t lb_rlwe_shrink(int16_t x) {
    const int16_t reciprocal = ((INT32_C(1) << 26) + LB_RLWE_Q / 2) / LB_RLWE_Q;
    int16_t quotient = (int16_t)(((int16_t)((int32_t)x * reciprocal >> 16) + 512) >> 10);
    return (int16_t)((unsigned)x - (unsigned)quotient * LB_RLWE_Q);
}

/* From [-q, q) to [0, q). */
static inline int16_t lb_rlwe_lift(int16_t x) {
    return (int16_t)(x + (x >> 15 & LB_RLWE_Q));
}

#endif
