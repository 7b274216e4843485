/* SHAKE, cSHAKE and SHA-3, as pqm4 and PQClean name them. Nothing is on the heap. */
#ifndef FIPS202_H
#define FIPS202_H

#include "lb_supplied.h"

#define SHAKE128_RATE LB_SHAKE128_RATE
#define SHAKE256_RATE LB_SHAKE256_RATE
#define SHA3_256_RATE 136
#define SHA3_384_RATE 104
#define SHA3_512_RATE 72
#define PQC_SHAKECTX_BYTES 200
#define PQC_SHAKEINCCTX_BYTES 208

#define LB_DECLARE_INCREMENTAL(name)                                                               \
    LB_SPONGE_CONTEXT(name##incctx);                                                               \
    void name##_inc_init(name##incctx *state);                                                     \
    void name##_inc_absorb(name##incctx *state, const uint8_t *in, size_t inlen);                  \
    void name##_inc_ctx_clone(name##incctx *dest, const name##incctx *src);                        \
    void name##_inc_ctx_release(name##incctx *state)

/* NAME_absorb takes a whole message; NAME_squeezeblocks then gives whole blocks. */
#define LB_DECLARE_SHAKE(name)                                                                     \
    LB_DECLARE_INCREMENTAL(name);                                                                  \
    void name##_inc_finalize(name##incctx *state);                                                 \
    void name##_inc_squeeze(uint8_t *out, size_t outlen, name##incctx *state);                     \
    void name(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);                       \
    LB_BLOCK_CONTEXT(name##ctx);                                                                   \
    void name##_absorb(name##ctx *state, const uint8_t *in, size_t inlen);                         \
    void name##_squeezeblocks(uint8_t *out, size_t blocks, name##ctx *state);                      \
    void name##_ctx_clone(name##ctx *dest, const name##ctx *src);                                  \
    void name##_ctx_release(name##ctx *state);                                                     \
    void c##name##_simple(uint8_t *out, size_t outlen, uint16_t cstm, const uint8_t *in,           \
                          size_t inlen);                                                           \
    void c##name##_simple_absorb(name##ctx *state, uint16_t cstm, const uint8_t *in,               \
                                 size_t inlen);                                                    \
    void c##name##_simple_squeezeblocks(uint8_t *out, size_t blocks, name##ctx *state)

#define LB_DECLARE_SHA3(name)                                                                      \
    LB_DECLARE_INCREMENTAL(name);                                                                  \
    void name##_inc_finalize(uint8_t *out, name##incctx *state);                                   \
    void name(uint8_t *out, const uint8_t *in, size_t inlen)

LB_DECLARE_SHAKE(shake128);
LB_DECLARE_SHAKE(shake256);
LB_DECLARE_SHA3(sha3_256);
LB_DECLARE_SHA3(sha3_384);
LB_DECLARE_SHA3(sha3_512);

#endif
