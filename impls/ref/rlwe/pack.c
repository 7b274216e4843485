#include "lb_rlwe_arithmetic.h"

void lb_rlwe_pack(uint8_t bytes[LB_RLWE_POLY_BYTES], const int16_t poly[LB_RLWE_N]) {
    for (unsigned i = 0; i < LB_RLWE_N; i++) {
        lb_store16(bytes + 2 * i, (uint16_t)lb_rlwe_lift(lb_rlwe_shrink(poly[i])));
    }
}
