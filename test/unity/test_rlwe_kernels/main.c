/* Ring-LWE's arithmetic against its C twins, on random and extreme inputs. */
#include "lb_rlwe_kernels.h"
#include "suite.h"

#include <string.h>

#define N LB_RLWE_N
#define Q LB_RLWE_Q

TWIN(lb_rlwe_ntt);
TWIN(lb_rlwe_intt);
TWIN(lb_rlwe_pointwise);
TWIN(lb_rlwe_add_times_a);
TWIN(lb_rlwe_subtract_times_a);
TWIN(lb_rlwe_pack);
TWIN(lb_rlwe_add_message);
TWIN(lb_rlwe_read_message);
TWIN(lb_rlwe_factor);
TWIN(lb_rlwe_modmul);

static LB_ALIGNED int16_t b[N], c[N], expected[N];
static LB_ALIGNED uint8_t encoded[2 * N + 1];
static uint8_t *const misaligned = encoded + 1;

static int16_t reduced(int32_t x) {
    return (int16_t)((x % Q + Q) % Q);
}

/* Random values, or 0 and q - 1: at random, throughout, or in a square wave, which gathers a
 * transform's growth in a few of its values. */
#define SHAPES 48
static void fill_reduced(int16_t *poly, unsigned shape) {
    unsigned wave = shape < 4 ? 0 : shape < 13 ? 1u << (shape - 4) : suite_random();
    for (unsigned i = 0; i < N; i++) {
        int high = shape == 1 ? suite_random() & 1 : shape == 3 || __builtin_parity(i & wave);
        poly[i] = shape == 0 ? reduced(suite_random()) : high ? Q - 1 : 0;
    }
}

static void assert_congruent(void) {
    for (unsigned i = 0; i < N; i++) {
        TEST_ASSERT_EQUAL_INT16(reduced(c[i]), reduced(b[i]));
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
        memcpy(c, b, sizeof c);
        lb_rlwe_ntt(b);
        twin_lb_rlwe_ntt(c);
        assert_congruent();
    }
}

static void inverse_transform(void) {
    for (unsigned shape = 0; shape < SHAPES; shape++) {
        fill_reduced(b, shape);
        memcpy(c, b, sizeof c);
        lb_rlwe_intt(b);
        twin_lb_rlwe_intt(c);
        assert_congruent();
        for (unsigned i = 0; i < N; i++) {
            TEST_ASSERT_TRUE(-Q <= b[i] && b[i] < Q);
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
    for (int32_t first = INT16_MIN; first < INT16_MAX; first += N) {
        for (int i = 0; i < N; i++) {
            b[i] = (int16_t)(first + i);
        }
        lb_rlwe_pack(misaligned, b);
        twin_lb_rlwe_pack((uint8_t *)expected, b);
        TEST_ASSERT_EQUAL_MEMORY(expected, misaligned, sizeof expected);
    }
}

static void one_value_out_of_range_is_found_anywhere(void) {
    static const uint16_t wrong[] = {Q, Q + 255, 0x7FFF, 0x8000, 0x8000u + Q, 0xFF00, 0xFFFF};
    fill_reduced(b, 1);
    twin_lb_rlwe_pack(misaligned, b);
    for (unsigned i = 0; i < N; i++) {
        TEST_ASSERT_EQUAL(1, lb_rlwe_is_reduced(misaligned));
        lb_store16(misaligned + 2 * i, wrong[i % 7]);
        TEST_ASSERT_EQUAL(0, lb_rlwe_is_reduced(misaligned));
        lb_store16(misaligned + 2 * i, (uint16_t)reduced(suite_random()));
    }
}

static void messages_at_every_value(void) {
    for (int32_t first = -Q; first < Q; first += N) {
        for (int i = 0; i < N; i++) {
            b[i] = (int16_t)(first + i < Q ? first + i : 0);
        }
        lb_rlwe_read_message(misaligned, b);
        twin_lb_rlwe_read_message((uint8_t *)expected, b);
        TEST_ASSERT_EQUAL_MEMORY(expected, misaligned, LB_RLWE_MESSAGE_BYTES);

        for (unsigned i = 0; i < N; i++) {
            b[i] = c[i] = reduced(b[i]);
        }
        memset(misaligned, 0xFF, LB_RLWE_MESSAGE_BYTES);
        fill_bytes(misaligned, first < 0 ? LB_RLWE_MESSAGE_BYTES : 0);
        lb_rlwe_add_message(b, misaligned);
        twin_lb_rlwe_add_message(c, misaligned);
        TEST_ASSERT_EQUAL_INT16_ARRAY(c, b, N);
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
    RUN_TEST(inverse_transform);
    RUN_TEST(pointwise_products_in_place);
    RUN_TEST(products_by_the_constant);
    RUN_TEST(packing_every_value);
    RUN_TEST(one_value_out_of_range_is_found_anywhere);
    RUN_TEST(messages_at_every_value);
    RUN_TEST(multiplication_by_every_factor);
}
