/* Noise matrices from SHAKE or cSHAKE. */
#include "lb_frodo_kernels.h"
#include "lb_frodo_steps.h"

void lb_frodo_noise_begin(lb_frodo_noise *noise, lb_frodo_use matrix, const uint8_t *seed_se) {
    /* Round 1 has a stream for each matrix. Later versions have one for each operation. */
    if (LB_FRODO_VERSION == LB_FRODO_ROUND1) {
        lb_frodo_hash_begin(noise, matrix);
    } else if (matrix == LB_FRODO_NOISE_S || matrix == LB_FRODO_NOISE_SP) {
        const uint8_t prefix = LB_FRODO_NOISE_PREFIX(matrix);
        lb_frodo_hash_begin(noise, matrix);
        lb_sponge_absorb(noise, &prefix, 1);
    } else {
        return;
    }
    lb_sponge_absorb(noise, seed_se, LB_FRODO_SEED_SE_BYTES);
    lb_sponge_finish(noise);
}

void lb_frodo_noise_draw(lb_frodo_noise *noise, uint16_t *out, size_t count) {
    lb_sponge_squeeze(noise, (uint8_t *)out, 2 * count);
    lb_little_endian(out, count);
    lb_frodo_sample(out, count);
}
