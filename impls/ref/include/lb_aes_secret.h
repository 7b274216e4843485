/* AES (FIPS 197) for secret keys and data: no branch or address depends on either. */
#ifndef LB_AES_SECRET_H
#define LB_AES_SECRET_H

#include "lb_common.h"

/* This many blocks take the same time as one. */
#if UINTPTR_MAX > UINT32_MAX
#define LB_AES_SECRET_BLOCKS 4
typedef uint64_t lb_aes_slice;
#else
#define LB_AES_SECRET_BLOCKS 2
typedef uint32_t lb_aes_slice;
#endif

/* The round keys, in the backend's own form. Wipe it after use. */
typedef struct {
    lb_aes_slice round_keys[15][8];
    unsigned rounds;
} lb_aes_secret_key;

/* Kernels, aes_secret.c. `length` is 16, 24 or 32: any other returns -1 and writes nothing. */
int lb_aes_secret_expand(lb_aes_secret_key *key, const uint8_t *bytes, size_t length);

/* Encrypts 16-byte blocks one by one. `out` may equal `in`. */
void lb_aes_secret_encrypt(const lb_aes_secret_key *key, uint8_t *out, const uint8_t *in,
                           size_t blocks);

#endif
