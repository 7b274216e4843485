#include "api.h"
#include "suite.h"

static void both_sides_get_one_secret(void) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
    uint8_t sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
    TEST_ASSERT_EQUAL(0, crypto_kem_keypair(pk, sk));
    TEST_ASSERT_EQUAL(0, crypto_kem_enc(ct, sent, pk));
    TEST_ASSERT_EQUAL(0, crypto_kem_dec(received, ct, sk));
    TEST_ASSERT_EQUAL_MEMORY(sent, received, CRYPTO_BYTES);
}

void run_suite(void) {
    RUN_TEST(both_sides_get_one_secret);
}
