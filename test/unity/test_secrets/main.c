/* The constant-time helpers, and the byte order. */
#include "suite.h"

#include <string.h>

static void difference_sees_every_bit_at_every_length_and_offset(void) {
    uint8_t a[80], b[80];
    fill_bytes(a, sizeof a);
    for (size_t length = 1; length <= 70; length += 3) {
        uint8_t *copy = b + length % 4;
        memset(b, 0, sizeof b);
        memcpy(copy, a, length);
        TEST_ASSERT_EQUAL(0, lb_difference(a, copy, length));
        for (size_t bit = 0; bit < 8 * length; bit++) {
            copy[bit / 8] ^= (uint8_t)(1 << bit % 8);
            TEST_ASSERT_NOT_EQUAL(0, lb_difference(a, copy, length));
            copy[bit / 8] ^= (uint8_t)(1 << bit % 8);
        }
    }
}

static void every_difference_but_zero_copies_whole_bytes(void) {
    for (unsigned difference = 0; difference < 256; difference++) {
        uint8_t out[3] = {0x00, 0xFF, 0x5A}, in[3] = {0xFF, 0x00, 0x11};
        lb_copy_if_different(out, in, 2, (uint8_t)difference);
        TEST_ASSERT_EQUAL_HEX8(difference ? 0xFF : 0x00, out[0]);
        TEST_ASSERT_EQUAL_HEX8(difference ? 0x00 : 0xFF, out[1]);
        TEST_ASSERT_EQUAL_HEX8(0x5A, out[2]);
    }
}

static void wipe_clears_exactly_its_bytes(void) {
    uint8_t bytes[80];
    for (size_t length = 0; length < 72; length++) {
        size_t start = length % 5;
        memset(bytes, 0xFF, sizeof bytes);
        lb_wipe(bytes + start, length);
        for (size_t i = 0; i < sizeof bytes; i++) {
            TEST_ASSERT_EQUAL_HEX8(i >= start && i < start + length ? 0 : 0xFF, bytes[i]);
        }
    }
}

static void top_bits_survive_loading(void) {
    const uint8_t bytes[8] = {0x81, 0x82, 0x83, 0x84, 0x85, 0x86, 0x87, 0x88};
    TEST_ASSERT_TRUE(lb_load64(bytes) == 0x8887868584838281ULL);
}

void run_suite(void) {
    RUN_TEST(difference_sees_every_bit_at_every_length_and_offset);
    RUN_TEST(every_difference_but_zero_copies_whole_bytes);
    RUN_TEST(wipe_clears_exactly_its_bytes);
    RUN_TEST(top_bits_survive_loading);
}
