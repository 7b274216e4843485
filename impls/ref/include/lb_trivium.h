/* Trivium (eSTREAM), which aims at 80-bit security and is no part of FrodoKEM. Constant time. */
#ifndef LB_TRIVIUM_H
#define LB_TRIVIUM_H

#include "lb_common.h"

#define LB_TRIVIUM_KEY_BYTES 10
#define LB_TRIVIUM_IV_BYTES 10

/* Each register is the end of the history of its inputs, as a little-endian number of whole words
 * with the newest bit on top. May be copied. */
typedef struct {
    uint32_t a[3], b[3], c[4];
} lb_trivium;

void lb_trivium_init(lb_trivium *state, const uint8_t key[LB_TRIVIUM_KEY_BYTES],
                     const uint8_t iv[LB_TRIVIUM_IV_BYTES]);

/* The keystream as little-endian 16-bit words. `count` is even. */
void lb_trivium_words(lb_trivium *state, uint16_t *out, size_t count);

/* Stream `index` of a seed. The key and the IV are seed || le16(index) || 0 0. */
void lb_trivium_init_stream(lb_trivium *state, const uint8_t seed[16], uint16_t index);

#endif
