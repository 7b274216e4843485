/* Defines what LB_DECLARE_AES declares, from a key expansion and a block function. */
#ifndef LB_AES_MODES_H
#define LB_AES_MODES_H

#include "lb_supplied.h"

#include <string.h>

static inline void aes_counter_blocks(uint8_t *out, size_t blocks, const uint8_t *iv,
                                      uint32_t counter) {
    for (; blocks > 0; blocks--, out += 16) {
        memcpy(out, iv, 12);
        lb_store32(out + 12, __builtin_bswap32(counter++));
    }
}

#define LB_DEFINE_AES(name, kind, expansion, encrypt)                                              \
    LB_SUPPLIED void name##_keyexp##kind(name##ctx##kind *r, const unsigned char *key) {           \
        expansion;                                                                                 \
    }                                                                                              \
    LB_SUPPLIED void name##_ecb_keyexp##kind(name##ctx##kind *r, const unsigned char *key) {       \
        expansion;                                                                                 \
    }                                                                                              \
    LB_SUPPLIED void name##_ctr_keyexp##kind(name##ctx##kind *r, const unsigned char *key) {       \
        expansion;                                                                                 \
    }                                                                                              \
    LB_SUPPLIED void name##_ecb##kind(unsigned char *out, const unsigned char *in, size_t blocks,  \
                                      const name##ctx##kind *ctx) {                                \
        encrypt(&ctx->key, out, in, blocks);                                                       \
    }                                                                                              \
    LB_SUPPLIED void name##_ctr##kind(unsigned char *out, size_t outlen, const unsigned char *iv,  \
                                      const name##ctx##kind *ctx) {                                \
        size_t whole = outlen / 16;                                                                \
        uint8_t nonce[12], last[16];                                                               \
        memcpy(nonce, iv, sizeof nonce);                                                           \
        aes_counter_blocks(out, whole, nonce, 0);                                                  \
        encrypt(&ctx->key, out, out, whole);                                                       \
        if (outlen % 16 != 0) {                                                                    \
            aes_counter_blocks(last, 1, nonce, (uint32_t)whole);                                   \
            encrypt(&ctx->key, last, last, 1);                                                     \
            memcpy(out + 16 * whole, last, outlen % 16);                                           \
        }                                                                                          \
    }                                                                                              \
    LB_SUPPLIED void name##_ctx_release##kind(name##ctx##kind *r) {                                \
        (void)r;                                                                                   \
    }

#define LB_DEFINE_SECRET_AES(bits, kind)                                                           \
    LB_DEFINE_AES(aes##bits, kind, lb_aes_secret_expand(&r->key, key, bits / 8),                   \
                  lb_aes_secret_encrypt)

#endif
