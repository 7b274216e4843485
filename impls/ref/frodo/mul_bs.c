#include "lb_frodo_kernels.h"

void lb_frodo_mul_bs(uint16_t m[64], const uint16_t *bp, const uint16_t *st) {
    lb_frodo_mul_as_rows(m, st, bp, 8);
}
