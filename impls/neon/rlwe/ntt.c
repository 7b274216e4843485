/* Two passes: the layers above nodes of 64 values, then the six within them.
 *
 * With sizes in units of q, a layer takes B to B + 1/2 + B q / 2^16, or less if it first shrinks
 * the value that it does not multiply (*). An int16_t holds 4.266 q or 2.666 q.
 *
 *     q = 7681:   1.62  2.31  3.08  3.94  1.71*  2.41  3.19  4.07
 *     q = 12289:  1.69  2.51  1.79* 2.62  1.82*  2.66  1.84* 1.58* 2.37 */
#include "arithmetic.h"

/* Bit i is set if layer i, from 0, shrinks. */
#define SHRINKING (LB_RLWE_N == 256 ? 0x10 : 0xD4)

INLINE void butterfly(int16x8_t *x, int16x8_t *y, factor w, unsigned layer) {
    int16x8_t product = multiply(*y, w), left = SHRINKING >> layer & 1 ? shrink(*x) : *x;
    *x = vaddq_s16(left, product);
    *y = vsubq_s16(left, product);
}

/* `depth` layers between whole vectors, the first of them number `layer`. */
INLINE void between_vectors(int16x8_t *v, factor w, unsigned depth, unsigned layer) {
    UNROLLED for (unsigned level = 0; level < depth; level++) {
        unsigned half = 1u << (depth - 1 - level);
        UNROLLED for (unsigned i = 0; i < 1u << (depth - 1); i++) {
            int16x8_t *x = v + i + i / half * half;
            butterfly(x, x + half, lane_of(w, (1u << level) + i / half), layer + level);
        }
    }
}

/* Rotates the four bits of each value's place in a pair of vectors, so that the next one down picks
 * the vector. Four rotations restore the order. */
INLINE void interleave(int16x8_t pair[2]) {
    int16x8x2_t zipped = vzipq_s16(pair[0], pair[1]);
    pair[0] = zipped.val[0];
    pair[1] = zipped.val[1];
}

void lb_rlwe_ntt(int16_t poly[LB_RLWE_N]) {
    const factor_table *table = &lb_rlwe_forward_factors;
    const factor outer = load_factor(table->outer);
    int16x8_t v[8];
    for (int16_t *column = poly; column < poly + 64; column += 8) {
        UNROLLED for (unsigned i = 0; i < LB_RLWE_N / 64; i++) {
            v[i] = vld1q_s16(column + 64 * i);
        }
        between_vectors(v, outer, LAYERS - 6, 0);
        UNROLLED for (unsigned i = 0; i < LB_RLWE_N / 64; i++) {
            vst1q_s16(column + 64 * i, v[i]);
        }
    }
    for (size_t node = 0; node < LB_RLWE_N / 64; node++, poly += 64) {
        UNROLLED for (unsigned i = 0; i < 8; i++) {
            v[i] = vld1q_s16(poly + 8 * i);
        }
        between_vectors(v, load_factor(table->inner[node]), 3, LAYERS - 6);
        UNROLLED for (unsigned level = 0; level < 3; level++) {
            UNROLLED for (unsigned i = 0; i < 8; i += 2) {
                factor w = load_factor(table->lanes[4 * node + i / 2][level]);
                interleave(v + i);
                butterfly(v + i, v + i + 1, w, LAYERS - 3 + level);
            }
        }
        UNROLLED for (unsigned i = 0; i < 8; i += 2) {
            interleave(v + i);
            vst1q_s16(poly + 8 * i, v[i]);
            vst1q_s16(poly + 8 * i + 8, v[i + 1]);
        }
    }
}
