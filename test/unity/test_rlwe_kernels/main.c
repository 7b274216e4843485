/* Ring-LWE's arithmetic against its C twins and its formulas, on random and extreme inputs. */
#include "lb_rlwe_kernels.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

#define N LB_RLWE_N
#define Q LB_RLWE_Q

/* The largest sizes of the transforms' results. A build may ask for less than the contract does. */
#ifndef NTT_LIMIT
#define NTT_LIMIT 32768
#endif
#ifndef INTT_LIMIT
#define INTT_LIMIT Q
#endif

TWIN(lb_rlwe_ntt);
TWIN(lb_rlwe_intt);
TWIN(lb_rlwe_pointwise);
TWIN(lb_rlwe_add_times_a);
TWIN(lb_rlwe_subtract_times_a);
TWIN(lb_rlwe_pack);
TWIN(lb_rlwe_factor);
TWIN(lb_rlwe_modmul);

static LB_ALIGNED int16_t b[N], c[N], expected[N];
static LB_ALIGNED uint8_t encoded[2 * N + 1];
static uint8_t *const misaligned = encoded + 1;

static int16_t reduced(int32_t x) {
    return (int16_t)((x % Q + Q) % Q);
}

/* Random values, or 0 and q - 1: at random, or in a square wave, which gathers a transform's growth
 * in a few of its values. Each wave comes in both phases; the XMEGA gets only some waves. */
enum { ANY_VALUES, RANDOM_ENDS, FIRST_WAVE = THOROUGH(100, 2) };
#define SHAPES (FIRST_WAVE + THOROUGH(2 * N, 46))

static void fill_reduced(int16_t *poly, unsigned shape) {
    unsigned number = (shape - FIRST_WAVE) / 2;
    unsigned wave = THOROUGH(number, number < 10 ? 1u << number : suite_random());
    for (unsigned i = 0; i < N; i++) {
        if (shape >= FIRST_WAVE) {
            poly[i] = (__builtin_parity(i & wave) + shape) % 2 ? Q - 1 : 0;
        } else if (shape % 2 == RANDOM_ENDS) {
            poly[i] = suite_random() % 2 ? Q - 1 : 0;
        } else {
            poly[i] = reduced(suite_random());
        }
    }
}

/* Transforms b, and a copy of it with the twin. */
static void compare(void (*own)(int16_t *), void (*twin)(int16_t *), int32_t limit) {
    memcpy(c, b, sizeof c);
    own(b);
    twin(c);
    for (unsigned i = 0; i < N; i++) {
        TEST_ASSERT_TRUE(((int32_t)b[i] - c[i]) % Q == 0);
        TEST_ASSERT_TRUE(labs(b[i]) <= limit);
    }
}

static void forward_transform(void) {
    for (unsigned shape = 0; shape < 2 * SHAPES; shape++) {
        fill_reduced(b, shape / 2);
        if (shape % 2) { /* the same shape in the result */
            twin_lb_rlwe_intt(b);
            for (unsigned i = 0; i < N; i++) {
                b[i] = reduced(b[i]);
            }
        }
        compare(lb_rlwe_ntt, twin_lb_rlwe_ntt, NTT_LIMIT);
    }
}

/* With only the powers of two set, each layer adds one chosen product to an output. */
static void forward_transform_at_its_largest_growth(void) {
#if defined(__AVR__)
    TEST_IGNORE_MESSAGE("the weights do not fit the XMEGA");
#else
    static LB_ALIGNED int16_t weights[9][N];
    for (int layer = 0; 1 << layer < N; layer++) {
        weights[layer][1 << layer] = 1;
        twin_lb_rlwe_ntt(weights[layer]);
    }
    for (int output = 0; output < N; output++) {
        int product = output % 2 ? Q / 2 - output / 4 : Q / 2 + 1 + output / 4;
        memset(b, 0, sizeof b);
        b[0] = output % 2 ? Q - 1 : 0;
        for (int layer = 0; 1 << layer < N; layer++) {
            int w = reduced(weights[layer][output]);
            for (int sum = 0; sum != product; b[1 << layer]++) {
                sum += sum + w < Q ? w : w - Q;
            }
        }
        compare(lb_rlwe_ntt, twin_lb_rlwe_ntt, NTT_LIMIT);
    }
#endif
}

static void inverse_transform(void) {
    for (unsigned shape = 0; shape < SHAPES; shape++) {
        fill_reduced(b, shape);
        compare(lb_rlwe_intt, twin_lb_rlwe_intt, INTT_LIMIT);
        for (unsigned i = 0; i < N; i++) {
            TEST_ASSERT_TRUE(b[i] < Q);
        }
    }
}

static void fill_operands(unsigned patterns) {
    fill_words((uint16_t *)b, N, patterns / PATTERNS);
    fill_words((uint16_t *)c, N, patterns % PATTERNS);
}

static void pointwise_products_in_place(void) {
    for (unsigned round = 0; round < 2 * PATTERNS * PATTERNS; round++) {
        fill_reduced(b, round % 2);
        twin_lb_rlwe_pack(misaligned, b);
        fill_operands(round / 2);
        twin_lb_rlwe_pointwise((uint8_t *)expected, misaligned, b, c);
        uint8_t *out = round % 3 ? misaligned : (uint8_t *)c;
        lb_rlwe_pointwise(out, misaligned, b, c);
        TEST_ASSERT_EQUAL_MEMORY(expected, out, sizeof expected);
    }
}

