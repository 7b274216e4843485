#include "lb_frodo_kernels.h"
#include "lb_m4_frodo.h"

#include <string.h>

void lb_frodo_mul_bs(uint16_t m[64], const uint16_t *bp, const uint16_t *st) {
    LB_ALIGNED uint16_t tile[4][LB_M4_TILE];
    for (size_t i = 0; i < 8; i += 4) {
        for (size_t column = 0; column < LB_FRODO_N; column += LB_M4_TILE) {
            size_t width = lb_m4_min(LB_M4_TILE, LB_FRODO_N - column);
            for (size_t r = 0; r < 4; r++) {
                memcpy(tile[r], bp + (i + r) * LB_FRODO_N + column, 2 * width);
            }
            lb_m4_dot(m + 8 * i, st + column, tile[0], width);
        }
    }
}
