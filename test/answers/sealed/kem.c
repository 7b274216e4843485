/* A toy KEM that checks its ciphertexts as real ones do, and has no security. sk is a seed, three
 * zeros and a rejection key; ct is a masked message and a tag. Macros choose how it rejects, and
 * its faults. */
#include "api.h"

#ifdef NIST_RANDOMBYTES
#include "rng.h"
#else
#include "randombytes.h"
#endif
#include "fips202.h"

#include <string.h>

#define REJECTION_KEY 19

/* Which bits of a ciphertext's byte are compared. */
#ifndef COMPARED
#define COMPARED(i) 0xFF
#endif
/* Which bits of a tag's byte encapsulation uses. */
#ifndef USED
#define USED(i) 0xFF
#endif
#ifndef MASK
#define MASK(difference) ((difference) ? 0xFF : 0)
#endif
/* Other values make other schemes: wholly, or only in their rejection secrets. */
#ifndef DOMAIN
#define DOMAIN 0
#endif
#ifndef REJECTION_DOMAIN
#define REJECTION_DOMAIN 0
#endif

static void hash(uint8_t *out, size_t length, uint8_t domain, const uint8_t *key,
                 const uint8_t *data, size_t data_bytes) {
    uint8_t input[17 + CRYPTO_CIPHERTEXTBYTES] = {domain};
    memcpy(input + 1, key, 16);
    memcpy(input + 17, data, data_bytes);
    shake128(out, length, input, 17 + data_bytes);
}

static void seal(uint8_t *ct, const uint8_t *pk, const uint8_t *message) {
    hash(ct + 16, TAG_BYTES, DOMAIN, message, pk, 16);
    for (size_t i = 0; i < CRYPTO_CIPHERTEXTBYTES; i++) {
        ct[i] = i < 16 ? message[i] ^ pk[i] : ct[i] & USED(i);
    }
}

/* Stands for a Diffie-Hellman secret, which goes into the shared one whatever is rejected. */
static void combine(uint8_t *ss, const uint8_t *pk, const uint8_t *ct) {
    uint8_t second[16] = {0};
#ifdef HYBRID
    hash(second, 16, 5, pk, ct + CRYPTO_CIPHERTEXTBYTES - 32, 32);
#endif
    for (size_t i = 0; i < 16; i++) {
        ss[i] ^= second[i];
    }
}

static int draw(uint8_t *out) {
#if defined(CARELESS)
    randombytes(out, 16);
    return 0;
#elif defined(RETRIES)
    while (randombytes(out, 16)) {
    }
    return 0;
#elif defined(SPLITS)
    return randombytes(out, 5) || randombytes(out + 5, 11);
#else
    return randombytes(out, 16);
#endif
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    memset(sk, 0, CRYPTO_SECRETKEYBYTES);
    int status = draw(sk);
#if defined(KEEPS_ITS_SEED)
    memcpy(sk + REJECTION_KEY, sk, 16);
    hash(sk, 16, 4, sk + REJECTION_KEY, sk, 0);
#endif
    hash(pk, 16, 1, sk, sk, 0);
#if defined(DERIVES_KEY)
    hash(sk + REJECTION_KEY, 16, 2, sk, sk, 0);
#elif defined(KEEPS_PK_HASH)
    shake256(sk + REJECTION_KEY, 16, pk, 16);
#elif !defined(KEEPS_ITS_SEED) && !defined(ONLY_A_SEED)
    status |= draw(sk + REJECTION_KEY);
#endif
    return status;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    uint8_t message[16];
#ifdef NEEDS_ALIGNMENT
    if ((uintptr_t)ct % 4) {
        __builtin_trap();
    }
#endif
    int status = draw(message);
    seal(ct, pk, message);
    hash(ss, 16, 3, message, ct, CRYPTO_CIPHERTEXTBYTES);
    combine(ss, pk, ct);
    return status;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t pk[16], message[16], again[CRYPTO_CIPHERTEXTBYTES], key[16], difference = 0;
    hash(pk, 16, 1, sk, sk, 0);
    for (size_t i = 0; i < 16; i++) {
        message[i] = ct[i] ^ pk[i];
    }
    seal(again, pk, message);
    for (size_t i = 0; i < sizeof again; i++) {
        difference |= (again[i] ^ ct[i]) & COMPARED(i);
    }
#if defined(ONLY_A_SEED) || defined(KEEPS_ITS_SEED) || defined(KEEPS_PK_HASH)
    hash(key, 16, 2, sk, sk, 0);
#else
    memcpy(key, sk + REJECTION_KEY, 16);
#endif
    key[0] ^= REJECTION_DOMAIN;
    for (size_t i = 0; i < 16; i++) {
        message[i] ^= (MASK(difference)) & (message[i] ^ key[i]);
    }
    hash(ss, 16, 3, message, ct, CRYPTO_CIPHERTEXTBYTES);
    combine(ss, pk, ct);
#if defined(GIVES_ZEROS)
    memset(ss, 0, difference ? 16 : 0);
#elif defined(RETURNS_ERROR)
    return difference ? -1 : 0;
#endif
    return 0;
}
