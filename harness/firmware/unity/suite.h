/* What every Unity suite includes. A suite defines run_suite, with a RUN_TEST for each test. */
#ifndef SUITE_H
#define SUITE_H

#include "lb_common.h"

#define UNITY_EXCLUDE_FLOAT
#define UNITY_OUTPUT_CHAR(c) suite_put((char)(c))
void suite_put(char character);

#include "unity.h"

void run_suite(void);

/* Declares ref's version of a function as twin_NAME. The cell's own may be absent, and is then
 * null: NEEDS(NAME) skips the test. */
#define TWIN(name)                                                                                 \
    extern __typeof__(name) twin_##name __attribute__((weak));                                     \
    extern __typeof__(name) name __attribute__((weak))
#define NEEDS(name)                                                                                \
    if (!name || !twin_##name) {                                                                   \
        TEST_IGNORE_MESSAGE("absent from this cell");                                              \
    }

/* A count of trials, and a smaller one for the XMEGA, where the twins are slow. */
#if defined(__AVR__)
#define THOROUGH(many, few) (few)
#else
#define THOROUGH(many, few) (many)
#endif

/* Inputs: random, then each extreme throughout, then the extremes mixed. */
enum { RANDOM, ALL_ZERO, ALL_ONES, MOST_NEGATIVE, MOST_POSITIVE, MIXED_EXTREMES, PATTERNS };

/* Seeded afresh for each test. */
uint16_t suite_random(void);
void fill_words(uint16_t *words, size_t count, unsigned pattern);
void fill_bytes(uint8_t *bytes, size_t length);

#endif
