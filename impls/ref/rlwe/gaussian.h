/* Knuth and Yao's sampler. Two tables cover the tree's first 12 levels; the others are scanned a
 * byte at a time. */
#ifndef LB_RLWE_GAUSSIAN_H
#define LB_RLWE_GAUSSIAN_H

#include "lb_rlwe_arithmetic.h"
#include "lb_rlwe_noise.h"
#include "tree.h"

/* A table entry is a magnitude, or this plus the node that the walk has reached. */
#define UNFINISHED 0x80u

static inline unsigned next_byte(lb_rlwe_generator *generator) {
    if (generator->used == sizeof generator->bytes) {
        lb_rlwe_generator_next(generator);
        generator->used = 0;
    }
    return generator->bytes[generator->used++];
}

/* `pool` holds the unused bits of a byte below a leading 1. */
static inline unsigned next_bit(lb_rlwe_generator *generator, unsigned *pool) {
    unsigned bits = *pool == 1 ? 256 | next_byte(generator) : *pool;
    *pool = bits >> 1;
    return bits & 1;
}

static unsigned weight(unsigned byte) {
    byte -= byte >> 1 & 0x55;
    byte = (byte & 0x33) + (byte >> 2 & 0x33);
    return (byte + (byte >> 4)) & 15;
}

/* The probabilities add up to exactly 1, so every walk ends within the table. */
static unsigned scan_columns(lb_rlwe_generator *generator, unsigned node, unsigned pool) {
    for (const LB_ROM uint8_t *column = tree_columns;;) {
        node = 2 * node + next_bit(generator, &pool);
        for (unsigned magnitude = 0; magnitude < 64; magnitude += 8) {
            unsigned leaves = *column++;
            if (node < weight(leaves)) {
                for (; node > 0 || !(leaves & 1); leaves >>= 1, magnitude++) {
                    node -= leaves & 1;
                }
                return magnitude;
            }
            node -= weight(leaves);
        }
    }
}

static int16_t gaussian(lb_rlwe_generator *generator) {
    unsigned first = next_byte(generator), entry = tree_first[first >> 1];
    if (entry >= UNFINISHED) {
        unsigned second = next_byte(generator);
        entry = tree_second[(entry - UNFINISHED) << 5 | (second & 31)];
        if (entry >= UNFINISHED) {
            entry = scan_columns(generator, entry - UNFINISHED, (256 | second) >> 5);
        }
    }
    unsigned sign = first & 1;
    return lb_rlwe_lift((int16_t)((entry ^ (0u - sign)) + sign));
}

#endif
