#include "lb_rlwe_noise.h"

#include <string.h>

void lb_rlwe_generator_start(lb_rlwe_generator *generator, const uint8_t coins[LB_RLWE_COINS]) {
    lb_aes_secret_expand(&generator->key, coins, LB_RLWE_COINS);
    generator->counter = 0;
    generator->used = sizeof generator->bytes;
}

const uint8_t *lb_rlwe_generator_next(lb_rlwe_generator *generator) {
    uint8_t *bytes = generator->bytes;
    memset(bytes, 0, sizeof generator->bytes);
    for (unsigned i = 0; i < sizeof generator->bytes; i += 16) {
        bytes[i + 14] = (uint8_t)(generator->counter >> 8);
        bytes[i + 15] = (uint8_t)generator->counter++;
    }
    lb_aes_secret_encrypt(&generator->key, bytes, bytes, LB_RLWE_GENERATOR_BLOCKS);
    return bytes;
}

void lb_rlwe_generator_stop(lb_rlwe_generator *generator) {
    lb_wipe(generator, sizeof *generator);
}
