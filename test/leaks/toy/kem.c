/* Has the shape of a KEM and no security. It is constant time until a macro plants a leak. */
#include <string.h>

#include "api.h"
#include "randombytes.h"

#define BYTES CRYPTO_BYTES

static volatile uint8_t table[256];
static volatile uint32_t sink = 1000;

static inline void look_up(uint8_t secret) {
    (void)table[secret]; /* planted: address */
}

static inline void divide(uint8_t secret) {
    sink = 3329 / (uint32_t)(secret + 1u); /* planted: instruction */
}

__attribute__((noinline)) static uint8_t differ(const uint8_t *a, const uint8_t *b) {
#ifdef MEMCMP
    volatile size_t length = CRYPTO_CIPHERTEXTBYTES; /* so that the library's own code runs */
    return memcmp(a, b, length) != 0;
#else
    uint8_t difference = 0;
    for (unsigned i = 0; i < CRYPTO_CIPHERTEXTBYTES; i++) {
        difference |= a[i] ^ b[i];
    }
    return (uint8_t)((difference + 255u) >> 8);
#endif
}

__attribute__((noinline)) static void encrypt(uint8_t *ct, const uint8_t *m, const uint8_t *pk) {
    for (unsigned i = 0; i < BYTES; i++) {
        ct[BYTES + i] = m[i] ^ pk[i];
        ct[i] = (uint8_t)(m[i] + pk[BYTES - 1 - i]);
    }
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    randombytes(sk, BYTES);
    memcpy(pk, sk, BYTES);
    return 0;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    randombytes(ss, BYTES);
#ifdef TABLE
    look_up(ss[0]);
#endif
#ifdef DIVISION
    divide(ss[1]);
#endif
#ifdef ONE_BIT
    for (uint8_t i = ss[7] & 1; i; i--) { /* planted: branch */
        encrypt(ct, ss, pk);
    }
#endif
    encrypt(ct, ss, pk);
    return 0;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t again[CRYPTO_CIPHERTEXTBYTES];
    for (unsigned i = 0; i < BYTES; i++) {
        ss[i] = ct[BYTES + i] ^ sk[i];
    }
    encrypt(again, ss, sk);
    uint8_t difference = differ(again, ct);
    ss[1] ^= difference;
    ss[2] ^= difference;
    return 0;
}
