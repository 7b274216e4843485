#include "lb_frodo_kernels.h"

void lb_frodo_mul_sb(uint16_t c[restrict 64], const uint16_t *sp, const uint16_t *b) {
    for (size_t k = 0; k < 8; k++, c += 8, sp += LB_FRODO_N) {
        for (size_t i = 0; i < LB_FRODO_N; i++) {
            for (size_t j = 0; j < 8; j++) {
                c[j] = (uint16_t)(c[j] + (unsigned)sp[i] * b[8 * i + j]);
            }
        }
    }
}
