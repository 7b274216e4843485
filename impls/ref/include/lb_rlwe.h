/* Ring-LWE encryption, as docs/reference/ring-lwe.md defines it. It is a baseline for measurements
 * and not for deployment: it resists only passive attacks, one message in 100 (n = 256) or in 40
 * (n = 512) decrypts with a wrong bit, and the sampler's time depends on the noise.
 *
 * Buffers may have any alignment and must not overlap. No function uses the heap. Each returns 0,
 * or one of the errors below with all of its outputs zero. */
#ifndef LB_RLWE_H
#define LB_RLWE_H

#include "lb_common.h"
#include "lb_rlwe_params.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LB_RLWE_NO_RANDOMNESS = -1, /* randombytes failed */
    LB_RLWE_MALFORMED = -2,     /* a key or ciphertext holds a value of q or more */
    LB_RLWE_NO_ENGINE = -3      /* the XMEGA's AES engine did not answer */
};

int lb_rlwe_keygen(uint8_t pk[LB_RLWE_PK_BYTES], uint8_t sk[LB_RLWE_SK_BYTES],
                   const uint8_t coins[LB_RLWE_COINS]);

int lb_rlwe_encrypt(uint8_t ct[LB_RLWE_CT_BYTES], const uint8_t pk[LB_RLWE_PK_BYTES],
                    const uint8_t message[LB_RLWE_MESSAGE_BYTES],
                    const uint8_t coins[LB_RLWE_COINS]);

int lb_rlwe_decrypt(uint8_t message[LB_RLWE_MESSAGE_BYTES], const uint8_t ct[LB_RLWE_CT_BYTES],
                    const uint8_t sk[LB_RLWE_SK_BYTES]);

/* The firmware supplies this to the two functions below; it returns 0 on success. */
int randombytes(uint8_t *out, size_t length);

int lb_rlwe_keygen_random(uint8_t pk[LB_RLWE_PK_BYTES], uint8_t sk[LB_RLWE_SK_BYTES]);

int lb_rlwe_encrypt_random(uint8_t ct[LB_RLWE_CT_BYTES], const uint8_t pk[LB_RLWE_PK_BYTES],
                           const uint8_t message[LB_RLWE_MESSAGE_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
