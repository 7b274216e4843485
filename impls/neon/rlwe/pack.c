#include "arithmetic.h"

/* Any int16_t shrinks to less than 0.84 q. */
void lb_rlwe_pack(uint8_t bytes[LB_RLWE_POLY_BYTES], const int16_t poly[LB_RLWE_N]) {
    for (size_t i = 0; i < LB_RLWE_N; i += 16) {
        int16x8_t first = vld1q_s16(poly + i), second = vld1q_s16(poly + i + 8);
        vst1q_u8(bytes + 2 * i, encode(shrink(first)));
        vst1q_u8(bytes + 2 * i + 16, encode(shrink(second)));
    }
}
