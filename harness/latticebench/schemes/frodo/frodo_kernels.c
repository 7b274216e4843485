/* FrodoKEM's kernels. A product adds to `sum`, and must leave the secret matrix `s` as it was. */
#include "lb_frodo_kernels.h"
#include "lb_frodo_steps.h"
#include "operation.h"

#define MATRIX (2UL * LB_FRODO_ENTRIES)
#define CHANGING (LB_IN | LB_OUT | LB_WORDS)

#define PRODUCT(id, call, sum_bytes, ...)                                                          \
    static int run_##id(void *const *b) {                                                          \
        call;                                                                                      \
        return 0;                                                                                  \
    }                                                                                              \
    LB_OPERATION(id, {{"sum", sum_bytes, CHANGING}, {"s", MATRIX, CHANGING}, {__VA_ARGS__}},       \
                 .run = run_##id)

PRODUCT(mul_as, lb_frodo_mul_as(b[0], b[1], b[2]), MATRIX, "seed", LB_FRODO_SEED_A_BYTES, LB_IN);
PRODUCT(mul_sa, lb_frodo_mul_sa(b[0], b[1], b[2]), MATRIX, "seed", LB_FRODO_SEED_A_BYTES, LB_IN);
PRODUCT(mul_sb, lb_frodo_mul_sb(b[0], b[1], b[2]), 128, "b", MATRIX, LB_IN | LB_WORDS);
PRODUCT(mul_as_given, lb_frodo_mul_as_rows(b[0], b[1], b[2], LB_FRODO_N), MATRIX, "a",
        MATRIX / 8 * LB_FRODO_N, LB_IN | LB_WORDS);
PRODUCT(mul_sa_given, lb_frodo_mul_sa_rows(b[0], b[1], b[2], LB_FRODO_N), MATRIX, "a",
        MATRIX / 8 * LB_FRODO_N, LB_IN | LB_WORDS);

/* One n x 8 noise matrix from its seed, hashing included: the papers' SampleMatrix. */
static int run_sample(void *const *b) {
    lb_frodo_noise noise;
    lb_frodo_noise_begin(&noise, LB_FRODO_NOISE_S, b[1]);
    lb_frodo_noise_draw(&noise, b[0], LB_FRODO_ENTRIES);
    return 0;
}

LB_OPERATION(sample, {{"s", MATRIX, LB_OUT | LB_WORDS}, {"seed", LB_FRODO_SEED_SE_BYTES, LB_IN}},
             .run = run_sample);
