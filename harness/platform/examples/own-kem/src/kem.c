/* A stand-in for your KEM. It has no security: the secret is a hash of public values. */
#include "api.h"

/* The platform supplies these two, and the other headers that pqm4 has. */
#include "fips202.h"
#include "randombytes.h"

static void derive(uint8_t *ss, const uint8_t *pk, const uint8_t *ct) {
    uint8_t mixed[CRYPTO_CIPHERTEXTBYTES];
    for (unsigned i = 0; i < sizeof mixed; i++) {
        mixed[i] = pk[i] ^ ct[i];
    }
    sha3_256(ss, mixed, sizeof mixed);
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    int status = randombytes(sk, CRYPTO_SECRETKEYBYTES);
    sha3_256(pk, sk, CRYPTO_SECRETKEYBYTES);
    return status;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    int status = randombytes(ct, CRYPTO_CIPHERTEXTBYTES);
    derive(ss, pk, ct);
    return status;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    sha3_256(pk, sk, CRYPTO_SECRETKEYBYTES);
    derive(ss, pk, ct);
    return 0;
}
