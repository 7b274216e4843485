#include "lb_frodo_kernels.h"

#include <arm_neon.h>

static const uint16_t cdf[] = {LB_FRODO_CDF};

/* An entry t is below word >> 1 exactly when 2t + 1 is below the word. A true comparison is -1. */
static inline uint16x8_t noise(uint16x8_t words) {
    uint16x8_t minus = vcgtq_u16(words, vdupq_n_u16((uint16_t)(2 * cdf[0] + 1)));
    for (size_t j = 1; j < sizeof cdf / sizeof *cdf; j++) {
        minus = vaddq_u16(minus, vcgtq_u16(words, vdupq_n_u16((uint16_t)(2 * cdf[j] + 1))));
    }
    /* With m the magnitude, odd - (-m ^ odd) is m for odd = 0, and -m for odd = -1. */
    uint16x8_t odd = vtstq_u16(words, vdupq_n_u16(1));
    return vsubq_u16(odd, veorq_u16(minus, odd));
}

void lb_frodo_sample(uint16_t *words, size_t count) {
    for (; count >= 16; count -= 16, words += 16) {
        uint16x8_t first = noise(vld1q_u16(words)), second = noise(vld1q_u16(words + 8));
        vst1q_u16(words, first);
        vst1q_u16(words + 8, second);
    }
    if (count > 0) {
        vst1q_u16(words, noise(vld1q_u16(words)));
    }
}
