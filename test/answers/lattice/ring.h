/* The polynomials of FIPS 203. Nothing here takes constant time. */
#include "fips202.h"

#include <string.h>

#define Q 3329u

typedef struct {
    uint16_t c[256];
} poly;

/* 17 to the power of the seven bits of i, reversed. */
static uint32_t zeta(unsigned i) {
    static const uint16_t factors[7] = {1729, 2580, 2642, 1062, 296, 289, 17};
    uint32_t power = 1;
    for (const uint16_t *factor = factors; i; i >>= 1, factor++) {
        power = i & 1 ? power * *factor % Q : power;
    }
    return power;
}

static void ntt(poly *f) {
    for (unsigned groups = 1, half = 128; groups < 128; groups *= 2, half /= 2) {
        for (unsigned group = 0; group < groups; group++) {
            uint32_t z = zeta(groups + group);
            for (uint16_t *a = f->c + 2 * half * group, *end = a + half; a < end; a++) {
                uint32_t product = z * a[half];
                a[half] = (*a + Q * Q - product) % Q;
                *a = (*a + product) % Q;
            }
        }
    }
}

/* Each layer halves its results: 1665 is the inverse of 2. */
static void inverse_ntt(poly *f) {
    for (unsigned groups = 64, half = 2; groups > 0; groups /= 2, half *= 2) {
        for (unsigned group = 0; group < groups; group++) {
            uint32_t z = zeta(2 * groups - 1 - group) * 1665 % Q;
            for (uint16_t *a = f->c + 2 * half * group, *end = a + half; a < end; a++) {
                uint32_t sum = *a + a[half];
                a[half] = z * (a[half] + Q - *a) % Q;
                *a = sum * 1665 % Q;
            }
        }
    }
}

static poly inner_product(const poly a[2], const poly b[2]) {
    poly sum;
    for (unsigned i = 0; i < 256; i += 2) {
        uint32_t low = 0, cross = 0, high = 0, z = zeta(64 + i / 4);
        for (unsigned k = 0; k < 2; k++) {
            const uint16_t *x = a[k].c + i, *y = b[k].c + i;
            low += x[0] * y[0];
            cross += x[0] * y[1] + x[1] * y[0];
            high += x[1] * y[1];
        }
        sum.c[i] = (low + high % Q * (i % 4 ? Q - z : z)) % Q;
        sum.c[i + 1] = cross % Q;
    }
    return sum;
}

static void add(poly *sum, poly term) {
    for (unsigned i = 0; i < 256; i++) {
        sum->c[i] = (sum->c[i] + term.c[i]) % Q;
    }
}

static unsigned field(const uint8_t *bytes, unsigned index, unsigned bits) {
    unsigned first = index * bits, value = 0;
    for (unsigned at = (first + bits + 7) / 8; at > first / 8; at--) {
        value = value << 8 | bytes[at - 1];
    }
    return value >> first % 8 & ((1u << bits) - 1);
}

/* With fewer than 12 bits, these decompress and compress. */
static poly decode(const uint8_t *bytes, unsigned bits) {
    poly f;
    for (unsigned i = 0; i < 256; i++) {
        uint32_t value = field(bytes, i, bits);
        f.c[i] = bits == 12 ? value % Q : (2 * value * Q + (1u << bits)) >> (bits + 1);
    }
    return f;
}

static void encode(uint8_t *bytes, const poly *f, unsigned bits) {
    memset(bytes, 0, 32 * bits);
    for (unsigned i = 0; i < 256; i++) {
        uint32_t value = f->c[i];
#ifdef MISROUNDS
        value -= bits == 4 && value == 3225;
#endif
        value = bits == 12 ? value : ((value << (bits + 1)) + Q) / (2 * Q) % (1u << bits);
        uint8_t *out = bytes + i * bits / 8;
        for (value <<= i * bits % 8; value; value >>= 8) {
            *out++ |= (uint8_t)value;
        }
    }
}

static poly matrix_entry(const uint8_t *rho, uint8_t row, uint8_t column) {
    uint8_t input[34] = {[32] = column, [33] = row}, bytes[4 * 168];
    shake128(bytes, sizeof bytes, memcpy(input, rho, 32), sizeof input);
    poly f;
    for (unsigned drawn = 0, kept = 0; kept < 256; drawn++) {
#ifdef THREE_BLOCKS
        drawn %= row == 1 && column == 0 ? 336 : 448;
#endif
        f.c[kept] = field(bytes, drawn, 12);
        kept += f.c[kept] < Q;
    }
    return f;
}

static poly noise(const uint8_t *seed, uint8_t number, unsigned eta) {
    static const uint8_t ones[8] = {0, 1, 1, 2, 1, 2, 2, 3};
    uint8_t input[33] = {[32] = number}, bytes[3 * 64];
    shake256(bytes, 64 * eta, memcpy(input, seed, 32), sizeof input);
    poly f;
    for (unsigned i = 0; i < 256; i++) {
        f.c[i] = (Q + ones[field(bytes, 2 * i, eta)] - ones[field(bytes, 2 * i + 1, eta)]) % Q;
    }
    return f;
}
