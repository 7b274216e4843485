#include "digest.h"

#include "lb_frodo_steps.h"

#include <string.h>

/* No hash in FrodoKEM has an input of this length that ends in s. */
void lb_digest_begin(stream_digest *digest, const uint8_t s[LB_FRODO_SECRET_BYTES]) {
    const uint8_t prefix = 'D';
    lb_sponge sponge;
    lb_frodo_hash_begin(&sponge, LB_FRODO_HASH_SECRET);
    lb_sponge_absorb(&sponge, &prefix, 1);
    lb_sponge_absorb(&sponge, s, LB_FRODO_SECRET_BYTES);
    lb_frodo_hash_end(&sponge, (uint8_t *)digest->keys, sizeof digest->keys);
    memset(digest->sums, 0, sizeof digest->sums);
}

void lb_digest_add(stream_digest *digest, uint16_t number, uint16_t entries[PIECE]) {
    for (uint8_t j = 0; LB_FRODO_LOG_Q < 16 && j < PIECE; j++) {
        entries[j] &= 0xFFFFu >> (16 - LB_FRODO_LOG_Q);
    }
    for (uint8_t i = 0; i < DIGEST_SUMS; i++) {
        lb_aes_add_mac(digest->sums[i], digest->keys[i], number, entries);
    }
}

uint8_t lb_digest_end(stream_digest *digest) {
    const uint8_t *sums = (const uint8_t *)digest->sums;
    uint8_t difference = 0;
    for (uint8_t i = 0; i < sizeof digest->sums; i++) {
        difference |= sums[i];
    }
    lb_wipe(digest, sizeof *digest);
    return difference;
}
