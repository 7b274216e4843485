/* Ring-LWE's kernels as operations. The host's words are little-endian. */
#include "lb_rlwe_kernels.h"
#include "lb_rlwe_noise.h"
#include "operation.h"

#include <string.h>

static int convert_poly(void *const *b) {
    lb_little_endian(b[0], LB_RLWE_N);
    return 0;
}

static int run_ntt(void *const *b) {
    lb_rlwe_ntt(b[0]);
    return 0;
}

LB_OPERATION(ntt, {{"poly", LB_RLWE_POLY_BYTES, LB_IN | LB_OUT | LB_WORDS}}, .run = run_ntt,
             .before = convert_poly, .after = convert_poly);

static int run_intt(void *const *b) {
    lb_rlwe_intt(b[0]);
    return 0;
}

LB_OPERATION(intt, {{"poly", LB_RLWE_POLY_BYTES, LB_IN | LB_OUT | LB_WORDS}}, .run = run_intt,
             .before = convert_poly, .after = convert_poly);

static int before_pointwise(void *const *b) {
    return convert_poly(b + 2) | convert_poly(b + 3);
}

static int run_pointwise(void *const *b) {
    lb_rlwe_pointwise(b[0], b[1], b[2], b[3]);
    return 0;
}

LB_OPERATION(pointwise,
             {{"out", LB_RLWE_POLY_BYTES, LB_OUT},
              {"a", LB_RLWE_POLY_BYTES, LB_IN},
              {"b", LB_RLWE_POLY_BYTES, LB_IN | LB_WORDS},
              {"c", LB_RLWE_POLY_BYTES, LB_IN | LB_WORDS}},
             .run = run_pointwise, .before = before_pointwise);

/* The buffers are x, which becomes the product; the other operand; and its form as a factor. */
#define MODMUL_BUFFERS                                                                             \
    {                                                                                              \
        {"x", 2, LB_IN | LB_OUT | LB_WORDS},                                                       \
        {"y", 2, LB_IN},                                                                           \
        {"factor", 4, LB_WORDS},                                                                   \
    }

static int convert_word(void *const *b) {
    lb_little_endian(b[0], 1);
    return 0;
}

static int before_modmul(void *const *b) {
    *(uint32_t *)b[2] = lb_rlwe_factor(lb_load16(b[1]));
    return convert_word(b);
}

static int run_modmul(void *const *b) {
    int16_t *x = b[0];
    *x = lb_rlwe_modmul(*x, *(const uint32_t *)b[2]);
    return 0;
}

LB_OPERATION(modmul, MODMUL_BUFFERS, .run = run_modmul, .before = before_modmul,
             .after = convert_word);

/* Weak, so that its caller can assume no more about it than about lb_rlwe_modmul. */
__attribute__((weak, noinline)) int16_t lb_rlwe_empty(int16_t a, uint32_t factor) {
    (void)factor;
    return a;
}

static int run_modmul_overhead(void *const *b) {
    int16_t *x = b[0];
    *x = lb_rlwe_empty(*x, *(const uint32_t *)b[2]);
    return 0;
}

LB_OPERATION(modmul_overhead, MODMUL_BUFFERS, .run = run_modmul_overhead, .before = before_modmul,
             .after = convert_word);

static int run_sample(void *const *b) {
    lb_rlwe_generator generator;
    lb_rlwe_generator_start(&generator, b[1]);
    lb_rlwe_sample(b[0], &generator);
    lb_rlwe_generator_stop(&generator);
    return 0;
}

LB_OPERATION(sample,
             {{"poly", LB_RLWE_POLY_BYTES, LB_OUT | LB_WORDS}, {"coins", LB_RLWE_COINS, LB_IN}},
             .run = run_sample, .after = convert_poly);

#if LB_RLWE_GENERATOR_BLOCKS == 1
typedef struct {
    lb_rlwe_generator generator;
    const uint8_t *block;
} block_state;

static int before_aes_block(void *const *b) {
    block_state *state = b[3];
    lb_rlwe_generator_start(&state->generator, b[1]);
    for (uint16_t skipped = lb_load16(b[2]); skipped > 0; skipped--) {
        lb_rlwe_generator_next(&state->generator);
    }
    return 0;
}

static int run_aes_block(void *const *b) {
    block_state *state = b[3];
    state->block = lb_rlwe_generator_next(&state->generator);
    return 0;
}

static int after_aes_block(void *const *b) {
    block_state *state = b[3];
    memcpy(b[0], state->block, 16);
    lb_rlwe_generator_stop(&state->generator);
    return 0;
}

LB_OPERATION(aes_block,
             {{"block", 16, LB_OUT},
              {"coins", LB_RLWE_COINS, LB_IN},
              {"counter", 2, LB_IN},
              {"state", sizeof(block_state), LB_WORDS}},
             .run = run_aes_block, .before = before_aes_block, .after = after_aes_block);
#endif
