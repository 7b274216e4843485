/* Barrett's multiplication by a, whose ratio is computed on the way.
 *
 * The quotient of a b + c by q is off by at most 0.69 from a's ratio, 1/2 from rounding, and 1.17
 * from dividing c by a power of two. So the remainder is below 2.36 q and fits an int16_t, whatever
 * wrapped on the way, and shrinking it leaves less than 0.8 q. */
#include "arithmetic.h"

/* 2^15 / q is WHOLE + FRACTION / 2^15. */
#define WHOLE (32768 / LB_RLWE_Q)
#define FRACTION ((32768 % LB_RLWE_Q * 32768 + LB_RLWE_Q / 2) / LB_RLWE_Q)
#define Q_BITS (LB_RLWE_N == 256 ? 13 : 14)

void lb_rlwe_pointwise(uint8_t out[LB_RLWE_POLY_BYTES], const uint8_t a[LB_RLWE_POLY_BYTES],
                       const int16_t b[LB_RLWE_N], const int16_t c[LB_RLWE_N]) {
    const int16x8_t whole = opaque(WHOLE);
    for (const int16_t *end = b + LB_RLWE_N; b < end; out += 64, a += 64, b += 32, c += 32) {
        uint8x16_t results[4];
        UNROLLED for (unsigned i = 0; i < 4; i++) {
            int16x8_t x = vreinterpretq_s16_u8(vld1q_u8(a + 16 * i));
            int16x8_t y = vld1q_s16(b + 8 * i), z = vld1q_s16(c + 8 * i);
            int16x8_t ratio = vmlaq_s16(vqrdmulhq_n_s16(x, FRACTION), x, whole);
            int16x8_t quotient = vrsraq_n_s16(vqrdmulhq_s16(y, ratio), z, Q_BITS);
            results[i] = encode(shrink(subtract_multiple(vmlaq_s16(z, x, y), quotient)));
        }
        UNROLLED for (unsigned i = 0; i < 4; i++) {
            vst1q_u8(out + 16 * i, results[i]);
        }
    }
}
