/* Not standard: the first 16 bytes of an operation's usual noise stream seed Trivium's stream 0,
 * which takes its place. */
#include "lb_frodo_kernels.h"
#include "lb_frodo_steps.h"

void lb_frodo_noise_begin(lb_frodo_noise *noise, lb_frodo_use matrix, const uint8_t *seed_se) {
    if (matrix == LB_FRODO_NOISE_S || matrix == LB_FRODO_NOISE_SP) {
        const uint8_t prefix = LB_FRODO_NOISE_PREFIX(matrix);
        uint8_t seed[16];
        lb_sponge sponge;
        lb_frodo_hash_begin(&sponge, matrix);
        lb_sponge_absorb(&sponge, &prefix, 1);
        lb_sponge_absorb(&sponge, seed_se, LB_FRODO_SEED_SE_BYTES);
        lb_frodo_hash_end(&sponge, seed, sizeof seed);
        lb_trivium_init_stream(noise, seed, 0);
        lb_wipe(seed, sizeof seed);
    }
}

void lb_frodo_noise_draw(lb_frodo_noise *noise, uint16_t *out, size_t count) {
    lb_trivium_words(noise, out, count);
    lb_frodo_sample(out, count);
}
