#include "lb_frodo_kernels.h"
#include "lb_m4_frodo.h"

void lb_frodo_mul_as(uint16_t *b, uint16_t *st, const uint8_t seed_a[LB_FRODO_SEED_A_BYTES]) {
    lb_m4_rows rows;
    lb_m4_rows_init(&rows, seed_a);
    for (size_t i = 0; i < LB_FRODO_N; i += 4) {
        lb_m4_rows_times_s(&rows, b + 8 * i, st, i);
    }
}
