/* S' * A with A from SHAKE or cSHAKE, eight rows at a time. */
#include "lb_frodo_kernels.h"
#include "lb_m4_frodo.h"

/* outer.S */
void lb_m4_outer(uint16_t *bp, const uint16_t *tile, size_t width, const uint16_t *sp);

void lb_frodo_mul_sa(uint16_t *bp, uint16_t *sp, const uint8_t seed_a[LB_FRODO_SEED_A_BYTES]) {
    LB_ALIGNED uint16_t tile[8 * LB_M4_TILE];
    lb_keccak_state states[8];
    for (size_t row = 0; row < LB_FRODO_N; row += 8) {
        lb_m4_shake_rows_start(states, 8, row, seed_a);
        for (size_t column = 0; column < LB_FRODO_N; column += LB_M4_TILE) {
            size_t width = lb_m4_min(LB_M4_TILE, LB_FRODO_N - column);
            lb_m4_shake_rows_next(states, 8, tile, LB_M4_TILE, column, width);
            lb_m4_outer(bp + column, tile, width, sp + row);
        }
    }
}
