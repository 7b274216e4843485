/* Tells whether two matrices are equal when neither fits in RAM and their pieces come in different
 * orders. Each piece adds, by XOR, the CBC-MAC of its number and its 32 bytes under a secret AES
 * key; after both matrices the sum is zero if they were equal. The sum never leaves the chip. */
#ifndef LB_STREAM_DIGEST_H
#define LB_STREAM_DIGEST_H

#include "lb_common.h"
#include "stream_params.h"

/* The higher security levels keep two sums, under independent keys. */
#define DIGEST_SUMS (LB_FRODO_N == 640 ? 1 : 2)

typedef struct {
    uint8_t keys[DIGEST_SUMS][16];
    uint8_t sums[DIGEST_SUMS][16];
} stream_digest;

/* `s` is the secret key's first part. */
void lb_digest_begin(stream_digest *digest, const uint8_t s[LB_FRODO_SECRET_BYTES]);

/* Also reduces the entries modulo q. */
void lb_digest_add(stream_digest *digest, uint16_t number, uint16_t entries[PIECE]);

/* Returns a difference, as lb_difference does, and wipes the digest. */
uint8_t lb_digest_end(stream_digest *digest);

/* aes_mac.S: sum ^= the CBC-MAC of le16(number) with 14 zeros, and the 32 bytes. */
void lb_aes_add_mac(uint8_t sum[16], const uint8_t key[16], uint16_t number, const void *bytes);

#endif
