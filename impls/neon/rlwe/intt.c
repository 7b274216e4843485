/* The passes of ntt.c, backwards.
 *
 * With sizes in units of q, a layer takes B to 2 B for its sums, which must fit an int16_t, and to
 * 1/2 + 2 B q / 2^16 for its products. Shrunk sums are smaller than products. For q = 7681, every
 * second layer shrinks and sizes go 1, 2, 0.97, 1.94 ...; for q = 12289, every layer does and they
 * stay below 0.88. The last layer multiplies its sums too, by 1 / N, so the results are below q. */
#include "arithmetic.h"

/* Bit i is set if layer i, from 0, shrinks. */
#define SHRINKING (LB_RLWE_N == 256 ? 0x2A : 0xFF)

INLINE void butterfly(int16x8_t *x, int16x8_t *y, factor w, unsigned layer) {
    int16x8_t sum = vaddq_s16(*x, *y);
    *y = multiply(vsubq_s16(*x, *y), w);
    *x = SHRINKING >> layer & 1 ? shrink(sum) : sum;
}

/* `depth` layers between whole vectors, the first of them number `layer`. */
INLINE void between_vectors(int16x8_t *v, factor w, unsigned depth, unsigned layer) {
    UNROLLED for (unsigned level = 0; level < depth; level++) {
        unsigned half = 1u << level, nodes = 1u << (depth - 1 - level);
        UNROLLED for (unsigned i = 0; i < 1u << (depth - 1); i++) {
            int16x8_t *x = v + i + i / half * half;
            butterfly(x, x + half, lane_of(w, nodes + i / half), layer + level);
        }
    }
}

/* Undoes ntt.c's `interleave`. */
INLINE void separate(int16x8_t pair[2]) {
    int16x8x2_t unzipped = vuzpq_s16(pair[0], pair[1]);
    pair[0] = unzipped.val[0];
    pair[1] = unzipped.val[1];
}

void lb_rlwe_intt(int16_t poly[LB_RLWE_N]) {
    const factor_table *table = &lb_rlwe_inverse_factors;
    int16x8_t v[8];
    for (size_t node = 0; node < LB_RLWE_N / 64; node++) {
        int16_t *values = poly + 64 * node;
        UNROLLED for (unsigned i = 0; i < 8; i += 2) {
            v[i] = vld1q_s16(values + 8 * i);
            v[i + 1] = vld1q_s16(values + 8 * i + 8);
            separate(v + i);
        }
        UNROLLED for (unsigned level = 0; level < 3; level++) {
            UNROLLED for (unsigned i = 0; i < 8; i += 2) {
                factor w = load_factor(table->lanes[4 * node + i / 2][2 - level]);
                butterfly(v + i, v + i + 1, w, level);
                separate(v + i);
            }
        }
        between_vectors(v, load_factor(table->inner[node]), 3, 3);
        UNROLLED for (unsigned i = 0; i < 8; i++) {
            vst1q_s16(values + 8 * i, v[i]);
        }
    }
    /* The root's factor includes 1 / N, and lane 0 holds 1 / N for the sums. */
    const factor outer = load_factor(table->outer);
    for (int16_t *column = poly; column < poly + 64; column += 8) {
        UNROLLED for (unsigned i = 0; i < LB_RLWE_N / 64; i++) {
            v[i] = vld1q_s16(column + 64 * i);
        }
        between_vectors(v, outer, LAYERS - 6, 6);
        UNROLLED for (unsigned i = 0; i < LB_RLWE_N / 64; i++) {
            vst1q_s16(column + 64 * i,
                      i < LB_RLWE_N / 128 ? multiply(v[i], lane_of(outer, 0)) : v[i]);
        }
    }
}
