/* Products are taken as `unsigned`: two uint16_t would be promoted to int, and overflow. */
#include "lb_frodo_kernels.h"

#define N LB_FRODO_N

void lb_frodo_mul_as_rows(uint16_t *restrict b, const uint16_t *st, const uint16_t *a,
                          size_t rows) {
    for (; rows > 0; rows -= LB_FRODO_ROWS, a += LB_FRODO_ROWS * N, b += LB_FRODO_ROWS * 8) {
        for (size_t k = 0; k < 8; k++) {
            uint16_t sums[LB_FRODO_ROWS] = {0};
            for (size_t j = 0; j < N; j++) {
                for (size_t i = 0; i < LB_FRODO_ROWS; i++) {
                    sums[i] = (uint16_t)(sums[i] + (unsigned)a[i * N + j] * st[k * N + j]);
                }
            }
            for (size_t i = 0; i < LB_FRODO_ROWS; i++) {
                b[8 * i + k] = (uint16_t)(b[8 * i + k] + sums[i]);
            }
        }
    }
}

void lb_frodo_mul_sa_rows(uint16_t *restrict bp, const uint16_t *sp, const uint16_t *a,
                          size_t rows) {
    for (; rows > 0; rows -= LB_FRODO_ROWS, a += LB_FRODO_ROWS * N, sp += LB_FRODO_ROWS) {
        for (size_t k = 0; k < 8; k++) {
            for (size_t j = 0; j < N; j++) {
                uint16_t sum = bp[k * N + j];
                for (size_t i = 0; i < LB_FRODO_ROWS; i++) {
                    sum = (uint16_t)(sum + (unsigned)sp[k * N + i] * a[i * N + j]);
                }
                bp[k * N + j] = sum;
            }
        }
    }
}
