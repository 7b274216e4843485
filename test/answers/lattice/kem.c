/* ML-KEM-512, for tests of the harness. Macros choose its habits and its faults. */
#include "api.h"
#include "randombytes.h"
#include "ring.h"

typedef struct {
    uint8_t s[768], pk[800], pk_hash[32], z[32];
} secret_key;

static void derive(secret_key *sk, const uint8_t *d_and_z) {
    uint8_t input[33] = {[32] = 2}, seeds[64];
    memcpy(input, d_and_z, 32);
#ifdef OTHER_KEYS
    input[32] = 0;
#endif
    sha3_512(seeds, input, sizeof input);
    poly s[2] = {noise(seeds + 32, 0, 3), noise(seeds + 32, 1, 3)};
    ntt(&s[0]);
    ntt(&s[1]);
    for (uint8_t i = 0; i < 2; i++) {
        poly t = noise(seeds + 32, 2 + i, 3);
        ntt(&t);
        add(&t, inner_product((poly[]){matrix_entry(seeds, i, 0), matrix_entry(seeds, i, 1)}, s));
        encode(sk->pk + 384 * i, &t, 12);
        encode(sk->s + 384 * i, &s[i], 12);
    }
    memcpy(sk->pk + 768, seeds, 32);
    sha3_256(sk->pk_hash, sk->pk, sizeof sk->pk);
    memcpy(sk->z, d_and_z + 32, 32);
}

static void encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk, const uint8_t *message) {
    uint8_t input[64], seeds[64];
    memcpy(input, message, 32);
    sha3_256(input + 32, pk, 800);
    sha3_512(seeds, input, sizeof input);
    memcpy(ss, seeds, 32);
    poly y[2] = {noise(seeds + 32, 0, 3), noise(seeds + 32, 1, 3)};
    ntt(&y[0]);
    ntt(&y[1]);
    for (uint8_t i = 0; i < 2; i++) {
        poly column[2] = {matrix_entry(pk + 768, 0, i), matrix_entry(pk + 768, 1, i)};
        poly u = inner_product(column, y);
        inverse_ntt(&u);
#ifndef NO_NOISE
        add(&u, noise(seeds + 32, 2 + i, 2));
#endif
        encode(ct + 320 * i, &u, 10);
    }
    poly v = inner_product((poly[]){decode(pk, 12), decode(pk + 384, 12)}, y);
    inverse_ntt(&v);
    add(&v, noise(seeds + 32, 4, 2));
    add(&v, decode(message, 1));
    encode(ct + 640, &v, 4);
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    uint8_t coins[64];
    secret_key key;
#ifdef Z_FIRST
    int status = randombytes(coins + 32, 32) || randombytes(coins, 32);
#else
    int status = randombytes(coins, 64);
#endif
    derive(&key, coins);
    memcpy(pk, key.pk, sizeof key.pk);
    memcpy(sk, CRYPTO_SECRETKEYBYTES == 64 ? coins : (void *)&key, CRYPTO_SECRETKEYBYTES);
    return status;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    uint8_t message[32];
    int status = randombytes(message, sizeof message);
#ifndef NO_KEY_CHECKS
    for (unsigned i = 0; i < 512; i++) {
        status |= field(pk, i, 12) >= Q;
    }
#endif
    encapsulate(ct, ss, pk, message);
    return status;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    secret_key key;
    uint8_t message[32], again[32 + 768];
#ifdef SEED_AS_KEY
    derive(&key, sk);
#else
    memcpy(&key, sk, sizeof key);
#endif
#ifndef NO_KEY_CHECKS
    sha3_256(again, key.pk, sizeof key.pk);
    if (memcmp(again, key.pk_hash, 32) != 0) {
        return -1;
    }
#endif
    poly u[2] = {decode(ct, 10), decode(ct + 320, 10)};
    ntt(&u[0]);
    ntt(&u[1]);
    poly w = inner_product((poly[]){decode(key.s, 12), decode(key.s + 384, 12)}, u);
    inverse_ntt(&w);
    for (unsigned i = 0; i < 256; i++) {
        w.c[i] = Q - w.c[i];
    }
    add(&w, decode(ct + 640, 4));
    encode(message, &w, 1);
    encapsulate(again, ss, key.pk, message);
#ifdef SKIPPED_BYTE
    again[SKIPPED_BYTE] = ct[SKIPPED_BYTE];
#endif
    if (memcmp(again, ct, 768) != 0) {
        memcpy(again, key.z, 32);
        memcpy(again + 32, ct, 768);
#ifdef OTHER_REJECTION
        sha3_256(ss, again, sizeof again);
#else
        shake256(ss, 32, again, sizeof again);
#endif
    }
    return 0;
}
