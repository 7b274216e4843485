#include "lb_rlwe_arithmetic.h"

/* A layer doubles the size of its sums. From q or less, an int16_t lasts this many. */
#define LAZY_LAYERS (LB_RLWE_Q < 8192 ? 2 : 1)

void lb_rlwe_intt(int16_t poly[LB_RLWE_N]) {
    for (unsigned layer = 1, half = 1; half < LB_RLWE_N; layer++, half *= 2) {
        const LB_ROM int16_t *twiddle = lb_rlwe_inverse_twiddles + (LB_RLWE_N >> layer);
        int shrink = layer % LAZY_LAYERS == 0;
        for (int16_t *x = poly; x < poly + LB_RLWE_N; x += 2 * half) {
            int16_t *y = x + half, w = *twiddle++;
            for (unsigned i = 0; i < half; i++) {
                int16_t sum = (int16_t)(x[i] + y[i]);
                y[i] = lb_rlwe_multiply((int16_t)(x[i] - y[i]), w);
                x[i] = shrink ? lb_rlwe_shrink(sum) : sum;
            }
        }
    }
    for (unsigned i = 0; i < LB_RLWE_N; i++) {
        poly[i] = lb_rlwe_multiply(poly[i], INT32_C(65536) / LB_RLWE_N);
    }
}
