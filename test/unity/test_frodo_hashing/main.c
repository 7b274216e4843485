/* Keccak and the public AES, against their C twins and published values. */
#include "lb_aes_public.h"
#include "lb_keccak.h"
#include "suite.h"

#include <string.h>

TWIN(lb_keccak_permute);
TWIN(lb_keccak_xor);
TWIN(lb_keccak_extract);
TWIN(lb_aes_public_expand);
TWIN(lb_aes_public_encrypt);

static void assert_same_state(const lb_keccak_state *own, const lb_keccak_state *twin) {
    uint8_t got[200], expected[200];
    lb_keccak_extract(own, 0, got, 200);
    twin_lb_keccak_extract(twin, 0, expected, 200);
    TEST_ASSERT_EQUAL_HEX8_ARRAY(expected, got, 200);
}

static void permutation(void) {
    for (unsigned round = 0; round < PATTERNS + THOROUGH(200, 0); round++) {
        uint16_t words[100];
        lb_keccak_state own = {{0}}, twin = {{0}};
        fill_words(words, 100, round < PATTERNS ? round : RANDOM);
        lb_keccak_xor(&own, 0, (uint8_t *)words, 200);
        twin_lb_keccak_xor(&twin, 0, (uint8_t *)words, 200);
        lb_keccak_permute(&own);
        twin_lb_keccak_permute(&twin);
        assert_same_state(&own, &twin);
    }
}

static void state_bytes_at_every_offset_and_length(void) {
    lb_keccak_state own = {{0}}, twin = {{0}};
    for (size_t offset = 0; offset <= 200; offset++) {
        uint8_t in[204], got[208], expected[208];
        fill_bytes(in, sizeof in);
        for (size_t length = 0; offset + length <= 200; length++) {
            size_t shift = suite_random() % 4;
            lb_keccak_xor(&own, offset, in + shift, length);
            twin_lb_keccak_xor(&twin, offset, in + shift, length);
            memset(got, 0xA5, sizeof got);
            memset(expected, 0xA5, sizeof expected);
            lb_keccak_extract(&own, offset, got + 1 + shift, length);
            twin_lb_keccak_extract(&twin, offset, expected + 1 + shift, length);
            TEST_ASSERT_EQUAL(0, memcmp(expected, got, sizeof got));
        }
        assert_same_state(&own, &twin);
    }
}

static void shake128_of_nothing(void) {
    const uint8_t expected[] = {0x7F, 0x9C, 0x2B, 0xA4, 0xE8, 0x8F, 0x82, 0x7D};
    uint8_t got[sizeof expected];
    lb_sponge sponge;
    lb_sponge_init(&sponge, LB_SHAKE128_RATE, LB_SHAKE_SUFFIX);
    lb_sponge_finish(&sponge);
    lb_sponge_squeeze(&sponge, got, 3);
    lb_sponge_squeeze(&sponge, got + 3, sizeof got - 3);
    TEST_ASSERT_EQUAL_HEX8_ARRAY(expected, got, sizeof got);
}

static void aes_at_any_count_and_alignment(void) {
    NEEDS(lb_aes_public_encrypt);
    for (size_t blocks = 0; blocks < 20; blocks++) {
        uint8_t key[20], got[324], expected[324];
        size_t shift = blocks % 4;
        lb_aes_public_key own, twin;
        fill_bytes(key, sizeof key);
        fill_bytes(got, sizeof got);
        memcpy(expected, got, sizeof got);
        lb_aes_public_expand(&own, key + shift);
        twin_lb_aes_public_expand(&twin, key + shift);
        lb_aes_public_encrypt(&own, got + shift, got + shift, blocks);
        twin_lb_aes_public_encrypt(&twin, expected + shift, expected + shift, blocks);
        TEST_ASSERT_EQUAL_HEX8_ARRAY(expected, got, sizeof got);
    }
}

void run_suite(void) {
    RUN_TEST(permutation);
    RUN_TEST(state_bytes_at_every_offset_and_length);
    RUN_TEST(shake128_of_nothing);
    RUN_TEST(aes_at_any_count_and_alignment);
}