static void pointwise_products_by_every_value(void) {
    for (unsigned patterns = 0; patterns < THOROUGH(PATTERNS * PATTERNS, 1); patterns++) {
        for (unsigned first = 0; first < Q; first += N) {
            fill_operands(patterns);
            for (unsigned i = 0; i < N; i++) {
                uint16_t a = (uint16_t)((first + i) % Q);
                lb_store16(misaligned + 2 * i, a);
                expected[i] = reduced((int32_t)a * b[i] + c[i]);
            }
            lb_rlwe_pointwise(misaligned, misaligned, b, c);
            TEST_ASSERT_EQUAL_MEMORY(expected, misaligned, sizeof expected);
        }
    }
}

static void products_by_the_constant(void) {
    for (unsigned patterns = 0; patterns < PATTERNS * PATTERNS; patterns++) {
        fill_operands(patterns);
        lb_rlwe_add_times_a(misaligned, b, c);
        twin_lb_rlwe_add_times_a((uint8_t *)expected, b, c);
        TEST_ASSERT_EQUAL_MEMORY(expected, misaligned, sizeof expected);
        lb_rlwe_subtract_times_a(misaligned, b, c);
        twin_lb_rlwe_subtract_times_a((uint8_t *)expected, b, c);
        TEST_ASSERT_EQUAL_MEMORY(expected, misaligned, sizeof expected);
    }
}

static void packing_every_value(void) {
    int16_t residue = reduced(INT16_MIN);
    for (int32_t first = INT16_MIN; first < INT16_MAX; first += N) {
        for (int i = 0; i < N; i++) {
            b[i] = (int16_t)(first + i);
            expected[i] = residue;
            residue = residue < Q - 1 ? residue + 1 : 0;
        }
        lb_rlwe_pack(misaligned, b);
        TEST_ASSERT_EQUAL_MEMORY(expected, misaligned, sizeof expected);
    }
}

static void one_value_out_of_range_is_found_anywhere(void) {
    static const uint16_t values[] = {Q,           Q + 255, 0x7FFF, 0x8000,
                                      0x8000u + Q, 0xFF00,  0xFFFF, Q - 1};
    fill_reduced(b, RANDOM_ENDS);
    twin_lb_rlwe_pack(misaligned, b);
    for (unsigned i = 0; i < N; i++) {
        for (unsigned k = 0; k < sizeof values / sizeof *values; k++) {
            lb_store16(misaligned + 2 * i, values[k]);
            TEST_ASSERT_EQUAL(values[k] < Q, lb_rlwe_is_reduced(misaligned));
        }
        lb_store16(misaligned + 2 * i, (uint16_t)reduced(suite_random()));
    }
}

static int message_bit(unsigned i) {
    return misaligned[i / 8] >> i % 8 & 1;
}

static void reading_a_message_from_every_value(void) {
    for (int32_t first = -Q; first < Q; first += N) {
        for (int i = 0; i < N; i++) {
            b[i] = (int16_t)(first + i < Q ? first + i : 0);
        }
        lb_rlwe_read_message(misaligned, b);
        for (unsigned i = 0; i < N; i++) {
            TEST_ASSERT_EQUAL(Q < 4 * labs(b[i]) && 4 * labs(b[i]) < 3L * Q, message_bit(i));
        }
    }
}

static void adding_either_bit_to_every_value(void) {
    for (unsigned first = 0; first < Q; first += N) {
        fill_bytes(misaligned, LB_RLWE_MESSAGE_BYTES);
        for (unsigned round = 0; round < 2; round++) {
            for (unsigned i = 0; i < N; i++) {
                misaligned[i / 8] ^= (uint8_t)(1 << i % 8);
                b[i] = reduced(first + i);
                expected[i] = reduced(b[i] + message_bit(i) * (Q / 2));
            }
            lb_rlwe_add_message(b, misaligned);
            TEST_ASSERT_EQUAL_INT16_ARRAY(expected, b, N);
        }
    }
}

static void multiplication_by_every_factor(void) {
    NEEDS(lb_rlwe_modmul);
    for (int16_t y = 0; y < Q; y++) {
        int16_t x = y % 2 ? reduced(suite_random()) : Q - 1;
        int16_t product = lb_rlwe_modmul(x, lb_rlwe_factor((uint16_t)y));
        TEST_ASSERT_EQUAL_INT16(reduced((int32_t)x * y), reduced(product));
    }
}

void run_suite(void) {
    RUN_TEST(forward_transform);
    RUN_TEST(forward_transform_at_its_largest_growth);
    RUN_TEST(inverse_transform);
    RUN_TEST(pointwise_products_in_place);
    RUN_TEST(pointwise_products_by_every_value);
    RUN_TEST(products_by_the_constant);
    RUN_TEST(packing_every_value);
    RUN_TEST(one_value_out_of_range_is_found_anywhere);
    RUN_TEST(reading_a_message_from_every_value);
    RUN_TEST(adding_either_bit_to_every_value);
    RUN_TEST(multiplication_by_every_factor);
}
