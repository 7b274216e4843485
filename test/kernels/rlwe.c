/* Ring-LWE's kernels at the edges of their contracts. NTT_LIMIT and INTT_LIMIT bound the sizes. */
#include "checking.h"
#include "lb_rlwe_kernels.h"
#include "lb_rlwe_noise.h"

#include <stdlib.h>

#define N LB_RLWE_N
#define Q LB_RLWE_Q
#define EACH(i) for (int i = 0; i < N; i++)

TWIN(lb_rlwe_ntt);
TWIN(lb_rlwe_intt);
TWIN(lb_rlwe_sample);
TWIN(lb_rlwe_generator_start);

static int16_t a[N] LB_ALIGNED, b[N] LB_ALIGNED, c[N] LB_ALIGNED;
static uint8_t buffer[2 * N + 1] LB_ALIGNED, *const bytes = buffer + 1;

static int reduced(int32_t x) {
    return (x % Q + Q) % Q;
}

static int agree(void (*kernel)(int16_t *), void (*twin)(int16_t *), int limit) {
    EACH(i) b[i] = c[i] = a[i];
    kernel(b);
    twin(c);
    EACH(i) CHECK(reduced(b[i] - c[i]) == 0 && abs(b[i]) <= limit);
    return 0;
}

/* Patterns of 0 and q - 1 make the inverse's sums and differences largest. */
static int transforms(void) {
    for (int pattern = 0; pattern < N + 100; pattern++) {
        EACH(i) a[i] = pattern < N ? !__builtin_parity(i & pattern) * (Q - 1) : (int)(draw() % Q);
        CHECK(!agree(lb_rlwe_ntt, twin_lb_rlwe_ntt, NTT_LIMIT));
        CHECK(!agree(lb_rlwe_intt, twin_lb_rlwe_intt, INTT_LIMIT));
    }
    return 0;
}

/* With only the powers of two set, each layer adds one chosen product to an output. */
static int largest_growth(void) {
    static int16_t weights[9][N] LB_ALIGNED;
    for (int layer = 0; 1 << layer < N; layer++) {
        weights[layer][1 << layer] = 1;
        twin_lb_rlwe_ntt(weights[layer]);
    }
    EACH(output) {
        int product = output % 2 ? Q / 2 - output / 4 : Q / 2 + 1 + output / 4;
        EACH(i) a[i] = i == 0 ? output % 2 * (Q - 1) : 0;
        for (int layer = 0; 1 << layer < N; layer++) {
            for (int sum = 0, w = reduced(weights[layer][output]); sum != product;
                 a[1 << layer]++) {
                sum += sum + w < Q ? w : w - Q;
            }
        }
        CHECK(!agree(lb_rlwe_ntt, twin_lb_rlwe_ntt, NTT_LIMIT));
    }
    return 0;
}

/* Every reduced a meets the extremes of b and c, and random ones. */
static int pointwise(void) {
    for (int kind = 0; kind < 16; kind++) {
        for (int start = 0; start < Q; start += N) {
            EACH(i) {
                a[i] = (start + i) % Q;
                b[i] = kind & 4 ? (int16_t)draw() : kind & 1 ? INT16_MIN : INT16_MAX;
                c[i] = kind & 8 ? (int16_t)draw() : kind & 2 ? INT16_MIN : INT16_MAX;
            }
            memcpy(bytes, a, sizeof a);
            lb_rlwe_pointwise(bytes, bytes, b, c);
            EACH(i) CHECK(lb_load16(bytes + 2 * i) == reduced(a[i] * b[i] + c[i]));
        }
    }
    return 0;
}

static int pack_and_check(void) {
    for (int start = INT16_MIN; start < INT16_MAX; start += N) {
        EACH(i) a[i] = start + i;
        lb_rlwe_pack(bytes, a);
        EACH(i) CHECK(lb_load16(bytes + 2 * i) == reduced(a[i]));
    }
    const uint16_t values[] = {Q, 0x8000, 0x8000 + Q, 0xFFFF, Q - 1};
    EACH(i) {
        for (int k = 0; k < 5; k++) {
            lb_store16(bytes + 2 * i, values[k]);
            CHECK(lb_rlwe_is_reduced(bytes) == (values[k] < Q));
        }
    }
    return 0;
}

static int message(void) {
    for (int start = 1 - Q; start < Q; start += N) {
        EACH(i) a[i] = (start + i) % Q;
        lb_rlwe_read_message(bytes, a);
        EACH(i) CHECK((bytes[i / 8] >> i % 8 & 1) == (Q < 4 * abs(a[i]) && 4 * abs(a[i]) < 3 * Q));
        EACH(i) bytes[i / 8] = (uint8_t)draw();
        for (int flip = 0; flip < 2; flip++) {
            EACH(i) b[i] = reduced(a[i]), bytes[i / 8] ^= 1 << i % 8;
            lb_rlwe_add_message(b, bytes);
            EACH(i) CHECK(b[i] == reduced(a[i] + (bytes[i / 8] >> i % 8 & 1) * (Q / 2)));
        }
    }
    return 0;
}

/* Long enough to set every bit of the counter. */
static int noise(void) {
    lb_rlwe_generator ours, theirs;
    EACH(i) bytes[i] = (uint8_t)draw();
    lb_rlwe_generator_start(&ours, bytes);
    twin_lb_rlwe_generator_start(&theirs, bytes);
    while (theirs.counter < 0x8100) {
        lb_rlwe_sample(a, &ours);
        twin_lb_rlwe_sample(b, &theirs);
        CHECK(memcmp(a, b, sizeof a) == 0);
    }
    return 0;
}

int main(void) {
    int (*const checks[])(void) = {transforms,     largest_growth, pointwise,
                                   pack_and_check, message,        noise};
    int line = 0;
    for (size_t i = 0; i < sizeof checks / sizeof *checks && line == 0; i++) {
        line = checks[i]();
    }
    return line;
}
