/* Two SHAKE instances, as PQClean's ARM64 code names them. They run one after the other. */
#ifndef FIPS202X2_H
#define FIPS202X2_H

#include "../fips202.h"

#include <arm_neon.h>

typedef uint64x2_t v128;

typedef union {
    v128 s[25];
    shake128ctx shake128[2];
    shake256ctx shake256[2];
} keccakx2_state;

#define LB_DECLARE_SHAKE_X2(name)                                                                  \
    void name##x2(uint8_t *out0, uint8_t *out1, size_t outlen, const uint8_t *in0,                 \
                  const uint8_t *in1, size_t inlen);                                               \
    void name##x2_absorb(keccakx2_state *state, const uint8_t *in0, const uint8_t *in1,            \
                         size_t inlen);                                                            \
    void name##x2_squeezeblocks(uint8_t *out0, uint8_t *out1, size_t blocks, keccakx2_state *state)

LB_DECLARE_SHAKE_X2(shake128);
LB_DECLARE_SHAKE_X2(shake256);

#endif
