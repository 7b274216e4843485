#include "lb_rlwe_arithmetic.h"

void lb_rlwe_pointwise(uint8_t out[LB_RLWE_POLY_BYTES], const uint8_t a[LB_RLWE_POLY_BYTES],
                       const int16_t b[LB_RLWE_N], const int16_t c[LB_RLWE_N]) {
    for (unsigned i = 0; i < LB_RLWE_N; i++) {
        /* At most q in size, so the second product is below q * q / 2^16 + q / 2 < q. */
        int16_t scaled =
            lb_rlwe_montgomery(lb_rlwe_product((int16_t)lb_load16(a + 2 * i), b[i]) + c[i]);
        lb_store16(out + 2 * i, (uint16_t)lb_rlwe_lift(lb_rlwe_multiply(scaled, LB_RLWE_2_32)));
    }
}
