#include "lb_frodo_kernels.h"

#include <arm_neon.h>

/* Adds row i + j of B to every row of the result. A lane's number has to be a constant. */
#define ADD_ROW(j)                                                                                 \
    for (unsigned k = 0; k < 8; k++) {                                                             \
        sums[k] = vmlaq_laneq_u16(sums[k], vld1q_u16(b + 8 * (i + (j))), factors[k], j);           \
    }

void lb_frodo_mul_sb(uint16_t c[64], const uint16_t *sp, const uint16_t *b) {
    uint16x8_t sums[8], factors[8];
    for (unsigned k = 0; k < 8; k++) {
        sums[k] = vld1q_u16(c + 8 * k);
    }
    for (size_t i = 0; i < LB_FRODO_N; i += 8) {
        for (unsigned k = 0; k < 8; k++) {
            factors[k] = vld1q_u16(sp + k * LB_FRODO_N + i);
        }
        ADD_ROW(0)
        ADD_ROW(1)
        ADD_ROW(2)
        ADD_ROW(3)
        ADD_ROW(4)
        ADD_ROW(5)
        ADD_ROW(6)
        ADD_ROW(7)
    }
    for (unsigned k = 0; k < 8; k++) {
        vst1q_u16(c + 8 * k, sums[k]);
    }
}
