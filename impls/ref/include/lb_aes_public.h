/* AES-128 (FIPS 197) for PUBLIC keys and data only: a backend may index tables by them. */
#ifndef LB_AES_PUBLIC_H
#define LB_AES_PUBLIC_H

#include "lb_common.h"

/* Round key i is words 4i .. 4i + 3, each one column with row 0 in its low byte. */
typedef struct {
    uint32_t words[44];
} lb_aes_public_key;

/* Kernel, aes_public_key.c. */
void lb_aes_public_expand(lb_aes_public_key *key, const uint8_t bytes[16]);

/* Kernel, aes_public.c: encrypts 16-byte blocks one by one. `out` may equal `in`. */
void lb_aes_public_encrypt(const lb_aes_public_key *key, uint8_t *out, const uint8_t *in,
                           size_t blocks);

/* Entry x is the column (2s, s, s, 3s), low byte first, for s the S-box of x. */
extern const LB_ROM uint32_t lb_aes_table[256];

static inline uint32_t lb_aes_sbox(uint32_t byte) {
    return lb_aes_table[byte & 255] >> 8 & 255;
}

#endif
