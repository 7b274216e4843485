/* Ring-LWE's generator and sampler against their C twins, and the AES for secret keys. */
#include "lb_aes_secret.h"
#include "lb_rlwe_noise.h"
#include "suite.h"

#include <string.h>

TWIN(lb_rlwe_generator_start);
TWIN(lb_rlwe_generator_next);
TWIN(lb_rlwe_sample);
TWIN(lb_aes_secret_expand);
TWIN(lb_aes_secret_encrypt);

static lb_rlwe_generator generator;

/* The type may be the backend's here, so leave room for ref's. */
static union {
    lb_rlwe_generator generator;
    lb_aes_secret_key room[2];
} twin;

static void start_both(void) {
    uint8_t coins[1 + LB_RLWE_COINS];
    fill_bytes(coins, sizeof coins);
    lb_rlwe_generator_start(&generator, coins + 1);
    twin_lb_rlwe_generator_start(&twin.generator, coins + 1);
}

/* Long enough to set every bit of the counter, or on the XMEGA for two carries. */
static void the_stream(void) {
    const uint8_t *got = NULL, *expected = NULL;
    start_both();
    for (unsigned block = 0; block < THOROUGH(0x8100, 520); block++) {
        got = block % LB_RLWE_GENERATOR_BLOCKS ? got + 16 : lb_rlwe_generator_next(&generator);
        expected = block % LB_AES_SECRET_BLOCKS ? expected + 16
                                                : twin_lb_rlwe_generator_next(&twin.generator);
        TEST_ASSERT_EQUAL_HEX8_ARRAY(expected, got, 16);
    }
    lb_rlwe_generator_stop(&generator);
}

static void polynomials_go_on_where_the_last_one_stopped(void) {
    static LB_ALIGNED int16_t got[LB_RLWE_N], expected[LB_RLWE_N];
    start_both();
    for (unsigned round = 0; round < THOROUGH(400, 24); round++) {
        lb_rlwe_sample(got, &generator);
        twin_lb_rlwe_sample(expected, &twin.generator);
        TEST_ASSERT_EQUAL_INT16_ARRAY(expected, got, LB_RLWE_N);
    }
    lb_rlwe_generator_stop(&generator);
}

static void stopping_wipes_the_state(void) {
    start_both();
    lb_rlwe_generator_next(&generator);
    lb_rlwe_generator_stop(&generator);
    TEST_ASSERT_EACH_EQUAL_HEX8(0, &generator, sizeof generator);
}

/* FIPS 197, appendix C, in each place of a misaligned batch. */
static void aes_with_each_key_length(void) {
    NEEDS(lb_aes_secret_expand);
    static const char *const answers[] = {
        "\x69\xc4\xe0\xd8\x6a\x7b\x04\x30\xd8\xcd\xb7\x80\x70\xb4\xc5\x5a",
        "\xdd\xa9\x7c\xa4\x86\x4c\xdf\xe0\x6e\xaf\x70\xa0\xec\x0d\x71\x91",
        "\x8e\xa2\xb7\xca\x51\x67\x45\xbf\xea\xfc\x49\x90\x4b\x49\x60\x89"};
    lb_aes_secret_key key;
    uint8_t bytes[33], buffer[1 + 6 * 16];
    for (uint8_t i = 0; i < 32; i++) {
        bytes[1 + i] = i;
    }
    for (unsigned round = 0; round < 3 * 5; round++) {
        size_t size = round / 5, last = round % 5;
        uint8_t *block = buffer + 1 + 16 * last;
        fill_bytes(buffer, sizeof buffer);
        for (uint8_t i = 0; i < 16; i++) {
            block[i] = (uint8_t)(0x11 * i);
        }
        memset(block + 16, 0xA5, 16);
        TEST_ASSERT_EQUAL(0, lb_aes_secret_expand(&key, bytes + 1, 16 + 8 * size));
        lb_aes_secret_encrypt(&key, buffer + 1, buffer + 1, last + 1);
        TEST_ASSERT_EQUAL_HEX8_ARRAY(answers[size], block, 16);
        TEST_ASSERT_EACH_EQUAL_HEX8(0xA5, block + 16, 16);
    }
    TEST_ASSERT_EQUAL(-1, lb_aes_secret_expand(&key, bytes, 20));
}

void run_suite(void) {
    RUN_TEST(the_stream);
    RUN_TEST(polynomials_go_on_where_the_last_one_stopped);
    RUN_TEST(stopping_wipes_the_state);
    RUN_TEST(aes_with_each_key_length);
}
