/* cSHAKE with any function name and customisation string (SP 800-185). */
#ifndef SP800_185_H
#define SP800_185_H

#include "fips202.h"

#define LB_DECLARE_CSHAKE(shake)                                                                   \
    void c##shake##_inc_init(shake##incctx *state, const uint8_t *name, size_t namelen,            \
                             const uint8_t *cstm, size_t cstmlen);                                 \
    void c##shake##_inc_absorb(shake##incctx *state, const uint8_t *in, size_t inlen);             \
    void c##shake##_inc_finalize(shake##incctx *state);                                            \
    void c##shake##_inc_squeeze(uint8_t *out, size_t outlen, shake##incctx *state);                \
    void c##shake##_inc_ctx_clone(shake##incctx *dest, const shake##incctx *src);                  \
    void c##shake##_inc_ctx_release(shake##incctx *state);                                         \
    void c##shake(uint8_t *out, size_t outlen, const uint8_t *name, size_t namelen,                \
                  const uint8_t *cstm, size_t cstmlen, const uint8_t *in, size_t inlen)

LB_DECLARE_CSHAKE(shake128);
LB_DECLARE_CSHAKE(shake256);

#endif
