/* FrodoKEM's kernels against their C twins, on random and extreme inputs. */
#include "lb_frodo_kernels.h"
#include "suite.h"

#include <string.h>

TWIN(lb_frodo_sample);
TWIN(lb_frodo_pack);
TWIN(lb_frodo_unpack);

#define MOST 136

static void sampler_on_every_word(void) {
    NEEDS(lb_frodo_sample);
    uint32_t next = 0;
    for (size_t count = 8; next < 0x10000; count = count % MOST + 8) {
        LB_ALIGNED uint16_t got[MOST + 8], expected[MOST + 8];
        for (size_t i = 0; i < MOST + 8; i++) {
            got[i] = expected[i] = (uint16_t)(next + i);
        }
        lb_frodo_sample(got, count);
        twin_lb_frodo_sample(expected, count);
        TEST_ASSERT_EQUAL_MEMORY(expected, got, sizeof got);
        next += count;
    }
}

static void packing_at_any_count_and_alignment(void) {
    NEEDS(lb_frodo_pack);
    NEEDS(lb_frodo_unpack);
    for (unsigned round = 0; round < PATTERNS * MOST / 8; round++) {
        LB_ALIGNED uint16_t words[MOST + 8], twin_words[MOST + 8];
        uint8_t got[2 * MOST + 20], expected[2 * MOST + 20];
        size_t count = 8 + round / PATTERNS * 8, shift = suite_random() % 4;
        fill_words(words, MOST + 8, round % PATTERNS);
        memcpy(twin_words, words, sizeof words);
        memset(got, 0xA5, sizeof got);
        memset(expected, 0xA5, sizeof got);
        lb_frodo_pack(got + shift, words, count);
        twin_lb_frodo_pack(expected + shift, words, count);
        TEST_ASSERT_EQUAL_HEX8_ARRAY(expected, got, sizeof got);

        lb_frodo_pack((uint8_t *)words, words, count);
        TEST_ASSERT_EQUAL_HEX8_ARRAY(expected + shift, words, count / 8 * LB_FRODO_LOG_Q);

        lb_frodo_unpack(words, got + shift, count);
        twin_lb_frodo_unpack(twin_words, got + shift, count);
        TEST_ASSERT_EQUAL_HEX16_ARRAY(twin_words, words, MOST + 8);
    }
}

/* Whole matrices do not fit the XMEGA. */
#ifndef __AVR__

TWIN(lb_frodo_mul_as);
TWIN(lb_frodo_mul_sa);
TWIN(lb_frodo_mul_sb);
TWIN(lb_frodo_mul_bs);
TWIN(lb_frodo_mul_as_rows);
TWIN(lb_frodo_mul_sa_rows);

static LB_ALIGNED uint16_t got[LB_FRODO_ENTRIES], expected[LB_FRODO_ENTRIES];
static LB_ALIGNED uint16_t s[LB_FRODO_ENTRIES], other[LB_FRODO_ENTRIES];

#define COMPARE(kernel, step, ...)                                                                 \
    NEEDS(kernel);                                                                                 \
    for (unsigned pattern = RANDOM; pattern < PATTERNS; pattern += step) {                         \
        fill_words(s, LB_FRODO_ENTRIES, pattern);                                                  \
        fill_words(other, LB_FRODO_ENTRIES, pattern);                                              \
        fill_words(got, LB_FRODO_ENTRIES, pattern);                                                \
        memcpy(expected, got, sizeof got);                                                         \
        kernel(got, __VA_ARGS__);                                                                  \
        twin_##kernel(expected, __VA_ARGS__);                                                      \
        TEST_ASSERT_EQUAL_HEX16_ARRAY(expected, got, LB_FRODO_ENTRIES);                            \
    }

/* These two are slow, so they meet only random words and the mixed extremes. */
static void a_times_s(void) {
    COMPARE(lb_frodo_mul_as, MIXED_EXTREMES, s, (uint8_t *)other + 1);
}

static void s_times_a(void) {
    COMPARE(lb_frodo_mul_sa, MIXED_EXTREMES, s, (uint8_t *)other + 1);
}

static void s_times_b(void) {
    COMPARE(lb_frodo_mul_sb, 1, s, other);
}

static void b_times_s(void) {
    COMPARE(lb_frodo_mul_bs, 1, other, s);
}

static void given_rows_times_s(void) {
    COMPARE(lb_frodo_mul_as_rows, 1, s, other, 8);
}

static void s_times_given_rows(void) {
    COMPARE(lb_frodo_mul_sa_rows, 1, s, other, 8);
}

#endif

void run_suite(void) {
    RUN_TEST(sampler_on_every_word);
    RUN_TEST(packing_at_any_count_and_alignment);
#ifndef __AVR__
    RUN_TEST(a_times_s);
    RUN_TEST(s_times_a);
    RUN_TEST(s_times_b);
    RUN_TEST(b_times_s);
    RUN_TEST(given_rows_times_s);
    RUN_TEST(s_times_given_rows);
#endif
}
