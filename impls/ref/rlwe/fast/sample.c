/* ../sample.c for processors with registers and flash to spare: the place in the stream stays in a
 * register, and one look-up finishes most values. */
#include "../gaussian.h"
#include "values.h"

typedef struct {
    lb_rlwe_generator *generator;
    const uint8_t *next, *end;
} stream;

static inline stream open_stream(lb_rlwe_generator *generator) {
    const uint8_t *bytes = generator->bytes;
    return (stream){generator, bytes + generator->used, bytes + sizeof generator->bytes};
}

static inline void close_stream(const stream *s) {
    s->generator->used = (uint8_t)(s->next - s->generator->bytes);
}

static inline unsigned take(stream *s) {
    if (__builtin_expect(s->next == s->end, 0)) {
        s->next = lb_rlwe_generator_next(s->generator);
    }
    return *s->next++;
}

/* Exchanges value i with value j unless j is the later one, and returns the next i. */
static inline size_t exchange(int16_t *poly, size_t i, size_t j) {
    if (j <= i) {
        int16_t chosen = poly[j];
        poly[j] = poly[i];
        poly[i--] = chosen;
    }
    return i;
}

void lb_rlwe_sample(int16_t poly[LB_RLWE_N], lb_rlwe_generator *generator) {
    stream s = open_stream(generator);
    for (size_t i = 0; i < LB_RLWE_N; i++) {
        int16_t value = (int16_t)first_values[take(&s)];
        if (__builtin_expect(value < 0, 0)) {
            s.next--;
            close_stream(&s);
            value = gaussian(generator);
            s = open_stream(generator);
        }
        poly[i] = value;
    }

    size_t i = LB_RLWE_N - 1;
    while (i > 255) {
        unsigned ninth_bits = take(&s);
        for (unsigned bit = 0; bit < 8 && i > 255; bit++) {
            i = exchange(poly, i, (ninth_bits << (8 - bit) & 256) | take(&s));
        }
    }
    for (size_t mask = 255; mask > 0; mask >>= 1) {
        while (i > mask >> 1) {
            i = exchange(poly, i, take(&s) & mask);
        }
    }
    close_stream(&s);
}
