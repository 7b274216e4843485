#include "fips202x2.h"

#define SHAKE_X2(name)                                                                             \
    LB_SUPPLIED void name##x2(uint8_t *out0, uint8_t *out1, size_t outlen, const uint8_t *in0,     \
                              const uint8_t *in1, size_t inlen) {                                  \
        name(out0, outlen, in0, inlen);                                                            \
        name(out1, outlen, in1, inlen);                                                            \
    }                                                                                              \
    LB_SUPPLIED void name##x2_absorb(keccakx2_state *state, const uint8_t *in0,                    \
                                     const uint8_t *in1, size_t inlen) {                           \
        name##_absorb(state->name, in0, inlen);                                                    \
        name##_absorb(state->name + 1, in1, inlen);                                                \
    }                                                                                              \
    LB_SUPPLIED void name##x2_squeezeblocks(uint8_t *out0, uint8_t *out1, size_t blocks,           \
                                            keccakx2_state *state) {                               \
        name##_squeezeblocks(out0, blocks, state->name);                                           \
        name##_squeezeblocks(out1, blocks, state->name + 1);                                       \
    }

SHAKE_X2(shake128)
SHAKE_X2(shake256)
