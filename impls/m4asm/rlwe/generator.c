/* The portable key schedule, and aes_counter.S for the blocks. */
#include "lb_rlwe_noise.h"

LB_REQUIRE(layout_of_aes_counter, offsetof(lb_aes_secret_key, rounds) == 15 * 32 &&
                                      offsetof(lb_rlwe_generator, bytes) % 4 == 0 &&
                                      LB_RLWE_GENERATOR_BLOCKS == 2);

/* aes_counter.S: encrypts the blocks `counter` and `counter` + 1, in constant time. `counter` is
 * even and below 2^16, the key has 128 or 256 bits, and `out` is LB_ALIGNED. */
void lb_aes_secret_counter_pair(uint8_t out[32], const lb_aes_secret_key *key, unsigned counter);

void lb_rlwe_generator_start(lb_rlwe_generator *generator, const uint8_t coins[LB_RLWE_COINS]) {
    lb_aes_secret_expand(&generator->key, coins, LB_RLWE_COINS);
    generator->counter = 0;
    generator->used = sizeof generator->bytes;
}

const uint8_t *lb_rlwe_generator_next(lb_rlwe_generator *generator) {
    lb_aes_secret_counter_pair(generator->bytes, &generator->key, generator->counter);
    generator->counter += LB_RLWE_GENERATOR_BLOCKS;
    return generator->bytes;
}

void lb_rlwe_generator_stop(lb_rlwe_generator *generator) {
    lb_wipe(generator, sizeof *generator);
}
