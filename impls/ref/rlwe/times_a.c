#include "lb_rlwe_kernels.h"

void lb_rlwe_add_times_a(uint8_t out[LB_RLWE_POLY_BYTES], const int16_t b[LB_RLWE_N],
                         const int16_t c[LB_RLWE_N]) {
    for (unsigned i = 0; i < LB_RLWE_N; i++) {
        lb_store16(out + 2 * i, lb_rlwe_a[i]);
    }
    lb_rlwe_pointwise(out, out, b, c);
}

void lb_rlwe_subtract_times_a(uint8_t out[LB_RLWE_POLY_BYTES], const int16_t b[LB_RLWE_N],
                              const int16_t c[LB_RLWE_N]) {
    /* No value of a is 0, so its negative is reduced. */
    for (unsigned i = 0; i < LB_RLWE_N; i++) {
        lb_store16(out + 2 * i, (uint16_t)(LB_RLWE_Q - lb_rlwe_a[i]));
    }
    lb_rlwe_pointwise(out, out, b, c);
}
