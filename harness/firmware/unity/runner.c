/* Runs a suite as the operation `unity`, which streams Unity's text to the host. */
#include "operation.h"
#include "suite.h"

/* With this macro Unity puts its strings in flash, yet reads them as if they were in RAM. */
#undef AVR
/* Unity's own code is not ours to hold to warnings as errors. */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered"
#endif
#include "unity.c"

static uint32_t written, state;

void suite_put(char character) {
    lb_stream_write(0, written++, (const uint8_t *)&character, 1);
}

void setUp(void) {
    state = 1;
}

void tearDown(void) {}

/* Marsaglia's xorshift. */
uint16_t suite_random(void) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return (uint16_t)(state >> 8);
}

void fill_words(uint16_t *words, size_t count, unsigned pattern) {
    static const uint16_t extremes[] = {0, 0xFFFF, 0x8000, 0x7FFF};
    for (size_t i = 0; i < count; i++) {
        uint16_t random = suite_random();
        words[i] = pattern == RANDOM
                       ? random
                       : extremes[pattern == MIXED_EXTREMES ? random % 4 : pattern - 1];
    }
}

void fill_bytes(uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bytes[i] = (uint8_t)suite_random();
    }
}

/* Code that draws its own coins gets the suite's. */
__attribute__((weak)) int randombytes(uint8_t *bytes, size_t length) {
    fill_bytes(bytes, length);
    return 0;
}

static int run_unity(void *const *buffers) {
    (void)buffers;
    UnityBegin("suite");
    run_suite();
    return UnityEnd();
}

LB_OPERATION(unity, {{"text", 1UL << 20, LB_OUT | LB_STREAM}}, .run = run_unity);
