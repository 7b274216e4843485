#include "lb_rlwe_arithmetic.h"

/* A layer adds at most 3 q / 4 to a value's size. From q or less, an int16_t lasts this many. */
#define LAZY_LAYERS (4 * (INT32_C(32767) - LB_RLWE_Q) / (3 * (int32_t)LB_RLWE_Q))

void lb_rlwe_ntt(int16_t poly[LB_RLWE_N]) {
    const LB_ROM int16_t *twiddle = lb_rlwe_twiddles + 1;
    for (unsigned layer = 0, half = LB_RLWE_N / 2; half > 0; layer++, half /= 2) {
        int shrink = layer > 0 && layer % (unsigned)LAZY_LAYERS == 0;
        for (int16_t *x = poly; x < poly + LB_RLWE_N; x += 2 * half) {
            int16_t *y = x + half, w = *twiddle++;
            for (unsigned i = 0; i < half; i++) {
                int16_t left = shrink ? lb_rlwe_shrink(x[i]) : x[i];
                int16_t product = lb_rlwe_multiply(y[i], w);
                x[i] = (int16_t)(left + product);
                y[i] = (int16_t)(left - product);
            }
        }
    }
}
