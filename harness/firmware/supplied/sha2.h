/* SHA-2 (FIPS 180-4), as pqm4 and PQClean name it. */
#ifndef SHA2_H
#define SHA2_H

#include <stddef.h>
#include <stdint.h>

/* NAME_inc_blocks takes whole blocks of 16 words, and NAME_inc_finalize any tail. */
#define LB_DECLARE_SHA2(name, word)                                                                \
    typedef struct {                                                                               \
        word chain[8];                                                                             \
        uint64_t bytes;                                                                            \
    } name##ctx;                                                                                   \
    void name(uint8_t *out, const uint8_t *in, size_t inlen);                                      \
    void name##_inc_init(name##ctx *state);                                                        \
    void name##_inc_blocks(name##ctx *state, const uint8_t *in, size_t blocks);                    \
    void name##_inc_finalize(uint8_t *out, name##ctx *state, const uint8_t *in, size_t inlen);     \
    void name##_inc_ctx_clone(name##ctx *dest, const name##ctx *src);                              \
    void name##_inc_ctx_release(name##ctx *state)

LB_DECLARE_SHA2(sha224, uint32_t);
LB_DECLARE_SHA2(sha256, uint32_t);
LB_DECLARE_SHA2(sha384, uint64_t);
LB_DECLARE_SHA2(sha512, uint64_t);

#endif
